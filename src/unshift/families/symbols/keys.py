"""The keys of a cipher in symbols: an arrangement if each letter has one, and a map if it has homophones."""

from collections.abc import Callable, Iterator
from functools import cache, partial
from math import log

from unshift.alphabets import Alphabet, folded
from unshift.families.shifts.cryptogram_keys import relabelling
from unshift.families.symbols.cipher import Symbols
from unshift.families.symbols.sets import SymbolSet, sets_in
from unshift.languages import Language
from unshift.search.arrangements import Labels
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame
from unshift.search.layers import Layer, Noise, Proposal, Steps
from unshift.search.parts import Map, Part
from unshift.search.readers import LetterReader
from unshift.search.solving import solve
from unshift.search.spaces import KeySpace
from unshift.search.words import Form
from unshift.utf8 import Message, to_bytes

_FEWEST_LETTERS = 16
_FEWEST_HOMOPHONES = 20
_FEWEST_USES = 2.5  # Of the mean symbol. With fewer, some map turns any text into words.
_ACCENTS_APART, _FEW_ACCENTS = 0.2, 3

Alphabets = Callable[[SymbolSet, Language, Constraints], Iterator[tuple[Alphabet, float]]]


class _Unordered(Labels):
    """Symbols have no order of their own, so no keyword can show in their key."""

    def forms_like(self, key: bytes) -> list[Form]:
        return []


def one_to_one(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    def part(text: SymbolSet, reader: LetterReader) -> Part:
        return _Unordered(reader.frame.size, text.labels)

    return _proposals(layer, constraints, budget, _alphabets_with_room, part)


def homophonic(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    def part(text: SymbolSet, reader: LetterReader) -> Part:
        return Map(text.counts, reader.model.frequencies(reader.frame.alphabet.letters))

    return _proposals(layer, constraints, budget, _letters_for_homophones, part)


def _alphabets_with_room(
    text: SymbolSet, language: Language, constraints: Constraints
) -> Iterator[tuple[Alphabet, float]]:
    """Of those that the language is shifted over, and one in which each accented letter has a symbol too."""
    choices = [(Alphabet(letters), share) for letters, share in language.alphabets]
    if len(set(language.letters).difference(*(alphabet.letters for alphabet, _ in choices))) > _FEW_ACCENTS:
        choices.append((Alphabet(language.letters), _ACCENTS_APART))
    for alphabet, share in [(constraints.alphabet, 1.0)] if constraints.alphabet else choices:
        if len(alphabet) >= len(text.symbols) and (text.length >= _FEWEST_LETTERS or constraints.is_named):
            yield alphabet, share


def _letters_for_homophones(
    text: SymbolSet, language: Language, constraints: Constraints
) -> Iterator[tuple[Alphabet, float]]:
    """Those that the language's model tells apart, and that are in the alphabet if one is given."""
    allowed = folded(constraints.alphabet.letters) if constraints.alphabet else language.letters
    letters = "".join(letter for letter in language.letters if letter in allowed)
    fewest_uses = _FEWEST_USES / (1.5 if text.is_spaced or constraints.cribs or constraints.is_named else 1)
    if len(letters) > 1 and _FEWEST_HOMOPHONES <= len(text.symbols) <= text.length / fewest_uses:
        yield Alphabet(letters), 1.0


def _proposals(
    layer: Layer,
    constraints: Constraints,
    budget: Budget,
    alphabets: Alphabets,
    part: Callable[[SymbolSet, LetterReader], Part],
) -> Iterator[Proposal]:
    sets = sets_in(layer, constraints)
    # What a reading has to beat. Random characters would cost more, and so make any key seem good.
    yield from (Noise(text.cost + text.noise) for text in sets if text.is_whole and len(layer.spans) == 1)
    if layer.scope != "all" or not all(text.is_whole for text in sets):
        constraints = constraints.without_cribs()  # They may lie outside the symbols that are read.

    def spaces(text: SymbolSet) -> Iterator[KeySpace]:
        in_letters = cache(partial(_in_letters, text))
        for language, cost in constraints.languages.items():
            for alphabet, share in alphabets(text, language, constraints):
                written, lettered = in_letters(alphabet)
                frame = Frame(lettered, language, alphabet, cost - log(share), written)
                if alphabet.letters.isalpha() and frame.coding.has_letters:
                    reader = LetterReader(frame, [text.symbols[label] for label in text.labels])
                    reader.noise_a_code = log(len(text.symbols))
                    steps, stated = partial(_steps, text, alphabet), constraints.ciphers[Symbols.name] + text.cost
                    keys = part(text, reader)
                    places = len(text.symbols) if isinstance(keys, Map) else frame.size
                    yield relabelling(reader, keys, text.labels, places, steps, stated)

    yield from solve((space for text in sets for space in spaces(text)), layer, constraints, budget)


def _in_letters(text: SymbolSet, alphabet: Alphabet) -> tuple[str, Layer]:
    """The text with letters for its symbols, which gives the search its layout."""
    written = text.written(alphabet.letters[label % len(alphabet)] for label in range(len(text.symbols)))
    layer = Layer(Message.of(to_bytes(written)))
    layer.spaced = text.is_spaced
    return written, layer


def _steps(text: SymbolSet, alphabet: Alphabet, key: bytes) -> Steps:
    return (text.cipher(map(alphabet.letters.__getitem__, key[: len(text.symbols)])),)
