"""A layer as the transposition solvers see it: the characters that may have moved, coded for a language."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from math import log

from unshift.ciphers.moves import movers
from unshift.families.transpositions.ciphers import Transposition
from unshift.languages import Language
from unshift.languages.costs import noise_cost, text_cost
from unshift.languages.layout import tidy
from unshift.languages.model import UNIT, model_of
from unshift.languages.symbols import Translation, symbols_of
from unshift.native.judging import KINDS, SILENT, Reading
from unshift.search.cribs import has_cribs

WIDEST = 20  # Rails, columns or places in a block.

_OPENING, _SMALL, _CAPITAL, _GAP, _STOP, _DIGIT, _CLOSING, _OTHER = range(KINDS)
_KIND_OF = {**dict.fromkeys(" \n\t_", _GAP), **dict.fromkeys(".,;:!?)", _STOP), "}": _CLOSING}
# What a letter model cannot see: the cost in nats of each kind of character (column) after each (row).
_LAYOUT = (
    (0, 1.0, 0.5, 4.0, 5.0, 2.0, 5.0, 2.0),
    (0, 0.0, 4.0, 0.0, 0.0, 3.0, 0.0, 1.0),
    (0, 0.5, 0.5, 0.5, 0.5, 2.0, 0.5, 1.0),
    (0, 0.0, 0.5, 5.0, 6.0, 2.0, 6.0, 3.0),
    (0, 4.0, 4.0, 0.0, 3.0, 3.0, 2.0, 3.0),
    (0, 2.0, 2.0, 0.5, 0.5, 0.0, 0.5, 1.0),
    (0, 6.0, 6.0, 3.0, 3.0, 6.0, 6.0, 6.0),
    (0, 1.0, 1.0, 2.0, 3.0, 2.0, 4.0, 3.0),
)
_PER_KIND = 64  # The code of a small letter is its symbol, of a capital 64 more, and of a digit for a letter 128 more.
_LEET = dict(zip("0134578", "oieastb", strict=True))
_JUDGED = 400  # In a longer text, n-grams leave no doubt for words to settle.
_JUDGING_WORK = 1200  # Keys times characters.
_FEWEST_JUDGED, _MOST_JUDGED = 5, 20
_TELLING_FAULTS = 8
_MARGIN = 20.0  # How far behind by n-grams a key may be, and still win by words.

# A cipher, the cost of stating it, and that plus the cost of its plaintext.
Find = tuple[Transposition, float, float]


class Verdict:
    """A cipher, the cost of stating it, and the nats that it saves for each character, against noise."""

    def __init__(self, cipher: Transposition, cost: float, saving: float, has_cribs: bool) -> None:
        self.cipher = cipher
        self.cost = cost
        self.saving = saving
        self.has_cribs = has_cribs


class Moving:
    """The characters of a message that move under one value of `--moves`."""

    def __init__(self, message: str, moves: str, cost: float) -> None:
        self.message = message
        self.moves = moves
        self.cost = cost
        self.text = movers(message, moves)
        self.count = len(self.text)
        self.is_short = self.count <= _JUDGED
        self._plaintexts: dict[Transposition, str] = {}
        self._savings: dict[tuple[str, Language], float] = {}

    def reading(self, language: Language, cribs: Iterable[str]) -> Reading:
        model, sample = model_of(language), self.text[:4096]
        gaps, digits = sum(map(sample.count, " \n_")), sum(map(sample.count, _LEET))
        spaced = 16 * gaps > len(sample)
        is_leet = language.script == "latin" and 8 * digits > len(sample)
        codes = _codes(language, sample != sample.upper(), is_leet)
        text = self.text.translate(codes).encode("latin-1")
        symbols = bytes(range(_PER_KIND)) * 3 + bytes([model.symbols.space if spaced else 0]) * _PER_KIND
        kinds = b"".join(bytes([kind]) * _PER_KIND for kind in (_SMALL, _CAPITAL, _DIGIT)) + bytes(range(_PER_KIND))
        wanted = [crib if spaced else crib.replace(" ", "") for crib in cribs]
        wanted = [movers(crib, self.moves).translate(codes) for crib in wanted]
        crib = b"\xff".join(crib.encode("latin-1").translate(symbols) for crib in wanted)
        prices = bytes(KINDS**2) if max(text) < _PER_KIND else _prices(spaced, is_leet)
        return Reading(model.spaced if spaced else model.run_on, text, symbols, kinds, prices, crib)

    def judged(self, finds: Iterable[Find], language: Language, cribs: Sequence[str]) -> list[Verdict]:
        """The best few of those found by n-grams, costed again by words. Those that have the cribs come first."""
        ranked = sorted(finds, key=lambda find: find[2])
        verdicts: dict[str, Verdict] = {}
        for cipher, cost, total in ranked[: self.judges]:
            if total > ranked[0][2] + _MARGIN + min(self.count, _JUDGED) / 10:
                break
            if (plain := self._plaintext(cipher)) not in verdicts:
                # N-grams have read more of a long text than words do, so the key is judged by them.
                stated = cost if self.is_short else total - ranked[0][2]
                saving = (self._saving(plain, language) - stated) / len(plain)
                verdicts[plain] = Verdict(cipher, cost, saving, not self.is_short or has_cribs(cribs, plain))
        return sorted(verdicts.values(), key=lambda verdict: (not verdict.has_cribs, -verdict.saving))

    @property
    def judges(self) -> int:
        """How many keys are worth costing by words."""
        return min(max(_JUDGING_WORK // self.count, _FEWEST_JUDGED), _MOST_JUDGED)

    def _plaintext(self, cipher: Transposition) -> str:
        if cipher not in self._plaintexts:
            plain = cipher.decrypt(self.message) if self.is_short else cipher.opening(self.text, _JUDGED)
            self._plaintexts[cipher] = tidy(plain)
        return self._plaintexts[cipher]

    def _saving(self, plain: str, language: Language) -> float:
        if (plain, language) not in self._savings:
            noise = self._noise if self.is_short else noise_cost(plain)
            self._savings[plain, language] = noise - text_cost(plain, language)
        return self._savings[plain, language]

    @cached_property
    def _noise(self) -> float:
        return noise_cost(tidy(self.message))


def movings(message: str) -> list[Moving]:
    """Those worth searching. Where the two values of `--moves` do the same, only the default."""
    sample = message[:4096].removesuffix("\n").rstrip("\r")
    if movers(sample, "letters") == movers(sample, "all") and movers(message, "letters") == movers(message, "all"):
        ways = ["all"]
    else:
        ways = _likely_moves(sample)
    found = (Moving(message, moves, log(len(ways))) for moves in ways)
    return [moving for moving in found if moving.count > 1]


def _likely_moves(sample: str) -> list[str]:
    """Spaces and stops that have moved fall anywhere: not evenly, and often side by side or inside a word."""
    groups = Counter(map(len, sample.split()))
    if groups.total() > 5 and max(groups.values()) >= 0.9 * (groups.total() - 1):
        return ["letters"]
    spaces, stops = sample.count(" "), sample.count(".") + sample.count(",")
    expected = spaces * (spaces - 1) / max(len(sample), 1) + 0.9 * stops
    seen = len(re.findall(r" (?=[ .,])|[.,](?=[^\W\d])", sample))
    if expected > _TELLING_FAULTS and seen < expected / 8:
        return ["letters"]
    # Deep indents and tables have more neighbouring spaces than chance would give.
    return ["all"] if seen > _TELLING_FAULTS and 0.6 < seen / expected < 1.5 else ["all", "letters"]


def width_cost(width: int) -> float:
    """The cost of stating a number of rails or columns. Each is about as likely as all those of twice its size."""
    return log(3 * width)


@cache
def _codes(language: Language, has_small_letters: bool, is_leet: bool) -> Translation:
    symbols = symbols_of(language)

    def code(character: str) -> int:
        if is_leet and character.isdigit():
            return 2 * _PER_KIND + (symbols.of(_LEET[character]) if character in _LEET else 0)
        if character.isalpha():
            symbol = symbols.of(character)
            return (symbol if symbol < symbols.space else 0) + _PER_KIND * (has_small_letters and character.isupper())
        return 3 * _PER_KIND + _KIND_OF.get(character, _DIGIT if character.isdigit() else _OTHER)

    return Translation(code)


@cache
def _prices(spaced: bool, is_leet: bool) -> bytes:
    letters = {_SMALL, _CAPITAL, _DIGIT} if is_leet else {_SMALL, _CAPITAL}

    def price(before: int, kind: int) -> int:
        # The letter model knows one break between words, or in a text without them, none.
        is_silent = kind not in letters and not (spaced and before in letters)
        is_free = is_leet and _DIGIT in (before, kind) and {before, kind} <= letters
        return round(UNIT * (0.5 if is_free else _LAYOUT[before][kind])) + SILENT * is_silent

    return bytes(price(before, kind) for before in range(KINDS) for kind in range(KINDS))
