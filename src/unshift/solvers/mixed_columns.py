"""Proposes keys for a transposition around a cryptogram.

The right order makes pairs and triples of letters repeat, whatever they stand for. So the order is found first,
then the alphabet, and then the order again, now that the language can judge it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from random import Random

from unshift.alphabets import folded
from unshift.analysis.coincidence import unevenness
from unshift.ciphers.base import decrypted
from unshift.errors import UnshiftError
from unshift.families.transpositions.ciphers import Columnar, Permutation, RailFence, Transposition
from unshift.languages import LANGUAGES, Language
from unshift.languages.costs import text_cost
from unshift.languages.model import UNIT
from unshift.native.judging import Repeats
from unshift.native.reordering import Grid
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.solvers import cryptogram
from unshift.solvers.frequencies import fit, is_open_to_moves
from unshift.solvers.moving import Find, Moving, movings
from unshift.solvers.orders import COMPARED, NARROW, Trial, restart, trials_of
from unshift.solvers.railfence import fences
from unshift.utf8 import to_text

_FEWEST_LETTERS = 100  # In fewer, wrong orders have as many repeats as the right one.
_CODES = 40  # The rarest characters share the last one.
_READ = 800
_ROWS = 20  # The fewest in which neighbouring columns can be told.
_LOOK, _THOROUGH = 25, 60  # Moves for each pair of columns.
_KEY_WEIGHT = 1.2  # A search finds about this many nats of repeats by chance, for each nat of its key.
_SURE, _LIKELY = 0.1, 0.02  # Nats of repeats for each character, beyond chance.
_ORDERS_TRIED, _ALPHABETS_TRIED = 3, 2
_PLAINLY_READS = 0.6


class _Shuffle:
    """The characters that may have moved, and how much more they repeat in one order than in any."""

    def __init__(self, moving: Moving) -> None:
        self.moving = moving
        text = folded(moving.text)
        codes = {character: code for code, (character, _) in enumerate(Counter(text[:COMPARED]).most_common(_CODES))}
        coded = text.translate({ord(character): codes.get(character, _CODES - 1) for character in set(text)}).encode()
        self.read = min(len(coded), COMPARED)
        self.judge = Repeats(coded, len(codes), self.read)
        sample, generator = list(coded[: self.read]), Random(0)
        by_chance = []
        for _ in range(4):
            sample.sort(key=lambda _: generator.random())
            by_chance.append(_in_order(Repeats(bytes(sample), len(codes), self.read), self.read))
        # An order must beat both chance and the one that the text already has.
        self.usual = min(sum(by_chance) / len(by_chance), _in_order(self.judge, self.read))

    def gain(self, find: Find) -> float:
        _, cost, total = find
        return (self.usual - (total - cost) - _KEY_WEIGHT * cost) / self.read

    def stages(self, constraints: Constraints, budget: Budget) -> Iterator[list[Find]]:
        moving, is_given = self.moving, bool(constraints.key_length)
        trials = [
            t for t in trials_of(moving, self.judge, constraints, _READ) if is_given or t.width * _ROWS <= moving.count
        ]
        finds = fences(moving, self.judge, constraints, self.read) if RailFence.name in constraints.ciphers else []
        narrow = [trial for trial in trials if trial.width <= NARROW]
        for group, times in ((narrow, 2), ([trial for trial in trials if trial.width > NARROW], 1)):
            restart(group, times * budget.effort, _LOOK, budget)
            leaders = sorted(group, key=lambda trial: trial.total)[:2]
            restart(leaders, 3 * budget.effort, _THOROUGH, budget)
            finds += [find for trial in leaders for find in trial.finds(4.0, 1)[:_ORDERS_TRIED]]
            yield finds


def doubt(layer: Layer, constraints: Constraints) -> float:
    is_renamed = layer.steps and layer.steps[-1].in_place and not layer.is_cut
    if is_renamed or layer.layout.is_data or sum(layer.layout.letters.values()) < _FEWEST_LETTERS:
        return inf
    if not is_open_to_moves(layer, constraints):
        return inf
    scripts = layer.layout.letters
    fits_as_it_stands = max(fit(layer.focus, each) for each in LANGUAGES.values() if each.script in scripts)
    return max(-unevenness(layer.focus), 0.0) + max(fits_as_it_stands, 0.0)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    for moving, (order, _, _) in _likely_orders(layer, constraints, budget):
        best = -inf
        with suppress(UnshiftError):
            for alphabet, language in _best_alphabets(layer.after((order,)), constraints.once_named_is_found, budget):
                renamed = Moving(decrypted(alphabet.steps, moving.message), moving.moves, moving.cost)
                finds = _orders_like(order, renamed, language, constraints, budget)
                for verdict in renamed.judged(finds, language, constraints.cribs)[:2]:
                    best = max(best, verdict.saving)
                    yield Proposal((verdict.cipher, *alphabet.steps), language, verdict.cost + alphabet.cost)
        if best >= _PLAINLY_READS:
            break


def _best_alphabets(layer: Layer, constraints: Constraints, budget: Budget) -> list[tuple[Proposal, Language]]:
    found = [(each, each.language) for each in cryptogram.propose(layer, constraints, budget) if each.language]
    found.sort(key=lambda entry: entry[0].cost + text_cost(decrypted(entry[0].steps, layer.focus), entry[1]))
    return found[:_ALPHABETS_TRIED]


def _orders_like(
    order: Transposition, moving: Moving, language: Language, constraints: Constraints, budget: Budget
) -> list[Find]:
    """Repeats cannot tell where the rows begin, so the keys of the same width are searched again."""
    judge = moving.reading(language, constraints.cribs)
    if not isinstance(order, Columnar | Permutation):
        return fences(moving, judge, constraints, _READ)
    trial = Trial(moving, judge, type(order), len(order.ranks), _READ // 2, constraints.ciphers[order.name])
    trial.include(order)
    restart([trial], 2, _THOROUGH, budget)
    return trial.finds(8.0, 4)


def _likely_orders(layer: Layer, constraints: Constraints, budget: Budget) -> list[tuple[Moving, Find]]:
    shuffles = [_Shuffle(moving) for moving in movings(to_text(layer.data))]
    ranked: list[tuple[float, Moving, Find]] = []
    for stage in zip(*(shuffle.stages(constraints, budget) for shuffle in shuffles), strict=True):
        ranked = [
            (each.gain(find), each.moving, find) for each, finds in zip(shuffles, stage, strict=True) for find in finds
        ]
        ranked.sort(key=lambda entry: -entry[0])
        if ranked and ranked[0][0] > _SURE:
            break
    return [(moving, find) for gain, moving, find in ranked[:_ORDERS_TRIED] if gain > _LIKELY]


def _in_order(judge: Repeats, read: int) -> float:
    return Grid(judge, 1, True, read).cost(range(1)) / UNIT
