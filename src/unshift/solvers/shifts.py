"""Proposes keys for the ciphers that have few enough to try them all: Caesar, Atbash and affine."""

from collections.abc import Iterator
from functools import lru_cache
from math import gcd, inf, log
from operator import add

from unshift import priors
from unshift.alphabets import ASCII, Alphabet
from unshift.ciphers.letters import LetterCipher
from unshift.ciphers.simple import Affine, Atbash, Caesar, Rot5, Rot18
from unshift.cracking.ranking import Ranking, Reading
from unshift.cracking.views import Frame, View
from unshift.languages.model import UNIT

FAMILIES = ("caesar", "rot13", "rot47", "atbash")
_LOOK = 400  # Symbols that the letter model reads: enough to shortlist keys.
_MARGIN = 18  # Nats. Words seldom overturn more of the letter model's verdict than this.
_ODD_MARGIN = 4  # More for each character of an odd token,
_FLAG_MARGIN = 40  # and for a flag.
_NO_MARGIN = 100_000
MOVING_DIGITS = {"rot5": Rot5, "rot18": Rot18}  # Tried only when named.
_CHARACTERS_JUDGED = 40_000
_ORDINARY_LETTERS = 30


@lru_cache(maxsize=4096)
def simplest(a: int, b: int, alphabet: Alphabet, scope: str) -> LetterCipher | None:
    """The cipher x → ax + b under its simplest name, or None if it changes nothing."""
    if a == 1:
        return Caesar(b, alphabet, scope=scope) if b else None
    return Atbash(alphabet, scope=scope) if a == b == len(alphabet) - 1 else Affine(a, b, alphabet, scope=scope)


def offer_as_it_stands(ranking: Ranking, view: View) -> None:
    """A wrapper often holds plain text, but a message brought to be cracked seldom is."""
    cost = -log(0.5 if view.steps else priors.ALREADY_READABLE)
    for language, more in view.languages(ranking.hints):
        ranking.offer(view, None, language, cost + more)
        if named := MOVING_DIGITS.get(ranking.hints.cipher):
            ranking.offer(view, named(), language, more)


def ordinary_words(view: View) -> str:
    """The text without its passwords and hashes, if enough is left: they would mislead the letter model."""
    if not view.layout.odd_tokens:
        return view.focus
    rest = view.layout.without_odd_tokens(view.focus)
    return rest if sum(map(str.isalpha, rest)) >= _ORDINARY_LETTERS else view.focus


def solve(ranking: Ranking, frames: list[Frame], families: tuple[str, ...]) -> None:
    """Offer the keys that the letter model likes, best first, for as long as they stand a chance."""
    hints = ranking.hints
    wanted = tuple((name, hints.families[name]) for name in families if name in hints.families)
    if not frames or not wanted:
        return
    margin = _NO_MARGIN if hints.crib or hints.pins else _margin(frames[0])
    scores = [_Scores(frame, wanted, margin) for frame in frames]
    ranking.reserves += [each.in_reserve for each in scores]
    view = frames[0].view
    # Each script's letter model reads other letters of the text, so their costs cannot be compared.
    least: dict[str, float] = {}
    for each in scores:
        least[each.script] = min(least.get(each.script, inf), min(each.totals) / UNIT + each.frame.cost)
    shortlist = [
        (cost - least[each.script], index, key)
        for index, each in enumerate(scores)
        for cost, key in each.within(least[each.script] + margin)
    ]
    budget = max(_CHARACTERS_JUDGED // (len(view.text) + 20), 12)
    for _, index, key in sorted(shortlist):
        frame, (a, b, cost) = frames[index], scores[index].keys[key]
        cipher = simplest(a, b, frame.alphabet, view.scope)
        budget -= ranking.offer(view, cipher, frame.language, frame.cost + cost) is not None
        if not budget:
            break


def likeliest(frame: Frame) -> int:
    """The Caesar key, 0 included, that the letter model likes best."""
    totals = _Scores(frame, (("caesar", 0.0),), _MARGIN).totals
    return totals.index(min(totals))


def _margin(frame: Frame) -> int:
    """Letter models misread leetspeak, passwords and flags, so the words get more say over those."""
    if frame.alphabet == ASCII:  # What is odd about its plaintext cannot be seen beforehand.
        return _MARGIN if " " in frame.text.strip() and "{" not in frame.view.text else _NO_MARGIN
    odd = 0 if frame.text is not frame.view.focus else sum(end - start for start, end in frame.view.layout.odd_tokens)
    return _MARGIN + _ODD_MARGIN * odd + _FLAG_MARGIN * ("{" in frame.view.text)


class _Scores:
    """What the letter model makes of each key in one frame."""

    def __init__(self, frame: Frame, families: tuple[tuple[str, float], ...], margin: int) -> None:
        self.frame = frame
        self.script = frame.language.script
        self.keys, key_costs, tables = _keys(frame.size, frame.alphabet == ASCII, families)
        costs = frame.grams.key_costs(
            frame.codes[:_LOOK], tables, frame.size, frame.symbols, frame.prices, UNIT * margin
        )
        self.totals = list(map(add, costs, key_costs))  # In the tables' units, and without the frame's own cost.

    def within(self, limit: float) -> list[tuple[float, int]]:
        """The cost in nats and the number of each key that costs no more."""
        most = UNIT * (limit - self.frame.cost)
        return [(total / UNIT + self.frame.cost, key) for key, total in enumerate(self.totals) if total <= most]

    def in_reserve(self, best: Reading) -> Iterator[LetterCipher | None]:
        """The keys in order, if they are the best reading's fellows."""
        frame = self.frame
        is_fellow = frame.view is best.view and frame.language is best.language
        if is_fellow and (best.cipher is None or best.cipher.alphabet == frame.alphabet):
            for key in sorted(range(len(self.keys)), key=self.totals.__getitem__):
                yield simplest(*self.keys[key][:2], frame.alphabet, frame.view.scope)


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
