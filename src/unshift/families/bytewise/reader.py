"""How a plaintext of bytes is read, in any script."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache, cached_property
from itertools import product
from math import exp, inf, log

from unshift import priors
from unshift.ciphers.base import Cipher
from unshift.errors import UnshiftError
from unshift.languages import Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.keywords import is_listed
from unshift.languages.layout import NOT_TEXT, character_cost, layout_of, tidy
from unshift.languages.model import UNIT, model_of
from unshift.native.kernels import Kernel
from unshift.native.scoring import Grams
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.search.parts import Part
from unshift.search.readers import Known, Reader
from unshift.search.spaces import KeySpace
from unshift.utf8 import to_bytes, to_text

EXCERPT = 400  # Characters enough for the words to choose a key.
_ABOVE_NOISE = 15.0  # Some key turns any text into letters, which would then be shown as the best guess.
_PLAIN_LAYOUT = 0.45  # Nats a character. Prose spends less than this on all but its letters.
_LONGEST_MEAN_WORD = 12
_FEWEST_SYMBOLS = 12  # Any 40 characters of writing have as many different ones. Morse and digits do not.

_OTHER, _SPACE, _MARK = 0, 27, 28  # The kinds of byte, beside the 26 letters.
_CAPITAL, _FOREIGN_BYTE, _LETTER_AFTER_A_MARK = 1.5, 7.0, 2.0
_LEET = dict(zip(b"0134578", b"oieastb", strict=True))
_IN_A_FLAG = {**dict.fromkeys(_LEET, 1.5), ord("_"): 1.5, ord("{"): 3.0, ord("}"): 3.0}
_LONGEST_FLAG = 120
# For a code point beyond ASCII, which has no byte of its own.
SMALL_LETTER, CAPITAL_LETTER, STRANGER = 128, 129, 130
_CODE_POINT_PRICES = bytes([35, 45, 100])


class ByteReader(Reader):
    """Reads `length` bytes of UTF-8, or code points, by pairs of kinds and a price for each."""

    def __init__(self, language: Language, cost: float, length: int, of_code_points: bool = False) -> None:
        kinds, prices = _kinds_and_prices(language)
        super().__init__(language, cost, kinds, prices[:128] + _CODE_POINT_PRICES if of_code_points else prices, True)
        self.grams = _pairs_of_kinds(language)
        self.letters = bytes(range(128)).decode()
        self._length = length

    def crib_codes(self, crib: str) -> list[bytes]:
        data = to_bytes(crib)
        return [bytes(forms) for forms in zip(data.lower(), data.upper().replace(b" ", b"_"), strict=True)]

    def placements(self, crib: str) -> Iterable[Known]:
        length = self._length
        if codes := self.crib_codes(crib):
            return (dict(enumerate(codes, start)) for start in range(length - len(codes) + 1))
        may_be_a_flag = length <= _LONGEST_FLAG and self.language.script == "latin"
        prefixes = (prefix + "{" for prefix in priors.FLAG_PREFIXES if may_be_a_flag and len(prefix) + 1 < length)
        return (dict(enumerate(self.crib_codes(prefix))) | {length - 1: b"}"} for prefix in prefixes)


class ByteSpace(KeySpace):
    """`ciphers` makes a key's cipher in each dialect, with its cost. The words read what it makes of the opening."""

    most_read_as_words = 60

    def __init__(
        self,
        layer: Layer,
        constraints: Constraints,
        reader: Reader,
        part: Part,
        kernel: Kernel,
        ciphers: Callable[[bytes], Iterable[tuple[Cipher, float]]],
        cost: float,
    ) -> None:
        super().__init__(reader, part, kernel, lambda key: (), cost)
        self._constraints = constraints
        self._ciphers = ciphers
        self._layer = layer

    @property
    def noise(self) -> float:
        """Bytes that are costed by pairs do not come near what words save, so they need only beat random ones."""
        return log(95) * len(self._excerpt)

    def word_saving(self, key: bytes) -> float:
        languages = likeliest_by_script(self._constraints).values()
        costs = (cost + _least_cost(text, languages, self._constraints)[0] for _, text, cost in self._readings(key))
        return self._noise_by_words + self.reader.cost - min(costs, default=inf)

    def proposals(self, key: bytes) -> Iterator[Proposal]:
        constraints, stated = self._constraints, self.cost_of(key)
        is_asked_for = constraints.is_named or constraints.cribs or constraints.key_length
        for cipher, text, cost in (
            self._readings(key) if is_asked_for or self.word_saving(key) > stated - _ABOVE_NOISE else ()
        ):
            if language := _least_cost(text, constraints.languages, constraints)[1]:
                cost += stated - self.reader.cost + constraints.languages[language]
                yield Proposal((cipher,), language, cost, self.words_of(key))

    def words_of(self, key: bytes) -> tuple[str, ...]:
        word = to_text(key).lower()
        return (word,) * (key in self.keywords or (word.isalpha() and is_listed(self.reader.language, word)))

    def _readings(self, key: bytes) -> Iterator[tuple[Cipher, str, float]]:
        with suppress(UnshiftError):  # The key moves a later character out of Unicode.
            for cipher, cost in self._ciphers(key):
                yield cipher, tidy(to_text(cipher.decrypt(self._excerpt))), cost

    @cached_property
    def _excerpt(self) -> bytes:
        return to_bytes(ciphertext_of(self._layer)[:EXCERPT])

    @cached_property
    def _noise_by_words(self) -> float:
        return least_noise_cost(tidy(to_text(self._excerpt)))


def ciphertext_of(layer: Layer) -> str:
    """The opening of the scope, untidied: a carriage return or an accent may be a letter in disguise."""
    return "".join(layer.opening[start:end] for start, end in layer.spans)


def may_hide_layout(layer: Layer, constraints: Constraints) -> bool:
    """Whether a key may have moved the spaces and punctuation too. If they look untouched, it has not."""
    if constraints.is_named:
        return True
    if constraints.alphabet or any(step.options().get("moves") == "letters" for step in layer.steps[-1:]):
        return False  # Such a step tells letters from the rest, so the layout was there before it.
    text = ciphertext_of(layer)[:EXCERPT].strip()
    if len(text) < 4 or (len(text) >= 40 and len(set(text)) < _FEWEST_SYMBOLS):
        return False
    has_words = len(text.split()) * _LONGEST_MEAN_WORD > len(text) and " " in text
    is_one_word = text.isascii() and text.isalpha() and (text.isupper() or text.islower())
    return not is_one_word and not (has_words and layout_of(tidy(text)).cost < _PLAIN_LAYOUT * len(text))


def likeliest_by_script(constraints: Constraints) -> dict[str, Language]:
    """The likeliest of all comes first."""
    chosen: dict[str, Language] = {}
    for language in sorted(constraints.languages, key=constraints.languages.__getitem__):
        chosen.setdefault(language.script, language)
    return chosen


def _least_cost(text: str, languages: Iterable[Language], constraints: Constraints) -> tuple[float, Language | None]:
    """Among the languages of the script that has most of the letters."""
    letters = layout_of(text).letters
    own = [language for language in languages if language.script in letters]
    most = max((letters[language.script] for language in own), default=0)
    costs = {each: constraints.languages[each] + text_cost(text, each) for each in own if letters[each.script] == most}
    best = min(costs, key=costs.__getitem__, default=None)
    return (costs[best], best) if best else (inf, None)


@cache
def _kinds_and_prices(language: Language) -> tuple[bytes, bytes]:
    """The pairs pay for the letters a-z and the ends of words. Any other letter pays for its bytes, by frequency."""
    kinds = bytearray([_MARK if 32 < byte < 127 else _OTHER for byte in range(256)])
    prices = [character_cost(chr(byte)) if byte < 128 else _FOREIGN_BYTE for byte in range(256)]
    shares = dict(zip(language.letters, model_of(language).frequencies(language.letters), strict=True))
    for letter in filter(lambda letter: not letter.isascii(), shares):
        for form, share in ((letter, shares[letter]), (letter.upper(), shares[letter] * exp(-_CAPITAL))):
            for byte in form.encode():
                prices[byte] = -log(exp(-prices[byte]) + share)
    for number, byte in enumerate(range(ord("a"), ord("z") + 1), 1):
        is_own = language.script == "latin"
        kinds[byte] = kinds[byte - 32] = number if is_own else _OTHER
        prices[byte], prices[byte - 32] = (0.0, _CAPITAL) if is_own else (_FOREIGN_BYTE, _FOREIGN_BYTE)
    for byte in b" \n_{}":
        kinds[byte] = _SPACE
    for byte, price in _IN_A_FLAG.items():
        kinds[byte], prices[byte] = kinds[_LEET.get(byte, byte)], price
    return bytes(kinds), bytes(round(UNIT * min(max(price, 0), NOT_TEXT)) for price in prices)


@cache
def _pairs_of_kinds(language: Language) -> Grams:
    model, size = model_of(language), _MARK + 1
    symbols = b"\0" + model.symbols.encode("abcdefghijklmnopqrstuvwxyz") + bytes([model.symbols.space]) * 2
    pairs = bytes(kind for pair in product(range(size), repeat=2) for kind in pair)
    # An unknown letter comes first, so that the model takes the pair to stand anywhere in a word.
    both, first = (
        model.spaced.key_costs(codes, pairs, 2, symbols.ljust(256, b"\0"), bytes(256), 1000 * UNIT)
        for codes in (b"\xff\0\1", b"\xff\0")
    )
    table = bytearray(min(whole - part, 255) for whole, part in zip(both, first, strict=True))
    table[_OTHER::size] = bytes(size)
    table[_SPACE * size + _SPACE] = table[_SPACE * size + _MARK] = 3 * UNIT
    for letter in range(1, _SPACE):
        table[_MARK * size + letter] += round(UNIT * _LETTER_AFTER_A_MARK)
    return Grams(memoryview(bytes(table)), size, 2, _SPACE)
