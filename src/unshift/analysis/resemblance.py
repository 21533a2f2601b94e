"""The ciphers that a text resembles, and their family."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product
from math import exp, log
from typing import Literal, NamedTuple

from unshift import catalog, priors
from unshift.alphabets import Alphabet
from unshift.analysis.classifier import CHAINS, NOISE, cipher_chances, classifier
from unshift.analysis.encoding import likeliest_code
from unshift.analysis.features import LONGEST_PERIOD, profile_for
from unshift.analysis.profiles import NO_LETTER, Profile
from unshift.catalog import CATALOG, Row
from unshift.families.shifts.ciphers import Caesar
from unshift.languages import LANGUAGES, Language
from unshift.languages.costs import noise_cost, text_cost
from unshift.languages.layout import layout_of
from unshift.languages.model import model_of

Family = Literal["none", "readable", "shift", "rearranged", "substitution", "repeating-key", "flat", "encoded"]

# By a class of the classifier, or else by its family in the catalog. The rest keep a language's frequencies.
_FAMILIES: dict[str, Family] = {
    **dict.fromkeys([catalog.ALPHABETS, "substitution+transposition"], "substitution"),
    **dict.fromkeys([catalog.BLOCKS, catalog.SIGNS, NOISE, "autokey", "progressive", "vigenere+transposition"], "flat"),
    catalog.REPEATING_KEYS: "repeating-key",
    catalog.BYTES: "encoded",
}
_MOST_CIPHERS, _LEAST_CHANCE = 5, 0.005
_EXCERPT = 400  # Characters enough to tell the languages apart.
_RAREST = 2e-4  # Names and loans bring in any letter now and then.


class Resemblance(NamedTuple):
    """The likeliest family with its chance, and the likeliest `ciphers` with theirs.

    A repeating key has a `key_length`, and encoded text may have a `code`.
    """

    family: Family
    chance: float
    language: Language
    alphabet: Alphabet
    ciphers: Mapping[str, float]
    key_length: int | None = None
    advance: str = "letters"
    code: Row | None = None


class _Setting(NamedTuple):
    """A language and an alphabet that it is shifted over. `cost` is that of stating the two, in nats."""

    cost: float
    language: Language
    alphabet: Alphabet


def resemblance_of(passage: str, language: Language | None) -> Resemblance:
    layout = layout_of(passage)
    script = max(layout.letters, key=layout.letters.__getitem__, default="latin")
    languages = [language] if language else [each for each in LANGUAGES.values() if each.script == script]
    total = sum(each.share for each in languages)
    settings = [
        _Setting(-log(each.share / total * share), each, Alphabet(name))
        for each in languages
        for name, share in each.alphabets
    ]
    usual = min(settings, key=lambda setting: setting.cost)[1:]
    if code := likeliest_code(passage):
        # To the classifier a code is noise. But letters or numbers that open as one may also be a cipher's signs.
        is_signs = any(map(str.isalnum, passage))
        rivals = {name: chance for name, chance in _chances(passage).items() if name in CATALOG and is_signs}
        ciphers = _likeliest({**rivals, code.row.name: code.chance * (1 - sum(rivals.values()))})
        return Resemblance("encoded", 1.0, *usual, ciphers, code=code.row)
    chances = _chances(passage)
    ciphers = _likeliest_ciphers(chances) if passage.strip() else {}
    if not any(setting.alphabet.find(character) >= 0 for setting in settings for character in set(passage)):
        return Resemblance("none", 1.0, *usual, ciphers)
    if shift := _as_shift(passage, settings):
        return shift if layout.is_writing else shift._replace(ciphers=ciphers)
    if not layout.is_writing:
        return Resemblance("encoded", 1.0, *usual, ciphers)

    families: dict[Family, float] = {}
    for name, chance in chances.items():
        family = _FAMILIES.get(name) or _FAMILIES.get(CATALOG[name].family if name in CATALOG else "", "rearranged")
        families[family] = families.get(family, 0.0) + chance
    family = max(families, key=families.__getitem__)
    profile = profile_for(passage, classifier().profiles)
    length, advance = None, "letters"
    if family == "repeating-key":
        profile, length, advance = _key_length(passage, [profile, classifier().profiles[0]])
    settings = [setting for setting in settings if setting.alphabet == profile.alphabet] or settings
    best = min(settings, key=lambda each: each.cost + (_letters_cost(passage, each) if family == "rearranged" else 0))
    return Resemblance(family, families[family], best.language, best.alphabet, ciphers, length, advance)


def _chances(passage: str) -> dict[str, float]:
    """The classifier's, weighed by how common each class is among texts that no shift reads."""
    odds = {
        name: chance * (priors.UNREAD.get("chain" if name in CHAINS else name) or CATALOG[name].share)
        for name, chance in cipher_chances(passage).items()
    }
    return {name: each / sum(odds.values()) for name, each in odds.items()}


def _likeliest_ciphers(chances: Mapping[str, float]) -> dict[str, float]:
    """A transposition around another cipher counts as a transposition, since that comes off first."""
    ciphers = {name: chance for name, chance in chances.items() if name in CATALOG}
    moves = {name: CATALOG[name].share for name in ciphers if CATALOG[name].family == catalog.TRANSPOSITIONS}
    for name, share in moves.items():
        ciphers[name] += sum(chances.get(chain, 0.0) for chain in CHAINS) * share / sum(moves.values())
    return _likeliest(ciphers)


def _likeliest(ciphers: Mapping[str, float]) -> dict[str, float]:
    names = sorted(ciphers, key=ciphers.__getitem__, reverse=True)[:_MOST_CIPHERS]
    return {name: ciphers[name] for name in names if ciphers[name] >= _LEAST_CHANCE}


def _as_shift(passage: str, settings: list[_Setting]) -> Resemblance | None:
    """The shift under which the passage is likelier as words than as random letters, if there is one."""

    def cost(text: str, setting: _Setting, key: int) -> float:
        plaintext = Caesar(key, setting.alphabet).decrypt(text)
        return setting.cost + log(len(setting.alphabet)) + text_cost(plaintext, setting.language)

    keys = [(setting, key) for setting in settings for key in range(len(setting.alphabet))]
    keys.sort(key=lambda choice: cost(passage[:_EXCERPT], *choice))
    # An opening can be in another language than the rest, so its runners-up get a hearing too.
    least, (_, language, alphabet), key = min(
        ((cost(passage, setting, key), setting, key) for setting, key in keys[:8]), key=lambda entry: entry[0]
    )
    saved = noise_cost(passage) - least
    if saved <= 0:
        return None
    if key == 0:
        # Every alphabet explains readable text alike, so chart the one that has the most of its letters.
        own = [Alphabet(name) for name, _ in language.alphabets]
        alphabet = max(own, key=lambda each: sum(each.find(character) >= 0 for character in passage))
    chance = 1 / (1 + exp(-saved))
    return Resemblance("shift" if key else "readable", chance, language, alphabet, {"caesar": chance} if key else {})


def _letters_cost(passage: str, setting: _Setting) -> float:
    """The cost of the alphabet's letters by the language's frequencies, under the best shift."""
    costs = [-log(share + _RAREST) for share in model_of(setting.language).frequencies(setting.alphabet.letters)]
    counts = Counter(place for place in map(setting.alphabet.find, passage) if place >= 0)
    return min(sum(count * costs[place - key] for place, count in counts.items()) for key in range(len(costs)))


def _key_length(passage: str, profiles: Iterable[Profile]) -> tuple[Profile, int, str]:
    """The alphabet and period whose columns fit best once each is shifted, and what moves the key on."""

    def gain(key: tuple[Profile, int, str]) -> float:
        profile, length, advance = key
        steps = profile.positions(passage).replace(bytes([NO_LETTER] * (advance == "letters")), b"")
        return max(profile.period_gains(steps, length)) + log(priors.ADVANCE[advance])

    keys: Iterable[tuple[Profile, int, str]] = product(
        dict.fromkeys(profiles), range(2, LONGEST_PERIOD + 1), priors.ADVANCE
    )
    return max(keys, key=gain)
