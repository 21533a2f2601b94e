"""The ways in which a text could be a run of symbols: which its symbols are, and how they are set out."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from math import log

from unshift.alphabets import LATIN
from unshift.catalog import CATALOG
from unshift.errors import MESSAGE_LIMIT
from unshift.families.symbols.cipher import LONGEST_SYMBOL, SPACE, Symbols
from unshift.families.symbols.tokens import CHARACTER, OPENING, Joined, is_character
from unshift.languages import LANGUAGES
from unshift.languages.costs import noise_cost, text_cost
from unshift.languages.layout import layout_of
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer
from unshift.search.parts import choice_cost
from unshift.utf8 import to_text

_FEWEST_SYMBOLS, _USUAL_SYMBOLS, _MOST_SYMBOLS = 6, 17, 200

_BYTES_LISTED = 200_000  # A symbol that first comes later than this is left out of the key.
_CELLS_READ = 3000
_SIGHTINGS, _CONTEXT = 4, 6  # Beyond those cells, a rare symbol is read this often, with this much on each side.
_PUNCTUATION = frozenset(".,;:!?'\"-()’‘“”«»—–…{}_")
_STOPS = ".,;:!?"
_MARK = "a"
_A_POOL, _A_SPACE = 6.0, 3.0  # Nats, to name a range of characters, and to say that a symbol is the word break.

Cell = tuple[str, bool, str]  # What is written, whether it is a symbol, and what stands for it if not.


class SymbolSet:
    """`labels` numbers the text's `symbols`, commonest first. `space` is one more, which stands for the word break."""

    def __init__(self, text: str, symbols: Iterable[str], dialect: str, space: str | None = None) -> None:
        self.dialect = dialect
        self.space = space
        self._text = text
        self._listed = listed = set(symbols) - {space}
        cells = self._cipher(dict.fromkeys(listed, _MARK)).cells(text)
        self.is_whole = len(cells) <= _CELLS_READ
        self._cells = _excerpt([(symbol, symbol in listed and plain == _MARK, plain) for symbol, plain in cells])
        counts = Counter(symbol for symbol, is_symbol, _ in self._cells if is_symbol)
        self.symbols = [symbol for symbol, _ in counts.most_common()]
        self.counts = [count for _, count in counts.most_common()]
        self.labels = bytes(self.symbols.index(symbol) for symbol, is_symbol, _ in self._cells if is_symbol)
        self.length = counts.total()
        self.rest = "".join(plain for _, is_symbol, plain in self._cells if not is_symbol)

    def cipher(self, letters: Iterable[str]) -> Symbols:
        """The cipher in which the symbols stand for these letters."""
        return self._cipher(dict(zip(self.symbols, letters, strict=True)))

    def written(self, letters: Iterable[str]) -> str:
        """The text, with these letters for the symbols. Any other letters are left out."""
        image = dict(zip(self.symbols, letters, strict=True))
        return "".join(
            image[symbol] if is_symbol else " " if plain.isalpha() else plain
            for symbol, is_symbol, plain in self._cells
        )

    @cached_property
    def is_spaced(self) -> bool:
        return layout_of(self.written(_MARK * len(self.symbols))).spaced

    @cached_property
    def cost(self) -> float:
        """Of saying which the symbols are, out of all that are written like them."""
        cost = _A_SPACE * bool(self.space)
        if not all(map(is_character, self.symbols)):
            longest = min(max(map(len, self.symbols)), 8)
            return cost + _subset_cost(len(self.symbols), len(set("".join(self.symbols))) ** longest)
        for _, block in groupby(sorted(ord(symbol[0]) for symbol in self.symbols), lambda point: point >> 8):
            points = list(block)
            cost += _subset_cost(len(points), points[-1] - points[0] + 1)
        return cost

    @cached_property
    def noise(self) -> float:
        """The cost of the symbols if each is drawn at random, and of what stands between them."""
        one_letter = self.written(_MARK * len(self.symbols))
        cost = choice_cost([self.counts]) + noise_cost(one_letter) - noise_cost(_MARK * self.length)
        title = " ".join(re.findall(r"[^\W\d_]+", self.rest))
        return cost + (min(noise_cost(title), text_cost(title, LANGUAGES["en"])) if title else 0.0)

    def with_a_space(self) -> "SymbolSet | None":
        """The same symbols with the commonest as the word break, if that gives words of usual lengths."""
        if self.is_spaced or not 0.12 <= self.counts[0] / self.length <= 0.26:
            return None
        sizes = list(map(len, self.labels.split(b"\0")))[1:-1]
        if len(sizes) < 4 or 25 * sum(not 0 < size <= 15 for size in sizes) > len(sizes):
            return None
        return SymbolSet(self._text, self._listed, self.dialect, self.symbols[0])

    def _cipher(self, plain: dict[str, str]) -> Symbols:
        entries = sorted(f"{letter}={symbol}" for symbol, letter in plain.items())
        return Symbols(" ".join(entries + [f"{SPACE}={self.space}"] * bool(self.space)), dialect=self.dialect)


def sets_in(layer: Layer, constraints: Constraints) -> list[SymbolSet]:
    # A code with a token for each character leaves the same symbols in another dress.
    modules = (CATALOG[step.name].module for step in layer.steps)
    is_redressed = any(module in ("codes.morse", "codes.letter_codes", "codes.number_codes") for module in modules)
    if is_redressed or layer.ignores_breaks or layer.message.size > MESSAGE_LIMIT:
        return []
    text = to_text(layer.data[:_BYTES_LISTED])
    if len(layer.data) > _BYTES_LISTED:
        text = re.sub(r"\s\S{0,40}\Z|[\udc80-\udcff]+\Z", "", text)
    return symbol_sets(text, constraints.is_named)


@lru_cache(maxsize=8)
def symbol_sets(text: str, is_asked_for: bool) -> list[SymbolSet]:
    """Each way of reading the text that makes most of it symbols, and has about as many as an alphabet could."""
    found: dict[tuple[str, ...], SymbolSet] = {}
    for symbols, dialect in _guesses(text, is_asked_for):
        if _could_be_letters(symbols):
            each = SymbolSet(text, symbols, dialect)
            if len(each.symbols) >= _FEWEST_SYMBOLS and each.length > len("".join(each.rest.split())):
                found.setdefault(tuple(each.symbols), each)
    return [*filter(None, (each.with_a_space() for each in found.values())), *found.values()]


def _excerpt(cells: list[Cell]) -> list[Cell]:
    """The first cells, and those around the later uses of a symbol that is rare among them."""
    kept, done = cells[:_CELLS_READ], _CELLS_READ
    seen = Counter(symbol for symbol, is_symbol, _ in kept if is_symbol)
    for at, (symbol, is_symbol, _) in enumerate(cells[_CELLS_READ:], _CELLS_READ):
        if is_symbol and seen[symbol] < _SIGHTINGS:
            seen[symbol] += 1
            kept += cells[max(at - _CONTEXT, done) : at + _CONTEXT]
            done = at + _CONTEXT
    return kept


def _subset_cost(count: int, pool: int) -> float:
    pool = max(pool, count)
    return _A_POOL + sum(log((pool - taken) / (taken + 1)) for taken in range(count))


def _could_be_letters(symbols: Counter[str]) -> bool:
    """Writing soon uses more letters than there are digits, in decimal or in hex."""
    fewest = max(_FEWEST_SYMBOLS, min(3 * log(symbols.total() or 1) - 1, _USUAL_SYMBOLS))
    if not fewest <= len(symbols) <= _MOST_SYMBOLS:
        return False
    return all(len(symbol) <= LONGEST_SYMBOL and symbol.split() == [symbol] for symbol in symbols)


def _guesses(text: str, is_asked_for: bool) -> Iterator[tuple[Counter[str], str]]:
    words = text.split()
    characters = Counter(re.findall(CHARACTER, text))
    is_apart = sum(len(word) == 1 or re.fullmatch(CHARACTER, word) is not None for word in words) > 0.8 * len(words)
    dialect = "separated" if is_apart and len(words) > 1 else "usual"
    kept = _punctuation(text, characters, is_apart)
    if is_asked_for or not _are_ordinary(characters, kept):
        yield Counter({symbol: n for symbol, n in characters.items() if symbol not in kept}), dialect
    foreign = Counter(
        {symbol: n for symbol, n in characters.items() if not (symbol.isascii() or symbol in _PUNCTUATION)}
    )
    if 2 * foreign.total() > characters.total():
        yield foreign, dialect
    for token in (r"\d+", r"[^\W_]+", r"[^\s/|,]+"):
        tokens = Counter(re.findall(token, text))
        if 2 * sum(len(each) * count for each, count in tokens.items()) > characters.total() - tokens.total():
            if len(tokens) <= _USUAL_SYMBOLS + tokens.total() / 3:  # Ordinary words do not repeat so much.
                yield tokens, "separated"
            break
    yield from _joined(text)


def _are_ordinary(characters: Counter[str], punctuation: set[str]) -> bool:
    """Whether nearly all are the letters a-z, and mostly of one case. Such a text is for the cryptogram solver."""
    small, capitals = (sum(characters[letter] for letter in case) for case in (LATIN.letters, LATIN.capitals))
    symbols = sum(count for character, count in characters.items() if character not in punctuation)
    return small + capitals > 0.9 * symbols and min(small, capitals) < 0.2 * symbols


def _punctuation(text: str, characters: Counter[str], is_apart: bool) -> set[str]:
    """The marks that are there as themselves. Where many symbols are such marks, only stops that end words are."""
    marks = {mark for mark in characters if mark in _PUNCTUATION}
    if is_apart:
        breaks = {mark for mark in "/|" if 8 * characters[mark] > characters.total()}
        return breaks | (marks if 8 * sum(map(characters.__getitem__, marks)) < characters.total() else set())
    if not layout_of(re.sub(r"\S", _MARK, text[:OPENING])).spaced:
        return set() if any(map(str.isascii, characters.keys() - marks)) else marks
    if not any(symbol.isascii() and not symbol.isalnum() for symbol in characters.keys() - marks):
        return marks
    return {mark for mark in _STOPS if not re.search(f"[{mark}][^\\s{mark}]", text)}


def _joined(text: str) -> Iterator[tuple[Counter[str], str]]:
    """Numbers, or the letters of a small set such as ADFGX, that are run together in twos or threes."""
    used = Counter(filter(str.isalnum, text))
    digits = sum(used[digit] for digit in "0123456789")
    if digits > 0.8 * used.total():
        characters = "0-9"
    elif len(used) <= min(16, used.total() / 3):
        characters = "".join(used)
    else:
        return
    runs = re.findall(f"[{characters}]+", text) if used else []
    for width in (2, 3):
        if sum(map(len, runs)) > (width + 0.5) * len(runs):
            yield Counter(Joined(characters, width, text).symbols(text)), "joined"
