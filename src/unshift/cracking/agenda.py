"""Which solver is to look at which layer next."""

from collections.abc import Callable
from functools import lru_cache
from importlib import import_module
from math import exp, inf, log
from types import ModuleType

from unshift import priors
from unshift.catalog import AS_IT_STANDS, CATALOG, PARTS, Method
from unshift.languages import Language
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer

BRIEF = 5  # The most work of a job that is done even to mend a good reading.
QUICK = 10  # The most effort of a solver that takes all the languages at once.
LONG_TEXT, _JUDGED_A_MILLISECOND = 1000, 200  # Characters.
_OTHER_LANGUAGES = 12  # Times the work of the likeliest one.
_LATER_TURNS = {"others": 1.0, "without breaks": 4.5}  # Nats against each.
_FEWEST_LETTERS_REGROUPED = 40
_SHORTEST_SEARCHED_PART = 20  # Characters. A large key makes words of any shorter name.
_GAP_SCALE = 4.0
_SAMPLING_ERROR = 0.02  # Of the cost of what a sample leaves out, which is only an estimate.
_DELAY_A_STEP, _LONGEST_BRIEF_DELAY = 5.0, 4.0


def judging_work(text: str) -> float:
    """What the ranking adds to a task's work. A solver's effort already covers it on a short text."""
    return len(text) / _JUDGED_A_MILLISECOND if len(text) >= LONG_TEXT else 0.0


class Job:
    """A solver's turn at any layer. The lower its `rank`, the sooner: it is the log of its work over its chance.

    A slow solver has three turns: in the likeliest language, which often spares the rest; in the others; and in the
    likeliest again, ignoring the word breaks.
    """

    def __init__(self, method: Method, ciphers: list[str], rank: float, turn: str = "all") -> None:
        self.method = method
        self.ciphers = ciphers
        self.turn = turn
        self.work = method.effort * (_OTHER_LANGUAGES if turn == "others" else 1)
        self.rank = rank + log(self.work) + _LATER_TURNS.get(turn, 0.0)

    @property
    def solver(self) -> ModuleType:
        return _solver(self.method.module)

    def rank_on(self, layer: Layer) -> float:
        """Judging a long text is slow whoever proposed the key, so a quick solver loses some of its lead there."""
        if not (judging := judging_work(layer.focus)):
            return self.rank
        return self.rank + log((self.work + judging) / (1 + judging) / self.work)

    def may_follow_a_key(self, layer: Layer) -> bool:
        """Two steps that replace letters where they stand are found as one, or not at all.

        And a key that reads part of a text leaves only codes in the rest: another key would have had it to itself.
        """
        rows = [CATALOG[name] for name in self.ciphers]
        return all(row.is_wrapper for row in rows) or not (layer.is_remainder or all(row.kind.in_place for row in rows))

    def languages(self, layer: Layer, constraints: Constraints) -> dict[Language, float]:
        """Those that it could find in the layer, with their costs."""
        in_script = {} if self.method.reads_symbols else dict(languages_of(layer, constraints))
        return in_script or constraints.languages


class Task:
    def __init__(self, job: Job, layer: Layer, constraints: Constraints) -> None:
        self.job = job
        self.layer = layer
        self.constraints = constraints


class _Waiting:
    """Some of a layer's jobs, the next one last. A job's cheap test is put off until its turn: it imports a solver."""

    def __init__(self, layer: Layer, constraints: Constraints, jobs: tuple[Job, ...], longest_delay: float) -> None:
        self.layer = layer
        self.constraints = constraints
        self.jobs: list[tuple[float, Job, Task | None]] = [(job.rank_on(layer), job, None) for job in jobs]
        if len(layer.focus) >= LONG_TEXT:
            self.jobs.sort(key=lambda entry: -entry[0])
        self.longest_delay = longest_delay

    def tested(self, index: int) -> None:
        """Puts a job back in its place, by what its cheap test says."""
        rank, job, _ = self.jobs.pop(index)
        if (task := self._task(job)) and (doubt := job.solver.doubt(task.layer, task.constraints)) < inf:
            self.jobs.append((rank + doubt, job, task))
            if doubt or index < len(self.jobs) - 1:
                self.jobs.sort(key=lambda entry: -entry[0])

    def _task(self, job: Job) -> Task | None:
        layer, constraints = self.layer, self.constraints
        if layer.steps and layer.was_replaced and not job.may_follow_a_key(layer):
            return None
        is_scrap = layer.is_cut and layer.has_ranges and len(layer.focus) < _SHORTEST_SEARCHED_PART
        if is_scrap and not job.method.exhaustive and not constraints.is_named:
            return None
        if job.turn == "all":
            return Task(job, layer, constraints)
        costs = job.languages(layer, constraints)
        likeliest: Language = min(costs, key=costs.__getitem__)
        languages = {
            each: constraints.languages[each] for each in costs if (each is likeliest) != (job.turn == "others")
        }
        if job.turn == "without breaks":
            if not layer.spaced or sum(layer.layout.words) < _FEWEST_LETTERS_REGROUPED:
                return None
            layer = layer.without_breaks()
        return Task(job, layer, constraints.in_languages(languages)) if languages else None


class Agenda:
    def __init__(self) -> None:
        self._waiting: list[_Waiting] = []

    def add(self, layer: Layer, constraints: Constraints) -> None:
        brief, blind, others = _jobs(tuple(constraints.ciphers.items()), constraints.allows_parts)
        # A brief job is worth doing on nearly any layer. And noise misleads the blind ones: a code makes any numbers
        # cheaper, which says nothing against their being symbols, and a transposed text is often cheaper backwards.
        delays = (_LONGEST_BRIEF_DELAY, _DELAY_A_STEP * (len(layer.steps) + layer.is_cut), inf)
        for jobs, longest_delay in zip((brief, blind, others), delays, strict=True):
            self._waiting += [_Waiting(layer, constraints, jobs, longest_delay)] * bool(jobs)

    def drop(self, is_hopeless: Callable[[Layer], bool]) -> None:
        self._waiting = [waiting for waiting in self._waiting if not is_hopeless(waiting.layer)]

    def take(self, reach: float, is_wanted: Callable[[Job, Layer], bool] | None = None) -> Task | None:
        """The most promising task, if its rank is within reach."""
        delays = self._delays()
        while True:
            best, chosen = reach, None
            for waiting, delay in zip(self._waiting, delays, strict=True):
                for index in range(len(waiting.jobs) - 1, -1, -1):
                    rank, job, _ = waiting.jobs[index]
                    if rank + delay >= best:
                        break
                    if is_wanted is None or is_wanted(job, waiting.layer):
                        best, chosen = rank + delay, (waiting, index)
            if chosen is None:
                return None
            waiting, index = chosen
            if waiting.jobs[index][2]:
                return waiting.jobs.pop(index)[2]
            waiting.tested(index)

    def _delays(self) -> list[float]:
        """A layer that is dearer than another, even as noise, is probably a wrong turning."""
        layers = [each.layer for each in self._waiting]
        if not layers or layers[0] is layers[-1]:
            return [0.0] * len(layers)
        # A remainder is cheap because a key has read some of it, which says nothing against the other layers.
        least = min(layer.noise for layer in layers)
        least_unread = min(layer.noise for layer in layers if not layer.is_remainder)
        gaps = (_gap(layer, least if layer.is_remainder else least_unread) for layer in layers)
        return [min(_delay(gap), each.longest_delay) for gap, each in zip(gaps, self._waiting, strict=True)]


def _gap(layer: Layer, least: float) -> float:
    return max(layer.noise - _SAMPLING_ERROR * layer.unsampled - least, 0.0)


def _delay(gap: float) -> float:
    """Costs as noise are rough, so a large gap counts for less than it says."""
    return _GAP_SCALE * log(1 + gap / _GAP_SCALE)


@lru_cache(maxsize=64)
def _solver(module: str) -> ModuleType:
    return import_module(f"unshift.{module}")


@lru_cache(maxsize=16)
def _jobs(costs: tuple[tuple[str, float], ...], allows_parts: bool) -> list[tuple[Job, ...]]:
    """The jobs that these ciphers call for, the first one last: the brief ones, those blind to noise, and the rest."""
    methods: dict[str, tuple[Method, dict[str, float]]] = {}
    for name, cost in costs:
        for method in CATALOG[name].solvers:
            methods.setdefault(method.module, (method, {}))[1][name] = cost
    jobs = [Job(AS_IT_STANDS, [], -log(priors.READABLE_INSIDE) + 0.1)]
    jobs += [Job(PARTS, [], -log(priors.BRACES_ONLY))] * allows_parts
    for method, own in methods.values():
        turns = (
            ("all",) if method.effort <= QUICK or method.picks_language else ("likeliest", "others", "without breaks")
        )
        jobs += [Job(method, list(own), -log(sum(exp(-cost) for cost in own.values())), turn) for turn in turns]
    groups: list[list[Job]] = [[], [], []]
    for job in sorted(jobs, key=lambda job: job.rank):
        is_blind = job.method.reads_symbols or job.method.moves_letters
        groups[1 if is_blind else 0 if job.work <= BRIEF else 2].append(job)
    return [tuple(group[::-1]) for group in groups]
