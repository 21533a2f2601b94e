"""The ways in which a text could be a run of symbols: which its symbols are, and how they are set out."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from itertools import groupby
from math import inf, lgamma, log

from unshift.alphabets import LATIN, folded
from unshift.catalog import CATALOG
from unshift.errors import MESSAGE_LIMIT
from unshift.families.symbols.cipher import LONGEST_SYMBOL, SPACE, Symbols
from unshift.families.symbols.tokens import CHARACTER, OPENING, Joined, is_character
from unshift.languages import LANGUAGES
from unshift.languages.costs import noise_cost, text_cost
from unshift.languages.frequencies import coincidence
from unshift.languages.layout import layout_of
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Noise
from unshift.utf8 import to_text

_FEWEST_SYMBOLS, _USUAL_SYMBOLS, _MOST_SYMBOLS = 6, 17, 200
WORD_BREAKS = 2.0  # Nats of evidence for writing, in gaps that are not regular.
BREAK = 255  # Among codes: a word break, or anything else that is no symbol.

_BYTES_LISTED = 200_000  # A symbol that first comes later than this is left out of the key.
_CELLS_READ = 3000
_SIGHTINGS, _CONTEXT = 4, 6  # Beyond those cells, a rare symbol is read this often, with this much on each side.
_MOST_SETS = 3
_FOR_A_SEARCH, _FOR_A_LONG_SHOT, _MOST_DOUBT = -1.0, 2.0, 3.0  # Nats of evidence that the symbols are writing.
_PUNCTUATION = frozenset(".,;:!?'\"-()’‘“”«»—–…{}_")
_STOPS = ".,;:!?"
_MARK = "a"
_A_POOL, _A_SPACE = 6.0, 3.0  # Nats, to name a range of characters, and to say that a symbol is the word break.
_EVENNESS = (0.7, 2.0, 8.0, 50.0)  # Dirichlet priors, from a language's letters to well-chosen homophones.

Cell = tuple[str, bool, str]  # What is written, whether it is a symbol, and what stands for it if not.


class SymbolSet:
    """`codes` numbers the text's `symbols`, commonest first. `space` is one more, which stands for the word break."""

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
    def codes(self) -> bytes:
        """With a break before and after each word, if the text has words."""
        words = self.written(chr(0x4E00 + code) for code in range(len(self.symbols)))
        words = re.sub("[^\u4e00-\u4eff]+", " " * self.is_spaced, re.sub("['’]", "", f" {words} "))
        return bytes(BREAK if letter == " " else ord(letter) - 0x4E00 for letter in words)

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

    def repeats(self, size: int) -> tuple[int, float]:
        """How often two runs of this many symbols are alike, and how often they would be after a shuffle."""
        words = self.codes.split(bytes([BREAK]))
        runs = Counter(word[at : at + size] for word in words for at in range(len(word) - size + 1))
        by_chance = coincidence(self.counts) ** size * runs.total() * (runs.total() - 1) / 2
        return sum(count * (count - 1) // 2 for count in runs.values()), by_chance

    def with_a_space(self) -> "SymbolSet | None":
        """The same symbols with the commonest as the word break, if that gives words of usual lengths."""
        if self.is_spaced or not 0.12 <= self.counts[0] / self.length <= 0.26:
            return None
        sizes = list(map(len, self.codes.split(b"\0")))[1:-1]
        if len(sizes) < 4 or 25 * sum(not 0 < size <= 15 for size in sizes) > len(sizes):
            return None
        return SymbolSet(self._text, self._listed, self.dialect, self.symbols[0])

    def _cipher(self, plain: dict[str, str]) -> Symbols:
        entries = sorted(f"{letter}={symbol}" for symbol, letter in plain.items())
        return Symbols(" ".join(entries + [f"{SPACE}={self.space}"] * bool(self.space)), dialect=self.dialect)


def choice_cost(groups: Collection[Collection[int]]) -> float:
    """The cost of each choice of a symbol from its group. A group lists how often each of its symbols is used."""
    return min(map(sum, zip(*(_group_costs(tuple(counts)) for counts in groups), strict=True)))


@lru_cache(maxsize=4096)
def _group_costs(counts: tuple[int, ...]) -> list[float]:
    return [
        lgamma(sum(counts) + weight * len(counts))
        - lgamma(weight * len(counts))
        - sum(lgamma(count + weight) - lgamma(weight) for count in counts)
        for weight in _EVENNESS
    ]


def likeliest_sets(
    layer: Layer, constraints: Constraints, evidence: Callable[[SymbolSet, Constraints], float], *, whole: bool
) -> list[tuple[float, SymbolSet]]:
    """The readings of the layer's opening, or of the `whole` of it, that are worth a search, each with its doubt."""
    # A code with a token for each character leaves the same symbols in another dress.
    is_redressed = any(
        CATALOG[step.name].module in ("codes.letter_codes", "codes.number_codes") for step in layer.steps
    )
    if is_redressed or layer.ignores_breaks or layer.message.size > MESSAGE_LIMIT:
        return []
    size = _BYTES_LISTED if whole else OPENING
    text = to_text(layer.data[:size])
    if len(layer.data) > size:
        text = re.sub(r"\s\S{0,40}\Z|[\udc80-\udcff]+\Z", "", text)
    is_reversed = any(step.name == "reverse" for step in layer.steps)
    is_asked_for = bool(constraints.is_named or constraints.pins) and not is_reversed
    is_like_base64 = layer.layout.letters and layer.layout.is_data and not constraints.cribs
    is_long_shot = is_reversed or is_like_base64 or len(constraints.languages) > 1
    needed = -inf if is_asked_for else _FOR_A_LONG_SHOT if is_long_shot else _FOR_A_SEARCH
    weighed = [(evidence(each, constraints), each) for each in symbol_sets(text, constraints.is_named)]
    doubts = [(min(max(-nats, 0.0), _MOST_DOUBT), each) for nats, each in weighed if nats > needed]
    return sorted(doubts, key=lambda pair: pair[0])[:_MOST_SETS]


def noise_of(text: SymbolSet) -> Iterator[Noise]:
    """What a reading has to beat. Random characters would cost more, and so make any key seem good."""
    if text.is_whole:
        yield Noise(text.cost + text.noise)


def seen_by_a_search(text: SymbolSet, layer: Layer, constraints: Constraints) -> Constraints:
    """Without the cribs, if they may lie outside the symbols that are read."""
    return constraints if text.is_whole and layer.scope == "all" else constraints.without_cribs()


def pinned(text: SymbolSet, constraints: Constraints) -> dict[int, str]:
    pins = constraints.pins
    return {code: folded(pins[symbol]) for code, symbol in enumerate(text.symbols) if symbol in pins}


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
