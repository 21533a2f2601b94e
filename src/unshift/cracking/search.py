"""The one loop: the most promising solver looks at the most promising layer, until the text is explained."""

from collections.abc import Iterable
from contextlib import suppress

from unshift.catalog import CATALOG
from unshift.ciphers.base import decrypted
from unshift.cracking.agenda import BRIEF, QUICK, Agenda, Job, Task, judging_work
from unshift.cracking.ranking import Ranking
from unshift.cracking.readings import Reading
from unshift.cracking.steering import NEARLY_AS_CHEAP, Steering
from unshift.errors import UnshiftError
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Cut, Layer, Noise, Proposal
from unshift.search.workers import Standing, Workers
from unshift.utf8 import Message

MOST_STEPS = 64  # That lead to a layer.
_MOST_LAYERS = 500
_NEAR_MISS = 10.0  # Nats ahead of noise. A key that gets so far may be right, but in another language.
_BYTES_A_MILLISECOND = 30_000  # Of revealing a layer.


def search(message: Message, constraints: Constraints, workers: Workers, is_thorough: bool = True) -> Ranking:
    return _Search(constraints, workers, is_thorough).run(message)


class _Search:
    def __init__(self, constraints: Constraints, workers: Workers, is_thorough: bool) -> None:
        self._constraints = constraints
        self._budget = Budget(workers, constraints.effort)
        self._agenda = Agenda()
        self._ranking = Ranking(constraints)
        self._steering = Steering(constraints, self._agenda, self._ranking, is_thorough)
        self._seen: set[tuple[str, int, str, str]] = set()
        self._cut_plaintexts: set[str] = set()

    def run(self, message: Message) -> Ranking:
        ranking = self._ranking
        self._budget.workers.follow(self._standing)
        self._add(Layer(message))
        while not self._budget.is_spent and (task := self._steering.next_task()):
            found = self._do(task)
            is_searched = found and found is ranking.best and not task.job.method.exhaustive
            if found and is_searched and (ranking.is_explained() or ranking.lead() >= _NEAR_MISS):
                found = self._in_other_languages(found, task)
            # Letters that came from symbols are all that key's work, so none is left for another.
            if found and found.own_steps and not task.job.method.reads_symbols and not self._steering.is_final(found):
                self._cut_where_it_reads(found)
        return ranking

    def _standing(self) -> Standing:
        best = self._ranking.best
        return self._budget.share_spent, best.steps if best else (), best.plaintext if best else ""

    def _do(self, task: Task) -> Reading | None:
        """Does a task, and returns the best reading that it gave."""
        job, budget = task.job, self._budget
        if job.method.usual_ms > QUICK:
            budget.workers.announce(CATALOG[job.ciphers[0]].title)
        least = budget.spent + min(job.work, BRIEF)
        found = self._consider(task.layer, task.propose(budget), job)
        budget.spent = max(budget.spent, least) + (judging_work(task.layer.text) if found else 0.0)
        return found

    def _consider(self, layer: Layer, proposals: Iterable[Proposal], job: Job) -> Reading | None:
        """Judges the readings among the proposals, and adds the layers."""
        readings = []
        for proposal in proposals:
            if proposal.keywords and proposal.steps:
                self._ranking.keywords.setdefault(proposal.steps[0].within("all"), proposal.keywords)
            if proposal.language:
                readings.append(self._ranking.offer(layer, proposal.steps, proposal.language, proposal.cost, job))
            elif isinstance(proposal, Noise):
                self._ranking.other_noise.append(layer.cost + layer.outside_cost + proposal.cost)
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
        self._consider(layer, (Proposal(found.proposed, each, key_cost + cost) for each, cost in costs.items()), job)
        best = self._ranking.best
        if best and best.language not in task.constraints.languages:
            own = {best.language: self._constraints.languages[best.language]}
            self._do(Task(job, layer, task.constraints.in_languages(own)))
        return self._ranking.best

    def _cut_where_it_reads(self, found: Reading, is_narrowing: bool = False) -> None:
        """A key that reads only some of a text shows where to cut it, and what is left for another key."""
        layer, language, best = found.layer, found.language, self._ranking.best
        at_best = found.total - layer.unread  # If the rest turns out to be no dearer than noise.
        # A search bends its key to make a few words anywhere, so it must have done better than that.
        is_promising = best and at_best <= best.total and (found.job.method.exhaustive or found.cost < layer.noise)
        # In a language that we lack, any cut leaves something cheaper than the best reading, but not than noise.
        if not is_promising or (layer.has_ranges and at_best > self._ranking.cheapest_noise()):
            return
        is_the_same_key = best and found is not best and found.proposed == best.proposed
        if not layer.is_whole or found.plaintext in self._cut_plaintexts or (is_the_same_key and not is_narrowing):
            return
        self._cut_plaintexts.add(found.plaintext)
        from unshift.reading import parts

        same_key = Proposal(found.proposed, language, found.key_cost - layer.cost)
        is_in_place = all(step.in_place for step in found.own_steps)
        reads_somewhere = _pays_for_its_key(found, layer)
        with suppress(UnshiftError):
            if (layer.has_ranges or layer.scope == "all") and (found.spoils_an_end or is_in_place):
                plaintext = decrypted(found.own_steps, layer.opening)
                is_aligned = len(plaintext) == len(layer.opening)
                for cut in parts.where_it_reads(layer, plaintext, language, self._constraints) if is_aligned else ():
                    narrower = self._consider(part := layer.cut(cut), [same_key], found.job)
                    if narrower and _pays_for_its_key(narrower, layer):
                        reads_somewhere = True
                        if self._add(part) and not self._steering.is_final(narrower):
                            self._cut_where_it_reads(narrower, is_narrowing=True)
            # Some shift makes a word of any few letters. That is not the named cipher, and frees the rest for no other.
            if self._constraints.is_named and layer.has_ranges and found.saving < NEARLY_AS_CHEAP:
                return
            if reads_somewhere and len(found.steps) < MOST_STEPS:
                rest = layer.after(found.proposed, same_key.cost - self._constraints.languages[language])
                rest.is_remainder = True
                self._consider(rest, parts.still_unread(rest, self._constraints), found.job)


def _pays_for_its_key(reading: Reading, layer: Layer) -> bool:
    return reading.saving > reading.key_cost - layer.cost
