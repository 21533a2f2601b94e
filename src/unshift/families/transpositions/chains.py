"""A transposition around a cipher that replaces letters."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from itertools import islice
from math import inf, log
from operator import mul

from unshift.alphabets import Alphabet, folded
from unshift.ciphers.base import Cipher, decrypted
from unshift.errors import UnshiftError
from unshift.families.shifts import cryptogram_keys
from unshift.families.shifts.ciphers import Atbash, Caesar
from unshift.families.transpositions.ciphers import Columnar, RailFence
from unshift.families.transpositions.frequencies import fit, takes_whole_message
from unshift.families.transpositions.keys import NARROW, WIDE, Transposed, width_cost
from unshift.families.transpositions.moving import MovedReader, Moving, movings
from unshift.families.vigenere import keys as vigenere_keys
from unshift.families.vigenere.ciphers import Vigenere
from unshift.languages import Language
from unshift.languages.model import model_of
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal, Steps
from unshift.search.readers import RAREST
from unshift.search.rough import RepeatsReader, RoughReader
from unshift.search.solving import best_keys, key_trials, solve
from unshift.search.spaces import COMPARED, KeySpace
from unshift.search.trials import Trial

_FEWEST_SHIFTED, _SHIFTS_REVEALED, _SHIFT_MARGIN = 20, 2, 4.0
_FLAG_SHAPE, _LONGEST_FLAG, _WIDEST_AROUND_A_FLAG = r"[A-Za-z]{2,10}\{.+\}", 80, 14
_FEWEST_LETTERS = 100  # In fewer, wrong orders have as many repeats as the right one.
_CODES = 40  # The rarest characters share the last one.
_READ = 800
_HEAT = 0.4  # Repeats tell neighbours apart less sharply than a language does.
_FEWEST_ROWS = 20  # In which neighbouring columns can be told.
_LONGEST_PERIOD, _ORDERS_TRIED = 12, 4
_LIKELY = 0.04  # Nats of repeats for each character, beyond chance.


def around_a_shift(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    """Undoes a shift or Atbash by the letters' frequencies alone, which is all that a transposition leaves of them."""
    if not may_be_chained(layer, constraints, _FEWEST_SHIFTED):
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


def into_a_flag(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    """A flag has too few letters to show a shift by their frequencies. But its braces show the transposition."""
    text = layer.focus.strip()
    if text.count("{") != 1 or len(text) > _LONGEST_FLAG or " " in text or not may_be_chained(layer, constraints, 1):
        return
    for width in constraints.key_lengths(range(2, min(len(text) // 3, _WIDEST_AROUND_A_FLAG))):
        for cipher in (RailFence(width), Columnar(range(1, width + 1))):
            if cipher.name in constraints.ciphers and re.fullmatch(_FLAG_SHAPE, cipher.decrypt(text)):
                yield Proposal((cipher,), None, constraints.ciphers[cipher.name] + width_cost(width))


def may_be_chained(layer: Layer, constraints: Constraints, fewest_letters: int) -> bool:
    has_letters = sum(layer.layout.letters.values()) >= fewest_letters
    return has_letters and not layer.was_replaced and not constraints.pins and takes_whole_message(layer, constraints)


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
    if not may_be_chained(layer, constraints, _FEWEST_LETTERS):
        return
    if not (found := _order_by_repeats(layer, constraints, budget)):
        return
    (moving, order), inner = found, constraints.once_named_is_found.without_cribs()
    with suppress(UnshiftError):
        for space, key in best_keys(cryptogram_keys.spaces(layer.after(order), inner), inner, budget)[:2]:
            alphabet = next(space.proposals(key))
            renamed = moving.holding(decrypted(alphabet.steps, moving.message))
            spaces = _orders_like(order[0], renamed, space.reader.language, constraints)
            for again in islice(solve(spaces, layer, constraints, budget), 2):
                yield Proposal(
                    (*again.steps, *alphabet.steps), again.language, again.cost + alphabet.cost, alphabet.keywords
                )


def _orders_like(found: Cipher, moving: Moving, language: Language, constraints: Constraints) -> Iterator[KeySpace]:
    reader, width = MovedReader(moving, language, 0.0), len(getattr(found, "ranks", ()))
    text = Transposed(moving, reader, reader.codes, constraints)
    return text.orders(range(width, width + 1)) if width else text.fences()


def _order_by_repeats(layer: Layer, constraints: Constraints, budget: Budget) -> tuple[Moving, Steps] | None:
    texts = [_by_repeats(moving, constraints) for moving in movings(layer)]
    for widths in (NARROW, WIDE):
        spaces = [space for text in texts for space in text.fences() if widths is NARROW]
        for text in texts:
            widest = constraints.key_length or text.moving.count // _FEWEST_ROWS
            spaces += text.orders(range(widths.start, min(widths.stop, widest + 1)), _READ, _HEAT)
        for space, key in best_keys(spaces, constraints.without_cribs(), budget)[:1]:
            if space.word_saving(key) - space.cost_of(key) > _LIKELY * space.length:
                return next(text.moving for text in texts if text.reader is space.reader), space.steps(key)
    return None


def _by_repeats(moving: Moving, constraints: Constraints, period: int = 1) -> Transposed:
    text = folded(moving.text)
    code_of = {character: code for code, (character, _) in enumerate(Counter(text[:COMPARED]).most_common(_CODES))}
    codes = text.translate({ord(each): code_of.get(each, _CODES - 1) for each in set(text)}).encode()
    language = min(constraints.languages, key=constraints.languages.__getitem__)
    return Transposed(moving, RepeatsReader(language, codes[:COMPARED], len(code_of), period), codes, constraints)


def around_a_repeating_key(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    """Under the right order, the letters a period apart are as uneven as writing.

    That cannot tell apart the columns that share their shifts, so the order is found again once the shifts are off.
    """
    ways = movings(layer) if may_be_chained(layer, constraints, _FEWEST_LETTERS) else []
    inner = constraints.once_named_is_found.without_cribs()
    orders: dict[KeySpace, tuple[Moving, int]] = {}
    for moving in (way for way in ways if way.text.isalpha() and Vigenere.name in inner.ciphers):
        for period in range(2, min(moving.count // _FEWEST_ROWS, _LONGEST_PERIOD) + 1):
            spaces = _by_repeats(moving, constraints, period).orders(NARROW, _READ, _HEAT)
            orders |= dict.fromkeys(spaces, (moving, period))
    trials = key_trials(orders, budget, budget.allowance)
    for leader in trials[:_ORDERS_TRIED]:
        (moving, period), steps = orders[leader.space], leader.space.steps(leader.best)
        one_period = inner.with_key_length(period)
        with suppress(UnshiftError):
            for trial in _shifts_by_frequency(layer.after(steps), one_period, budget)[:1]:
                unshifted = steps[0].encrypt(decrypted([*steps, *trial.space.steps(trial.best)], moving.message))
                again = _orders_like(steps[0], moving.holding(unshifted), trial.space.reader.language, constraints)
                for order in islice(solve(again, layer, inner, budget), 2):
                    shifts = vigenere_keys.spaces(layer.after(order.steps), one_period)
                    for found in islice(solve(shifts, layer, one_period, budget), 1):
                        cost = order.cost + found.cost
                        yield Proposal((*order.steps, *found.steps), found.language, cost, found.keywords)


def under_a_repeating_key(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    if may_be_chained(layer, constraints, _FEWEST_LETTERS):
        for trial in _shifts_by_frequency(layer, constraints.once_named_is_found.without_cribs(), budget)[:1]:
            if trial.saving > _LIKELY * trial.space.length:
                found = next(trial.space.proposals(trial.best))
                yield Proposal(found.steps, None, found.cost - trial.space.reader.cost, found.keywords)


def _shifts_by_frequency(layer: Layer, constraints: Constraints, budget: Budget) -> list[Trial]:
    """Each column's frequencies give its shift, whatever the order of the letters beneath."""
    spaces = [
        space for space in vigenere_keys.spaces(layer, constraints) if 1 < space.tableau.period <= _LONGEST_PERIOD
    ]
    for space in spaces:
        space.reader = RoughReader(space.reader, 1)
    return key_trials(spaces, budget, 0)
