"""The one loop: the most promising solver looks at the most promising layer, until the text is explained."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from math import inf, log

from unshift.catalog import CATALOG
from unshift.ciphers.base import decrypted
from unshift.cracking.agenda import BRIEF, LONG_TEXT, QUICK, Agenda, Job, Task, judging_work
from unshift.cracking.ranking import Ranking
from unshift.cracking.readings import Reading
from unshift.errors import MESSAGE_LIMIT, UnshiftError
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Cut, Layer, Noise, Proposal
from unshift.search.workers import Workers
from unshift.utf8 import Message

MOST_STEPS = 64  # That lead to a layer.
_MOST_LAYERS = 500
# The highest rank of a task that is worth doing: while nothing explains the text, and once a reading does.
_REACH, _REACH_ONCE_EXPLAINED = 13.5, 10.0
_REACH_IF_READABLE, _MENDING_REACH = 7.5, 7.0
_NEARLY_AS_CHEAP, _TOO_DEAR_TO_MEND = 12.0, 25.0
_CONVINCING = 12.0
_MOST_MENDING = 100_000  # Tasks that fail to better a good reading, times its length.
_NEAR_MISS = 10.0  # Nats ahead of noise. A key that gets so far may be right, but in another language.
_BYTES_A_MILLISECOND = 30_000  # Of revealing a layer.


def search(message: Message, constraints: Constraints, workers: Workers, is_thorough: bool = True) -> Ranking:
    return _Search(constraints, workers, is_thorough).run(message)


class _Search:
    def __init__(self, constraints: Constraints, workers: Workers, is_thorough: bool) -> None:
        self._is_thorough = is_thorough
        self._constraints = constraints
        self._budget = Budget(workers, constraints.effort)
        self._agenda = Agenda()
        self._ranking = Ranking(constraints)
        self._seen: set[tuple[str, int, str, str]] = set()
        self._followed: set[str] = set()
        self._mendings: Counter[str] = Counter()

    def run(self, message: Message) -> Ranking:
        self._add(Layer(message))
        while not self._budget.is_spent and (task := self._next_task()):
            found = self._do(task)
            if (
                found
                and found is self._ranking.best
                and not task.job.method.exhaustive
                and (self._ranking.is_explained() or self._ranking.lead() >= _NEAR_MISS)
            ):
                found = self._in_other_languages(found, task)
            # Letters that came from symbols are all that key's work, so none is left for another.
            if found and found.own_steps and not task.job.method.reads_symbols and found.is_flawed:
                self._follow_up(found)
        return self._ranking

    def _next_task(self) -> Task | None:
        ranking, best = self._ranking, self._ranking.best
        self._agenda.drop(ranking.is_hopeless)
        if best is None or not (ranking.is_explained() or best.changes_only_a_scrap) or best.has_unexplained_part:
            # The further the best reading is ahead of noise, the less a long shot is worth.
            reach = max(_REACH - max(ranking.lead(), 0) / 2, _REACH_ONCE_EXPLAINED)
            if best and not best.own_steps and ranking.is_ahead() and not best.has_unexplained_part:
                reach = _REACH_IF_READABLE  # Such as JSON or a table, which is no prose and needs no key.
            return self._agenda.take(reach + 2 * log(self._budget.effort) if self._is_thorough else _MENDING_REACH)
        is_suspect = best.is_flawed or best.has_marks_for_spaces
        if best.own_steps and best.layer.scope == "all" and not is_suspect:
            return None
        # The reading is good, but a near relative of it may be better.
        return self._mending_task(best, is_suspect) or self._agenda.take(
            inf, lambda job, layer: _is_same_but_for_scope(job, layer, best)
        )

    def _mending_task(self, best: Reading, is_suspect: bool) -> Task | None:
        self._mendings[best.plaintext] += 1
        if self._mendings[best.plaintext] * len(best.plaintext) > _MOST_MENDING * self._budget.effort:
            return None
        return self._agenda.take(_MENDING_REACH, lambda job, layer: self._may_mend(job, layer, best, is_suspect))

    def _may_mend(self, job: Job, layer: Layer, best: Reading, is_suspect: bool) -> bool:
        if job.work > BRIEF or layer.noise > best.layer.noise + _TOO_DEAR_TO_MEND:
            return False
        if len(best.plaintext) >= LONG_TEXT and not _may_mend_a_long_text(job, layer, best):
            return False
        # The named cipher reads nearly all of the text, so only another key of it is worth trying on a piece.
        named = self._constraints.cipher
        if layer.scope != "all" and named in best.job.ciphers and named not in job.ciphers:
            return False
        # A text that reads as it stands may still be in a code, since some codes are made of words.
        return is_suspect or (not best.own_steps and (job.method.module == "codes.finding" or not job.ciphers))

    def _do(self, task: Task) -> Reading | None:
        """Does a task, and returns the best reading that it gave."""
        job, budget = task.job, self._budget
        if job.method.effort > QUICK:
            budget.workers.announce(CATALOG[job.ciphers[0]].title)
        least = budget.spent + min(job.work, BRIEF)
        found = self._hear(task.layer, task.propose(budget), job)
        budget.spent = max(budget.spent, least) + (judging_work(task.layer.text) if found else 0.0)
        return found

    def _hear(self, layer: Layer, proposals: Iterable[Proposal], job: Job) -> Reading | None:
        readings = []
        for proposal in proposals:
            if proposal.language:
                readings.append(self._ranking.offer(layer, proposal.steps, proposal.language, proposal.cost, job))
            elif isinstance(proposal, Noise):
                self._ranking.other_noise.append(layer.cost + layer.aside + proposal.cost)
            elif isinstance(proposal, Cut):
                self._add(layer.cut(proposal))
            elif len(layer.steps) + len(proposal.steps) <= MOST_STEPS and not self._budget.is_spent:
                self._budget.spent += layer.message.size / _BYTES_A_MILLISECOND
                with suppress(UnshiftError):
                    self._add(layer.after(proposal.steps, proposal.cost))
        return min(filter(None, readings), key=lambda reading: reading.total, default=None)

    def _add(self, layer: Layer) -> bool:
        """Whether the layer is new, and there is room for it."""
        constraints = self._constraints
        is_found = constraints.is_named and any(step.name == constraints.cipher for step in layer.steps)
        mark = (layer.sample, layer.message.size, layer.scope, "named" * is_found)
        if mark in self._seen or len(self._seen) >= _MOST_LAYERS or not layer.focus:
            return False
        self._seen.add(mark)
        self._ranking.add(layer)
        self._agenda.add(layer, constraints.once_named_is_found if is_found else constraints)
        return True

    def _in_other_languages(self, found: Reading, task: Task) -> Reading | None:
        """A key can be found, or nearly, through a language that is only akin to the text's."""
        layer, job = found.layer, task.job
        costs = job.languages(layer, self._constraints)
        key_cost = found.key_cost - layer.cost - costs.get(found.language, 0.0)
        self._hear(layer, (Proposal(found.proposed, each, key_cost + cost) for each, cost in costs.items()), job)
        best = self._ranking.best
        if best and best.language not in task.constraints.languages:
            own = {best.language: self._constraints.languages[best.language]}
            self._do(Task(job, layer, task.constraints.in_languages(own)))
        return self._ranking.best

    def _try_within(self, part: Layer, found: Reading) -> None:
        if self._add(part):
            same = Proposal(found.proposed, found.language, found.key_cost - found.layer.cost)
            if (narrower := self._hear(part, [same], found.job)) and narrower.is_flawed:
                self._follow_up(narrower)

    def _follow_up(self, found: Reading) -> None:
        """A key that reads only some of a text shows where to cut it, and what is left for another key."""
        layer, language, best = found.layer, found.language, self._ranking.best
        is_promising = best and found.total - layer.unread <= best.total and found.may_read_in_part
        # In a language that we lack, any cut leaves something cheaper than the best reading, but not than noise.
        if layer.has_ranges and found.total - layer.unread > self._ranking.cheapest_noise():
            return
        # If the sample is not the opening, a part's sample would be another, and the two could not be compared.
        if not (is_promising and self._constraints.allows_parts and layer.sample == layer.opening):
            return
        if found.plaintext in self._followed:
            return
        self._followed.add(found.plaintext)
        from unshift.reading import parts

        with suppress(UnshiftError):
            if (layer.has_ranges or layer.scope == "all") and all(step.in_place for step in found.own_steps):
                plaintext = decrypted(found.own_steps, layer.opening)
                if len(plaintext) == len(layer.opening):
                    for cut in parts.where_it_reads(layer, plaintext, language):
                        self._try_within(layer.cut(cut), found)
            # Some shift makes a word of any few letters. That is not the named cipher, and frees the rest for no other.
            if self._constraints.is_named and layer.has_ranges and found.saving < _CONVINCING:
                return
            if layer.message.size <= MESSAGE_LIMIT and len(found.steps) < MOST_STEPS:
                self._budget.spent += layer.message.size / _BYTES_A_MILLISECOND
                rest = layer.after(found.proposed, found.key_cost - layer.cost - self._constraints.languages[language])
                rest.is_remainder = True
                self._hear(rest, parts.still_unread(rest, language), found.job)


def _may_mend_a_long_text(job: Job, layer: Layer, best: Reading) -> bool:
    """Any page of prose has an odd stretch. That is a reason to look at the stretch, but not to rearrange the page."""
    if 2 * len(layer.focus) < len(best.plaintext):
        return True
    keeps_order = job.method.reads_symbols or all(CATALOG[name].kind.in_place for name in job.ciphers)
    return keeps_order and layer.message is best.layer.message and layer.scope in ("all", best.layer.scope)


def _is_same_but_for_scope(job: Job, layer: Layer, best: Reading) -> bool:
    """A key that was found in one part is always tried on the parts like it, and on the whole if the rest is odd."""
    if not best.own_steps or layer.message is not best.layer.message:
        return False
    is_near = layer.noise < best.layer.noise + _NEARLY_AS_CHEAP or (layer.scope == "all" and best.is_flawed)
    return job.method is best.job.method and job.turn == best.job.turn and is_near
