"""What each character of a text costs under each label, and what a change of label costs at each place.

A row of prices has a byte for each character, in tenths of a nat. The prices are rough, since they only propose
where to cut: the ranking then judges each reading by its words.
"""

import re
from collections import Counter
from collections.abc import Callable
from functools import cache
from itertools import chain, repeat
from math import log

from unshift import priors
from unshift.languages import Language
from unshift.languages.model import UNIT, model_of
from unshift.languages.ornaments import AROUND, alphabets_in
from unshift.languages.symbols import Translation, script_of
from unshift.native.paths import letter_prices

# The classes of character. A pause is a space after a stop, and an ornament is a rule, a fence or a colour code.
SMALL, CAPITAL, CYRILLIC, GREEK, DIGIT, SPACE, PAUSE, LINE, STOP, QUOTE, JOINER, COLON, SYMBOL, ORNAMENT = range(14)
FOREIGN_LETTER, FOREIGN_SIGN = 14, 15
_CLASSES = 16  # So that a pair of them fits in a byte.
_SCRIPTS = {SMALL: "latin", CAPITAL: "latin", CYRILLIC: "cyrillic", GREEK: "greek"}
_MARKS = {" \t\u00a0": SPACE, "\r\n": LINE, ".,;!?": STOP, "\"'`()[]{}<>“”‘’«»": QUOTE, "-_/": JOINER, ":=": COLON}
_PADDING = re.compile(r"=(?<=[\w+/]{16}=)=*(?!\w)|<~|~>")  # It belongs to its token, as Ascii85's brackets do.
_PLACES = {LINE: "line", ORNAMENT: "line", PAUSE: "stop", SPACE: "space"}
_PLACES |= dict.fromkeys([QUOTE, FOREIGN_LETTER, FOREIGN_SIGN], "quote")
_SELDOM_AT_AN_END = (SPACE, PAUSE, LINE, QUOTE)

# In nats. Marks are cheaper than in prose, since what stands around a message may be a URL or a line of code.
_IN_WRITING = {DIGIT: 2.6, SPACE: 0.2, PAUSE: 0.2, LINE: 1.0, STOP: 2.8, SYMBOL: 5.0, ORNAMENT: 0.2}
_IN_WRITING |= {FOREIGN_LETTER: 4.5, FOREIGN_SIGN: 7.0}
_OTHER_MARK, _OTHER_SCRIPT = 3.8, 5.0
_RANDOM_LETTER, _RANDOM_BREAK = 3.5, 1.5
_IN_DATA = {SMALL: 4.1, CAPITAL: 4.1, DIGIT: 3.2, JOINER: 4.5, COLON: 4.5, SYMBOL: 4.5, STOP: 5.0, QUOTE: 5.0, LINE: 4}
_IN_NUMBERS = {DIGIT: 2.4, SPACE: 1.2, PAUSE: 1.2, STOP: 1.8, JOINER: 1.8, LINE: 3.0}
_OUT_OF_PLACE = 8.0
DEAREST = 120
_CLASS_SIZES = {SMALL: 26, CAPITAL: 26, CYRILLIC: 33, GREEK: 24, DIGIT: 10, STOP: 5, QUOTE: 11, JOINER: 3, COLON: 2}
_CLASS_SIZES |= {SYMBOL: 11, ORNAMENT: 10, FOREIGN_LETTER: 2000, FOREIGN_SIGN: 2000}
_NEW_CLASS, _MOST_WEIGHT, _NOVELTY = 0.1, 26, 4


class Characters:
    def __init__(self, text: str) -> None:
        self.text = text
        classes = bytearray(text.translate(_CLASS_OF), "latin-1")
        for matches, kind in (
            ([*AROUND.finditer(text), *alphabets_in(text)], ORNAMENT),
            (_PADDING.finditer(text), DIGIT),
        ):
            for found in matches:
                classes[found.start() : found.end()] = bytes([kind]) * len(found[0])
        for stop in (STOP, COLON):
            classes = classes.replace(bytes([stop, SPACE]), bytes([stop, PAUSE]))
        self.classes = bytes(classes)
        # Each character's class, with that of the one before in the high half of the byte.
        before = int.from_bytes(bytes([LINE]) + classes) >> 8 if classes else 0
        self.pairs = (before * _CLASSES + int.from_bytes(classes)).to_bytes(len(classes))
        # What it costs for a ciphertext to start at each character, to end just before it, and the less of the two.
        edges = (_edge, _edge_after, _either_edge)
        self.starts, self.ends, self.changes = (self.pairs.translate(_table(edge)) for edge in edges)

    def as_writing(self, language: Language) -> list[bytes]:
        """A row for words with their breaks, and one for words run together or in groups."""
        model = model_of(language)
        symbols, others = model.symbols.encode(self.text), self.pairs.translate(_writing(language.script))
        return [letter_prices(grams, symbols, others) for grams in (model.spaced, model.run_on)]

    def as_ciphertext(self) -> list[bytes]:
        """A row for scrambled words, one for data such as base64, and one for numbers or Morse."""
        return [self.pairs.translate(_table(price)) for price in (_in_scrambled_words, _in_data, _in_numbers)]

    def like(self, start: int, end: int) -> bytes:
        """A row for text of the same kind as this stretch, whatever that is: a model that is fitted on the spot.

        A character is predicted from the two before it, and failing that from the classes. Within the stretch it is
        not counted as evidence for itself.
        """
        text, classes, pairs = self.text, self.classes, self.pairs
        triples = list(zip("\n\n" + text, "\n" + text, text, pairs, strict=False))
        seen = Counter(triples[start:end])
        contexts, continuations = Counter[object](), Counter[object]()
        for triple, count in seen.items():
            contexts[triple[:2]] += count
            continuations[triple[:2]] += 1
        pair_counts, singles = Counter(pairs[start:end]), Counter(text[start:end])
        class_counts = Counter(classes[start:end])

        @cache
        def price(triple: tuple[str, str, str, int], own: int) -> int:
            character, pair = triple[2:]
            before, kind = divmod(pair, _CLASSES)
            in_class = class_counts[kind] - own
            chance = (in_class + _NEW_CLASS) / (end - start + _CLASSES * _NEW_CLASS)
            chance = (pair_counts[pair] - own + chance) / (max(class_counts[before] - own, pair_counts[pair]) + 1)
            size = _CLASS_SIZES.get(kind, 1)
            weight = min(size, _MOST_WEIGHT)
            chance *= (singles[character] - own + weight / size) / (in_class + weight)
            novelty = _NOVELTY * continuations[triple[:2]] + 1
            chance = (seen[triple] - own + novelty * chance) / (contexts[triple[:2]] - own + novelty)
            return min(max(round(-UNIT * log(chance)), 0), DEAREST)

        return bytes(map(price, triples, chain(repeat(0, start), repeat(1, end - start), repeat(0))))


def _class_of(character: str) -> int:
    if script := script_of(character):
        return {"cyrillic": CYRILLIC, "greek": GREEK}.get(script, CAPITAL if character.isupper() else SMALL)
    if "0" <= character <= "9":
        return DIGIT
    kinds = (kind for marks, kind in _MARKS.items() if character in marks)
    return next(kinds, SYMBOL if "!" <= character <= "~" else FOREIGN_LETTER if character.isalpha() else FOREIGN_SIGN)


_CLASS_OF = Translation(_class_of)


@cache
def _table(price: Callable[[int, int], float]) -> bytes:
    return bytes(round(UNIT * price(before, kind)) for before in range(_CLASSES) for kind in range(_CLASSES))


@cache
def _writing(script: str) -> bytes:
    return _table(lambda before, kind: _layout(before, kind) + _OTHER_SCRIPT * (_SCRIPTS.get(kind, script) != script))


def _layout(before: int, kind: int) -> float:
    """The price in writing of all but which letter it is."""
    if kind == CAPITAL:
        return {SMALL: 4.0, CAPITAL: 0.1, DIGIT: 3.0}.get(before, 1.0)
    if kind in _SCRIPTS:
        return 2.0 * (before == DIGIT)
    return _IN_WRITING.get(kind, _OTHER_MARK) + 2.0 * (kind == DIGIT and before in (*_SCRIPTS, SPACE))


def _in_scrambled_words(before: int, kind: int) -> float:
    if kind == ORNAMENT:
        return _RANDOM_BREAK
    return _layout(before, kind) + (_RANDOM_LETTER if kind in _SCRIPTS else _RANDOM_BREAK * (before in _SCRIPTS))


def _in_data(before: int, kind: int) -> float:
    return _IN_DATA.get(kind, _OUT_OF_PLACE)


def _in_numbers(before: int, kind: int) -> float:
    return _IN_NUMBERS.get(kind, _OUT_OF_PLACE)


def _edge(outer: int, inner: int) -> float:
    """For the classes of the characters just outside and just inside the end of a ciphertext."""
    is_in_a_word = outer <= DIGIT or outer == inner in (ORNAMENT, FOREIGN_SIGN)
    place = "word" if is_in_a_word else _PLACES.get(outer, "mark")
    return -log(priors.PART_ENDS_AT[place] * (priors.PART_ENDS_IN_A_GAP if inner in _SELDOM_AT_AN_END else 1))


def _edge_after(inner: int, outer: int) -> float:
    return _edge(outer, inner)


def _either_edge(before: int, kind: int) -> float:
    return min(_edge(before, kind), _edge(kind, before))
