"""Runs a transposition's search in each likely language, under each value of `--moves`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import log

from unshift import priors
from unshift.ciphers.scopes import scope_of
from unshift.languages import Language
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal
from unshift.solvers.frequencies import LONG_MESSAGE, fitting
from unshift.solvers.moving import Find, Moving, Verdict, movings
from unshift.utf8 import to_text

# Yields what it has found after each of its stages, the cheapest stage first.
Search = Callable[[Moving, Language], Iterator[list[Find]]]

_PLAINLY_READS = 0.7  # Nats saved for each character. The best wrong keys save next to none.
_FINALISTS = 2  # Attempts that go on after the first stage.


class _Attempt:
    def __init__(self, moving: Moving, language: Language, search: Search) -> None:
        self.moving = moving
        self.language = language
        self.stages = search(moving, language)
        self.finds: list[Find] = []
        self.verdicts: list[Verdict] = []

    @property
    def saving(self) -> float:
        return self.verdicts[0].saving if self.verdicts else float("-inf")

    def advance(self, constraints: Constraints) -> bool:
        """Does the next stage, if there is one."""
        if (finds := next(self.stages, None)) is not None:
            self.finds = list({find[0]: find for find in self.finds + finds}.values())
            self.verdicts = self.moving.judged(self.finds, self.language, constraints.cribs)
        return finds is not None


def proposals(layer: Layer, constraints: Constraints, search: Search) -> Iterator[Proposal]:
    costs, message = dict(languages_of(layer, constraints)), to_text(layer.data)
    trimmed = _without_blank_ending(message) if layer.scope == "all" else []
    ways = [*movings(message), *trimmed]
    going = attempts = [_Attempt(way, language, search) for language in fitting(layer.focus, costs) for way in ways]
    while going and not any(_is_solved(attempt) for attempt in attempts):
        going = [attempt for attempt in going if attempt.advance(constraints)]
        going = sorted(going, key=lambda attempt: -attempt.saving)[: _FINALISTS * constraints.effort]
    chosen = [(verdict, attempt) for attempt in attempts for verdict in _worth_ranking(attempt, constraints)]
    if layer.message.size > LONG_MESSAGE:
        chosen = sorted(chosen, key=lambda entry: -entry[0].saving)[:1]
    for verdict, attempt in chosen:
        scope = scope_of([(0, len(attempt.moving.message))]) if attempt.moving in trimmed else "all"
        yield Proposal((verdict.cipher.within(scope),), attempt.language, costs[attempt.language] + verdict.cost)


def _worth_ranking(attempt: _Attempt, constraints: Constraints) -> list[Verdict]:
    if attempt.moving.is_short:
        return attempt.verdicts[: constraints.top + 3]
    return [verdict for verdict in attempt.verdicts[:3] if verdict.saving > 0 or constraints.is_named]


def _without_blank_ending(message: str) -> list[Moving]:
    """An editor may have added white space, which no key then moved."""
    body = message.removesuffix("\n").removesuffix("\r")
    shorter = sorted({body.rstrip("\r\n"), body.rstrip()} - {body})
    ways = (way for text in shorter for way in movings(text) if way.moves == "all")
    return [Moving(way.message, way.moves, way.cost - log(priors.BLANK_ENDING)) for way in ways]


def _is_solved(attempt: _Attempt) -> bool:
    return attempt.saving >= _PLAINLY_READS and attempt.verdicts[0].has_cribs
