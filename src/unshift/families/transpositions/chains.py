"""A transposition around a cipher that replaces letters."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from math import inf, log
from operator import mul
from random import Random

from unshift.alphabets import Alphabet, folded
from unshift.ciphers.base import decrypted
from unshift.errors import UnshiftError
from unshift.families.shifts import cryptogram_keys
from unshift.families.shifts.ciphers import Atbash, Caesar
from unshift.families.transpositions.ciphers import Columnar, Permutation
from unshift.families.transpositions.frequencies import RAREST, fit, is_open_to_moves
from unshift.families.transpositions.keys import NARROW, WIDE, Transposed
from unshift.families.transpositions.moving import MovedReader, Moving, cost_as_it_stands, movings
from unshift.languages import LANGUAGES, Language
from unshift.languages.model import model_of
from unshift.native.judges import Judge, Repeats
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.readers import Reader
from unshift.search.solving import best_keys, solve
from unshift.search.spaces import COMPARED

_FEWEST_SHIFTED, _SHIFTS_REVEALED, _SHIFT_MARGIN = 20, 2, 4.0
_FEWEST_LETTERS = 100  # In fewer, wrong orders have as many repeats as the right one.
_CODES = 40  # The rarest characters share the last one.
_READ = 800
_HEAT = 0.4  # Repeats tell neighbours apart less sharply than a language does.
_FEWEST_ROWS = 20  # In which neighbouring columns can be told.
_LIKELY = 0.04  # Nats of repeats for each character, beyond chance.


def around_a_shift(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    """Undoes a shift or Atbash by the letters' frequencies alone, which is all that a transposition leaves of them."""
    if not _may_be_chained(layer, constraints, _FEWEST_SHIFTED):
        return
    prices, seen = constraints.once_named_is_found.ciphers, Counter(folded(layer.focus))
    languages = dict(languages_of(layer, constraints))
    as_it_stands = max((fit(layer.focus, language) for language in languages), default=inf)
    worth: dict[Caesar | Atbash, tuple[float, float]] = {}
    for language in languages:
        own = [(Alphabet(letters), share) for letters, share in language.alphabets]
        for alphabet, share in [(constraints.alphabet, 1.0)] if constraints.alphabet else own:
            cipher = _best_shift([seen[letter] for letter in alphabet.letters], language, alphabet)
            cost = prices[cipher.name] + log(len(alphabet)) * isinstance(cipher, Caesar) - log(share)
            gain = fit(cipher.decrypt(layer.focus), language) - cost - languages[language] + min(languages.values())
            if gain > max(as_it_stands, 0.0):
                worth[cipher] = max(worth.get(cipher, (-inf, 0.0)), (gain, cost))
    for cipher in sorted(worth, key=worth.__getitem__, reverse=True)[:_SHIFTS_REVEALED]:
        if worth[cipher][0] > max(worth.values())[0] - _SHIFT_MARGIN:
            yield Proposal((cipher,), None, worth[cipher][1])


def _may_be_chained(layer: Layer, constraints: Constraints, fewest_letters: int) -> bool:
    has_letters = sum(layer.layout.letters.values()) >= fewest_letters
    return has_letters and not layer.was_replaced and not constraints.pins and is_open_to_moves(layer, constraints)


def _best_shift(counts: list[int], language: Language, alphabet: Alphabet) -> Caesar | Atbash:
    prices = _prices(language, alphabet)
    cost, key = min((sum(map(mul, counts[key:] + counts[:key], prices)), key) for key in range(len(counts)))
    return Atbash(alphabet) if sum(map(mul, counts[::-1], prices)) < cost else Caesar(key, alphabet)


@cache
def _prices(language: Language, alphabet: Alphabet) -> list[float]:
    return [-log(max(frequency, RAREST)) for frequency in model_of(language).frequencies(alphabet.letters)]


def around_a_cryptogram(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    """The right order makes pairs and triples of letters repeat, whatever they stand for.

    So the order is found first, then the alphabet, and then the order again: repeats cannot tell where rows begin.
    """
    if not _may_be_chained(layer, constraints, _FEWEST_LETTERS):
        return
    if not (found := _order_by_repeats(layer, constraints, budget)):
        return
    (moving, order), inner = found, constraints.once_named_is_found.without_cribs()
    with suppress(UnshiftError):
        for space, key in best_keys(cryptogram_keys.spaces(layer.after(order), inner), inner, budget)[:2]:
            alphabet = next(space.proposals(key))
            renamed = Moving(decrypted(alphabet.steps, moving.message), moving.moves, moving.cost, moving.scope)
            reader = MovedReader(renamed, space.reader.language, 0.0)
            text, width = Transposed(renamed, reader, reader.codes, constraints), len(getattr(order[0], "ranks", ()))
            spaces = (
                text.orders(range(width, width + 1)) if isinstance(order[0], Columnar | Permutation) else text.fences()
            )
            for again in islice(solve(spaces, layer, constraints, budget), 2):
                yield Proposal((*again.steps, *alphabet.steps), again.language, again.cost + alphabet.cost)


def _order_by_repeats(layer: Layer, constraints: Constraints, budget: Budget) -> tuple[Moving, Steps] | None:
    readers = {_RepeatsReader(moving): moving for moving in movings(layer)}
    texts = [Transposed(moving, reader, reader.codes, constraints) for reader, moving in readers.items()]
    for widths in (NARROW, WIDE):
        spaces = [space for text in texts for space in text.fences() if widths is NARROW]
        for text in texts:
            widest = constraints.key_length or text.moving.count // _FEWEST_ROWS
            spaces += text.orders(range(widths.start, min(widths.stop, widest + 1)), _READ, _HEAT)
        for space, key in best_keys(spaces, constraints.without_cribs(), budget)[:1]:
            if space.word_saving(key) - space.cost - space.part.cost_of(key) > _LIKELY * space.length:
                return next(way for reader, way in readers.items() if reader is space.reader), space.steps(key)
    return None


class _RepeatsReader(Reader):
    """It knows no language, and so has no words."""

    def __init__(self, moving: Moving) -> None:
        super().__init__(LANGUAGES["en"], 0.0, b"", b"", spaced=False)
        text = folded(moving.text)
        codes = {character: code for code, (character, _) in enumerate(Counter(text[:COMPARED]).most_common(_CODES))}
        self.codes = text.translate({ord(each): codes.get(each, _CODES - 1) for each in set(text)}).encode()
        sample = self.codes[:COMPARED]
        self._judge = Repeats(len(codes), len(sample))
        # An order must beat both chance and the one that the text already has.
        chance = Random(0)
        by_chance = sum(self.word_cost(bytes(sorted(sample, key=lambda _: chance.random()))) for _ in range(4)) / 4
        self.noise_a_code = min(by_chance, self.word_cost(sample)) / len(sample)

    def judge(self, order: int) -> Judge:
        return self._judge

    def word_cost(self, plain: bytes) -> float:
        return cost_as_it_stands(plain, self._judge)
