"""Proposes keys for a cryptogram that is written in anything, with one symbol for each letter."""

from collections.abc import Iterator
from math import comb, inf, log

from unshift.alphabets import LATIN, Alphabet
from unshift.analysis.coincidence import any_order_cost
from unshift.languages import Language
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame
from unshift.search.layers import Layer, Proposal
from unshift.solvers.symbol_sets import WORD_BREAKS, SymbolSet, likeliest_sets, noise_of, pinned, seen_by_a_search
from unshift.utf8 import Message, to_bytes

_FEWEST_LETTERS, _MOST_SYMBOLS = 20, 40
_LETTERS_MATCH = 0.065
_MOST_PROPOSED = 20
_ACCENTS_APART, _FEW_ACCENTS = 0.2, 3


def doubt(layer: Layer, constraints: Constraints) -> float:
    return min((doubt for doubt, _ in likeliest_sets(layer, constraints, _evidence, whole=False)), default=inf)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    for _, text in likeliest_sets(layer, constraints, _evidence, whole=True):
        yield from noise_of(text)
        yield from _keys(text, seen_by_a_search(text, layer, constraints), budget)


def _keys(text: SymbolSet, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    """The symbols are written as letters, which makes an ordinary cryptogram."""
    from unshift.solvers.cryptogram_search import best_keys, trials_in

    pins, frames = pinned(text, constraints), []
    for frame in _frames(text, constraints):
        fixed = {symbol: frame.alphabet.find(letter) for symbol, letter in pins.items()}
        frames += [(frame, fixed)] * (-1 not in fixed.values())
    for trial, keys in best_keys(trials_in(frames, constraints, constraints.ciphers["symbols"] + text.cost), budget):
        for key in keys[: _MOST_PROPOSED if text.is_whole else 1]:
            cipher = text.cipher(trial.frame.alphabet.letters[plain] for plain in key[: len(text.symbols)])
            yield Proposal((cipher,), trial.frame.language, trial.cost)


def _evidence(text: SymbolSet, constraints: Constraints) -> float:
    """The symbols are as unevenly used as letters, and not evenly as the digits of a code are."""
    count = len(text.symbols)
    if count > (len(constraints.alphabet) if constraints.alphabet else _MOST_SYMBOLS):
        return -inf
    counts = text.counts + [0] * (len(LATIN) - count)
    over_its_own = text.length * log(count) + log(comb(len(counts), count) * _MOST_SYMBOLS)
    evidence = min(text.length * log(len(counts)), over_its_own) - any_order_cost(counts, _LETTERS_MATCH)
    return evidence + WORD_BREAKS * text.is_spaced - max(_FEWEST_LETTERS - text.length, 0)


def _alphabets(language: Language) -> list[tuple[Alphabet, float]]:
    """Those that it is shifted over, and one in which each accented letter has a symbol too."""
    usual = [(Alphabet(letters), share) for letters, share in language.alphabets]
    has_more = set(language.letters) - {letter for alphabet, _ in usual for letter in alphabet.letters}
    return [*usual, (Alphabet(language.letters), _ACCENTS_APART)] if len(has_more) > _FEW_ACCENTS else usual


def _frames(text: SymbolSet, constraints: Constraints) -> Iterator[Frame]:
    layers: dict[Alphabet, Layer] = {}
    for language, cost in constraints.languages.items():
        for alphabet, share in [(constraints.alphabet, 1.0)] if constraints.alphabet else _alphabets(language):
            if len(alphabet) >= len(text.symbols) and alphabet.letters.isalpha():
                written = text.written(alphabet.letters[: len(text.symbols)])
                if alphabet not in layers:
                    layers[alphabet] = Layer(Message.of(to_bytes(written)))
                    layers[alphabet].spaced = text.is_spaced
                frame = Frame(layers[alphabet], language, alphabet, cost - log(share), written)
                if frame.coding.has_letters:
                    yield frame
