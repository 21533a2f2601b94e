"""Tries every Caesar key, and Atbash. The other ciphers of the form x → ax + b share its shortlist."""

from collections.abc import Iterator
from functools import lru_cache
from math import gcd, inf, log
from operator import add

from unshift import priors
from unshift.alphabets import ASCII, Alphabet
from unshift.ciphers.letters import LetterCipher
from unshift.families.shifts.ciphers import Affine, Atbash, Caesar
from unshift.languages import Language
from unshift.languages.costs import exact_parts
from unshift.languages.flags import has_flag
from unshift.languages.model import UNIT
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame, frames
from unshift.search.layers import Layer, Proposal, Steps

_SYMBOLS_READ = 400  # By the letter model: enough to shortlist keys.
_CHARACTERS_GLANCED = 32
_MARGIN = 18  # Nats. Words seldom overturn more of the letter model's verdict than this.
_ODD_MARGIN = 4  # More for each character of an odd token,
_FLAG_MARGIN = 40  # and for a flag.
_NO_MARGIN = 100_000
_CHARACTERS_JUDGED = 12_000
_ORDINARY_LETTERS = 30
_LONGEST_FLAG = 100
_GIBBERISH, _ENOUGH_TO_TELL = 3.7, 60  # Nats a symbol, and symbols. Prose costs under 2.5, and source code under 3.7.
_GUESSES = 2


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    if not layer.layout.letters and constraints.alphabet is None:
        return
    families = ("caesar", "rot13", "atbash", *(["rot47"] if constraints.alphabet else []))
    yield from likely_keys(frames(layer, constraints, ordinary_words(layer)), constraints, families)
    may_show_digits = layer.layout.has_signs or ("0" in layer.layout.classes and exact_parts(layer.focus))
    if may_show_digits and "caesar" in constraints.ciphers and not constraints.alphabet:
        from unshift.families.shifts.digits import digit_keys

        yield from digit_keys(layer, constraints)


def other_keys(layer: Layer, steps: Steps, language: Language, constraints: Constraints) -> Iterator[Steps]:
    """Every shift over the same alphabet, to fill a list of candidates. The letter model's favourites come first."""
    if "caesar" not in constraints.ciphers:
        return iter(())
    own = steps[0].alphabet if steps and isinstance(steps[0], LetterCipher) else constraints.alphabet
    alphabet = own or Alphabet(language.alphabets[0][0])
    frame = Frame(layer, language, alphabet, 0.0, layer.focus[:_CHARACTERS_GLANCED])
    totals = _Scores(frame, (("caesar", 0.0),), _NO_MARGIN).totals
    return (simplest(1, key, alphabet) for key in sorted(range(len(alphabet)), key=totals.__getitem__))


@lru_cache(maxsize=4096)
def simplest(a: int, b: int, alphabet: Alphabet) -> Steps:
    """The cipher x → ax + b under its simplest name, or no step if it changes nothing."""
    if a == 1:
        return (Caesar(b, alphabet),) if b else ()
    return (Atbash(alphabet) if a == b == len(alphabet) - 1 else Affine(a, b, alphabet),)


def ordinary_words(layer: Layer) -> str:
    """The focus without its passwords and hashes, if enough is left: they would mislead the letter model."""
    if not layer.layout.odd_tokens:
        return layer.focus
    rest = layer.layout.without_odd_tokens(layer.focus)
    return rest if sum(map(str.isalpha, rest)) >= _ORDINARY_LETTERS else layer.focus


def likely_keys(coded: list[Frame], constraints: Constraints, families: tuple[str, ...]) -> Iterator[Proposal]:
    """The keys that the letter model likes, best first."""
    wanted = tuple((name, constraints.ciphers[name]) for name in families if name in constraints.ciphers)
    if not coded or not wanted:
        return
    layer = coded[0].layer
    is_filtered = bool(constraints.cribs or constraints.pins)
    # Flags, leetspeak and passwords are nearly always in the likeliest language, so only it gets their wide margin.
    likeliest, wide = min(coded, key=lambda frame: frame.cost), _margin(coded[0])
    margins = [_NO_MARGIN if is_filtered else wide if frame is likeliest else _MARGIN for frame in coded]
    scores = [_Scores(frame, wanted, margin) for frame, margin in zip(coded, margins, strict=True)]
    # Each script's letter model reads other letters of the text, so their costs cannot be compared.
    least: dict[str, float] = {}
    for each in scores:
        least[each.script] = min(least.get(each.script, inf), min(each.totals) / UNIT + each.frame.cost)
    shortlist = [
        (cost - least[each.script] - (margin - _MARGIN) / 2, index, key)
        for index, (each, margin) in enumerate(zip(scores, margins, strict=True))
        for cost, key in each.within(least[each.script] + margin)
    ]
    room = max(_CHARACTERS_JUDGED // (len(layer.text) + 80), 6)
    if wide == _MARGIN and not constraints.has_hints and all(each.is_gibberish for each in scores):
        if likeliest.alphabet == ASCII or families == ("affine",):
            return
        room = _GUESSES
    for _, index, key in sorted(shortlist):
        frame, (a, b, cost) = coded[index], scores[index].keys[key]
        steps = simplest(a, b, frame.alphabet)
        if not is_filtered or _may_fit(layer, steps, constraints):
            yield Proposal(steps, frame.language, frame.cost + (cost if steps else layer.cost_as_it_stands))
            if not (room := room - 1):
                break


def _may_fit(layer: Layer, steps: Steps, constraints: Constraints) -> bool:
    """The ranking checks this too, but a key that it refuses must not take the place of one that it would not."""
    from unshift.search.cribs import has_cribs

    if not steps:
        return True
    plaintext = steps[0].decrypt(layer.focus)
    if layer.is_whole and not has_cribs(constraints.cribs, plaintext if layer.scope == "all" else ""):
        return layer.scope != "all"
    return steps[0].obeys(constraints.pins, layer.focus, plaintext)


def _margin(frame: Frame) -> int:
    """Letter models misread leetspeak, passwords and flags, so the words get more say over those."""
    if frame.alphabet == ASCII:  # What is odd about its plaintext cannot be seen beforehand.
        is_prose = " " in frame.text.strip() and "{" not in frame.layer.text
        return _MARGIN if is_prose or len(frame.text) > _LONGEST_FLAG else _NO_MARGIN
    odd = 0 if frame.text is not frame.layer.focus else sum(end - start for start, end in frame.layer.layout.odd_tokens)
    return _MARGIN + _ODD_MARGIN * odd + _FLAG_MARGIN * has_flag(frame.layer.text)


class _Scores:
    """What the letter model makes of each key in one frame."""

    def __init__(self, frame: Frame, families: tuple[tuple[str, float], ...], margin: int) -> None:
        self.frame = frame
        self.script = frame.language.script
        self.keys, key_costs, tables = _keys(frame.size, frame.alphabet == ASCII, families)
        costs = frame.grams.key_costs(
            frame.codes[:_SYMBOLS_READ], tables, frame.size, frame.symbols, frame.prices, UNIT * margin
        )
        self.totals = list(map(add, costs, key_costs))  # In the tables' units, and without the frame's own cost.

    @property
    def is_gibberish(self) -> bool:
        """Whether a text that is long enough to tell is so under every key."""
        read = min(len(self.frame.codes), _SYMBOLS_READ)
        return read >= _ENOUGH_TO_TELL and min(self.totals) > UNIT * _GIBBERISH * read

    def within(self, limit: float) -> list[tuple[float, int]]:
        """The cost in nats and the number of each key that costs no more."""
        most = UNIT * (limit - self.frame.cost)
        return [(total / UNIT + self.frame.cost, key) for key, total in enumerate(self.totals) if total <= most]


@lru_cache(maxsize=64)
def _keys(
    size: int, is_ascii: bool, families: tuple[tuple[str, float], ...]
) -> tuple[list[tuple[int, int, float]], list[int], bytes]:
    """Each key as (a, b, cost), its cost in the tables' units, and their decrypting tables end to end."""
    keys = [(1, 0, -log(priors.ALREADY_READABLE))]
    for name, cost in families:
        if name == "caesar":
            odds = [(1 - priors.ROT47 * is_ascii) / size + priors.ROT47 * (is_ascii and b == 47) for b in range(size)]
            keys += [(1, b, cost - log(odds[b])) for b in range(1, size)]
        elif name == "affine":
            pairs = [(a, b) for a in range(2, size) if gcd(a, size) == 1 for b in range(size)]
            keys += [(a, b, cost + log(len(pairs))) for a, b in pairs if not a == b == size - 1]
        elif name == "atbash":
            keys.append((size - 1, size - 1, cost))
        else:
            keys.append((1, int(name.removeprefix("rot")) % size, cost))
    turning = {a: bytes(pow(a, -1, size) * y % size for y in range(size)) * 2 for a in {a for a, _, _ in keys}}
    tables = b"".join(turning[a][size - b : 2 * size - b] for a, b, _ in keys)
    return keys, [round(UNIT * cost) for _, _, cost in keys], tables
