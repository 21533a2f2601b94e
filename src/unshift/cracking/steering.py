"""What is still worth trying, given the best reading so far, and when to stop."""

from collections import Counter
from functools import partial
from math import inf, log

from unshift.catalog import PARTS
from unshift.cracking.agenda import BRIEF, Agenda, Job, Task
from unshift.cracking.ranking import Ranking
from unshift.cracking.readings import Reading
from unshift.languages.costs import is_a_place
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer

# The highest rank of a task that is worth doing. A rank is the log of the task's work over its chance.
_MAX_RANK = 13.8  # While nothing reads.
_MAX_RANK_PARTLY_READ = 10.8  # Once a reading is far ahead of noise.
_MAX_RANK_READ = 7.0  # Once a reading explains all of the text.
_MAX_RANK_DECRYPTED = 5.0  # Once that reading has a key.
_MOST_SECOND_LOOKS = 60  # Tasks that fail to better a good reading.
NEARLY_AS_CHEAP = 12.0  # Nats between two layers, as noise.
_CLEARLY_CHEAPER = 8.0
_NEARLY_ALL = 0.8
_A_WORD_OR_TWO = 12  # Characters.


class Steering:
    def __init__(self, constraints: Constraints, agenda: Agenda, ranking: Ranking, is_thorough: bool) -> None:
        self._constraints = constraints
        self._agenda = agenda
        self._ranking = ranking
        self._is_thorough = is_thorough
        self._second_looks: Counter[str] = Counter()

    def is_final(self, reading: Reading) -> bool:
        """Whether nothing in it calls for a cut."""
        if not self._constraints.allows_parts:
            return True
        spoils_something = reading.spoils_an_ornament or reading.spoils_an_end
        return not spoils_something and (reading.is_page or not reading.is_flawed)

    def next_task(self) -> Task | None:
        ranking, best = self._ranking, self._ranking.best
        if ranking.file:
            return None
        if best and not best.own_steps and ranking.is_ahead() and (task := self._hidden_message_task(best.layer)):
            return task
        if best and ranking.is_explained() and not ranking.leaves_a_part():
            is_final = self.is_final(best)
            if is_final and best.own_steps and len(ranking.layers) == 1 and not best.has_stray_marks:
                return None
            self._second_looks[best.plaintext] += 1
            if self._second_looks[best.plaintext] > _MOST_SECOND_LOOKS * self._constraints.effort:
                return None
            self._agenda.drop(ranking.is_hopeless)
            max_rank = _MAX_RANK_DECRYPTED if best.own_steps and not best.has_stray_marks else _MAX_RANK_READ
            return self._retrace(best) or self._agenda.take(max_rank, partial(self._may_mend, best, is_final))
        # The further the best reading is ahead of noise, the less a long shot is worth.
        max_rank = max(_MAX_RANK - max(ranking.lead(), 0) / 2, _MAX_RANK_PARTLY_READ)
        max_rank += 2 * log(self._constraints.effort)
        # Such as JSON, a table or a place, which is no prose and needs no key.
        is_readable = best and not best.own_steps and ranking.is_ahead() and not ranking.leaves_a_part()
        is_readable = is_readable or (best and is_a_place(best.plaintext))
        self._agenda.drop(ranking.is_hopeless)
        if best and best.own_steps and ranking.is_ahead() and (task := self._retrace(best)):
            return task
        if not self._is_thorough:
            return self._agenda.take(_MAX_RANK_READ, lambda job, layer: job.work <= BRIEF)
        return self._agenda.take(_MAX_RANK_READ if is_readable else max_rank)

    def _hidden_message_task(self, cover: Layer) -> Task | None:
        """A text that reads, and was brought to be cracked, may well hide another."""
        whole = self._ranking.layers[0]
        covers = [cover, whole] if cover.has_ranges and not whole.focus.isascii() else [cover]
        return self._agenda.take(inf, lambda job, layer: job.method.reads_covers, covers.__contains__)

    def _retrace(self, best: Reading) -> Task | None:
        """The solvers that led to a good reading get a turn at the other cuts, and at any layer that is cheaper."""
        names = [step.name for step in best.layer.steps]

        def is_on_the_way(layer: Layer) -> bool:
            is_cheaper = not layer.is_remainder and layer.noise < best.layer.noise - _CLEARLY_CHEAPER
            return is_cheaper or [step.name for step in layer.steps] == names[: len(layer.steps)]

        return self._agenda.take(inf, partial(_retraces, best), is_on_the_way)

    def _may_mend(self, best: Reading, is_final: bool, job: Job, layer: Layer) -> bool:
        """Whether a task might better a reading that is good already."""
        if is_final and best.has_stray_marks:
            return job.work <= BRIEF and layer is best.layer and (bool(job.ciphers) or " " not in layer.focus.strip())
        if is_final:  # A text that reads as it stands may still be in a code, since some codes are made of words.
            return job.finds_codes and not best.own_steps and job.work < BRIEF / 2
        # What a key has left unread is in a remainder, unless it is a code that lies under that key too.
        is_elsewhere = layer is not best.layer or not job.ciphers or job.method.moves_letters
        if best.own_steps and best.layer.scope == "all" and not layer.is_remainder and is_elsewhere:
            return job.method is PARTS and layer is best.layer and not {"{", "["}.isdisjoint(layer.focus)
        # The named cipher reads nearly all of the text, so only another key of it is worth trying on a piece.
        named = self._constraints.cipher
        return job.work <= BRIEF and (layer.scope == "all" or named in job.ciphers or named not in best.job.ciphers)


def _is_about_as_long(layer: Layer, decoded: Layer) -> bool:
    return decoded.message.size >= _NEARLY_ALL * layer.message.size


def _retraces(best: Reading, job: Job, layer: Layer) -> bool:
    if job.method is PARTS:
        return best.spoils_an_ornament or best.layer.has_ranges
    if len(layer.steps) < len(best.layer.steps):
        # A code that changes little may have been seen by chance, and the same key may read more without it.
        if job is best.job and best.own_steps and layer.scope == "all" and _is_about_as_long(layer, best.layer):
            return True
        return job.work <= BRIEF and best.layer.steps[len(layer.steps)].name in job.ciphers
    if job.method is not best.job.method or job.turn != best.job.turn:
        return False
    if job.depth != best.job.depth:  # A near miss calls for more of the same search.
        return layer is best.layer and not best.is_like_prose
    if best.reads_what_is_left_out(layer):
        return False
    is_nearly_all = len(layer.focus) - len(best.layer.focus) < _A_WORD_OR_TWO
    return (
        job.work <= BRIEF
        or layer.noise < best.layer.noise + NEARLY_AS_CHEAP
        or best.spoils_an_ornament
        or best.spoils_an_end
        or (layer.scope == "all" and (is_nearly_all or best.is_flawed))
    )
