"""Proposes the wide keys of a columnar transposition or a block permutation."""

from __future__ import annotations

from collections.abc import Iterator
from functools import partial
from math import inf

from unshift.codes.wrappers import Reverse
from unshift.families.transpositions.ciphers import Columnar, Permutation
from unshift.languages import Language
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.solvers import frequencies
from unshift.solvers.moving import Find, Moving
from unshift.solvers.orders import NARROW, READ, best_finds, restart, trials_of
from unshift.solvers.unmoving import proposals

_LOOK = 35  # Moves for each pair of columns, in a first look at every width. It is enough for most permutations.
_ROUNDS = ((5, 1, 100), (11, 1, 70), (3, 2, 120))  # The leading trials that go on, their restarts, and their moves.
_RECURRENCES = 3


def doubt(layer: Layer, constraints: Constraints) -> float:
    return inf if (constraints.key_length or inf) <= NARROW else frequencies.doubt(layer, constraints)


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    for proposal in proposals(layer, constraints, partial(_search, constraints, budget)):
        yield proposal
        cipher = proposal.steps[0]
        if isinstance(cipher, Permutation) and cipher.scope == "all" and Reverse.name in constraints.ciphers:
            # If the message was reversed as well, each block still reads, but the last one comes first.
            mirror = Permutation([len(cipher.ranks) + 1 - rank for rank in cipher.ranks], moves=cipher.moves)
            cost = proposal.cost + constraints.ciphers[Reverse.name]
            yield Proposal((Reverse(moves=cipher.moves), mirror), proposal.language, cost)


def _search(constraints: Constraints, budget: Budget, moving: Moving, language: Language) -> Iterator[list[Find]]:
    judge = moving.reading(language, constraints.cribs)
    trials = [trial for trial in trials_of(moving, judge, constraints, READ) if trial.width > NARROW]
    restart(trials, budget.effort, _LOOK, budget)
    yield best_finds(trials)
    for kept, times, moves in _ROUNDS:
        ranked = sorted(trials, key=lambda trial: trial.total)
        leaders = [trial for trial in ranked if trial.kind is Columnar or trial in ranked[:2]][:kept]
        # A width that was given has all the work to itself.
        times *= budget.effort * (2 if constraints.key_length else 1)
        restart([trial for trial in leaders if trial.recurrences < _RECURRENCES], times, moves, budget)
        yield best_finds(trials)
