"""How the codes that a kernel writes are read as a language."""

from array import array
from collections.abc import Iterable, Sequence
from functools import cached_property
from math import log

from unshift.alphabets import LATIN, folded
from unshift.languages import Language
from unshift.languages.model import HIDDEN_BREAK, UNIT, model_of
from unshift.native.judges import Judge, NGrams
from unshift.search.constraints import Constraints
from unshift.search.cribs import placements
from unshift.search.frames import Frame

RAREST = 0.0005  # The least share of a text that any letter is given.
_MOST_PLACES = 400

Known = dict[int, bytes]  # For some positions in a plaintext, the codes that each may be.


class Reader:
    """Code c stands for the model's `symbols[c]`, and adds `prices[c]`. `cost` states the language and alphabet."""

    noise_a_code = log(len(LATIN))  # What a plaintext has to beat. Rival languages share it, so that they compare.
    prose_saves = 0.9  # Nats a code. Wrong keys for a text that is long enough to prove one save half of that.

    def __init__(self, language: Language, cost: float, symbols: bytes, prices: bytes, spaced: bool) -> None:
        self.language = language
        self.cost = cost
        self.symbols = symbols.ljust(256, b"\0")
        self.prices = prices.ljust(256, b"\0")
        self.spaced = spaced
        self.letters = language.letters  # In which a keyword is spelled.
        self.model = model_of(language)
        self.grams = self.model.spaced if spaced else self.model.run_on
        self.kinds = self.layout = b""  # As in `NGrams`.
        self._judges: dict[int, NGrams] = {}

    def letter_prices(self) -> bytes:
        """What each of the `letters` costs by itself, in the tables' units."""
        return bytes(round(-UNIT * log(max(share, RAREST))) for share in self.model.frequencies(self.letters))

    def judge(self, order: int) -> Judge:
        return self.n_grams(order)

    def n_grams(self, order: int) -> NGrams:
        if order not in self._judges:
            self._judges[order] = NGrams(self.grams, order, self.symbols, self.prices, self.kinds, self.layout)
        return self._judges[order]

    def word_cost(self, plain: bytes) -> float:
        cost = self.model.words.cost(plain.translate(self.symbols), HIDDEN_BREAK if self.spaced else 0)
        return (cost + sum(plain.translate(self.prices, self._free_codes))) / UNIT

    def crib_codes(self, crib: str) -> list[bytes]:
        """For each character of a crib, the codes that would do."""
        symbols = self.model.symbols.encode(crib if self.spaced else "".join(filter(str.isalpha, crib)))
        return [bytes(code for code, own in enumerate(self.symbols) if own == symbol) for symbol in symbols]

    def pinned(self, constraints: Constraints) -> Known | None:
        """What the pins say, or None if no plaintext of this reader's could obey them."""
        return {}

    def placements(self, crib: str) -> Iterable[Known]:
        """Each place where a crib could stand, or for an empty one, each guess at how a flag starts."""
        codes = self.crib_codes(crib)
        return (dict(enumerate(codes, start)) for start in range(_MOST_PLACES * bool(codes)))

    @cached_property
    def _free_codes(self) -> bytes:
        return bytes(code for code, price in enumerate(self.prices) if not price)


def alphabet_reader(language: Language, cost: float, letters: str) -> Reader:
    """For a text without word breaks, whose codes are positions among these letters."""
    symbols = model_of(language).symbols
    own = bytes(symbol * (symbol < symbols.space) for symbol in map(symbols.of, letters))
    reader = Reader(language, cost, own, b"", spaced=False)
    reader.letters = letters
    return reader


def latin_languages(constraints: Constraints) -> dict[Language, float]:
    """With their costs. Most pencil-and-paper ciphers take only the letters a-z."""
    is_allowed = constraints.alphabet in (None, LATIN) and (constraints.is_named or not constraints.pins)
    return {each: cost for each, cost in constraints.languages.items() if each.script == "latin" and is_allowed}


class LetterReader(Reader):
    """For a cipher that replaces each letter of a frame where it stands. `written` is what stands there."""

    def __init__(self, frame: Frame, written: Sequence[str] | None = None) -> None:
        super().__init__(frame.language, frame.cost, frame.symbols, frame.prices, frame.spaced)
        self.frame = frame
        self.letters = frame.alphabet.letters
        if not frame.coding.all_letters:  # Its other characters are paid for, as they are not in a frame of letters.
            self.noise_a_code = log(frame.size)
        self.rows = array("i", list(frame.codes))
        self.letter_positions = [at for at, code in enumerate(frame.codes) if code < frame.size]
        self._written = written

    def steps(self, of_each_letter: Iterable[int]) -> "array[int]":
        """For a tableau: these at the letters, and -1 elsewhere."""
        steps = array("i", [-1]) * len(self.rows)
        for at, step in zip(self.letter_positions, of_each_letter, strict=False):
            steps[at] = step
        return steps

    def advancing_steps(self, advance: str | None) -> dict[str, "array[int]"]:
        """Those of a running key under each `--advance` rule that is allowed, and that makes a difference."""
        frame = self.frame
        counts = {
            "letters": list(range(len(frame.letters))),
            "all": [count for count, code in enumerate(frame.characters) if code < frame.size],
        }
        rules = [advance] if advance else ["letters"] if counts["all"] == counts["letters"] else list(counts)
        return {rule: self.steps(counts[rule]) for rule in rules}

    def pinned(self, constraints: Constraints) -> Known | None:
        if not constraints.pins:
            return {}
        alphabet = self.frame.alphabet
        if self._written is None:
            written = [alphabet.letters[letter] for letter in self.frame.letters]
            pins = {alphabet.letters[at]: to for pin, to in constraints.pins.items() if (at := alphabet.find(pin)) >= 0}
        else:
            written, pins = list(self._written), {pin: folded(plain) for pin, plain in constraints.pins.items()}
        known = {count: alphabet.find(pins[letter]) for count, letter in enumerate(written) if letter in pins}
        return None if -1 in known.values() else self._by_position(known)

    def placements(self, crib: str) -> Iterable[Known]:
        return map(self._by_position, placements(self.frame, crib))

    def _by_position(self, known: dict[int, int]) -> Known:
        return {self.letter_positions[count]: bytes([plain]) for count, plain in known.items()}
