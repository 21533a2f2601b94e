"""Which solver is to look at which layer next."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from importlib import import_module
from math import exp, inf, log, sqrt
from types import ModuleType

from unshift import priors
from unshift.alphabets import folded
from unshift.catalog import AS_IT_STANDS, CATALOG, PARTS, Method, Search
from unshift.languages import Language
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal

BRIEF = 5  # The most work of a job that is done even to mend a good reading, or without the classifier.
QUICK = 10  # The most effort of a solver that takes all the languages at once.
LONG_TEXT, _JUDGED_A_MILLISECOND = 1000, 200  # Characters.
_OTHER_LANGUAGES = 12  # Times the work of the likeliest one.
_OTHERS_ALLOWANCE = 2
_SHOWS_THROUGH = 150  # Characters for each nat against the other languages' turn.
_FAIR_CHANCE = 0.05
_LATER_TURNS = {"others": 1.0, "without breaks": 4.5}  # Nats against each.
_FOUND_AT_FIRST = 0.7  # Nats against a deep turn.
_FEWEST_LETTERS_REGROUPED = 40
_SHORTEST_SEARCHED_PART = 20  # Characters. A large key makes words of any shorter name.
_UNREAD_COVER = 1.5  # Nats. A cover that reads is looked under at once, and one that does not is rare in ASCII.
_GAP_SCALE, _CHEAPER_BY_LUCK = 4.0, 10.0
_CUT_BY_CHANCE = 3.0  # Nats of delay that a chance word at the end of a ciphertext can cause.
_SAMPLING_ERROR = 0.02  # Of the cost of what a sample leaves out, which is only an estimate.
_SURPRISE = 0.03  # The share of texts, such as cluttered ones, on which the classifier is no better than the priors.
_LATEST_QUICK_RANK = 12.5
# A slow job counts as (its work + 50) * 3, so that the simple explanations of a layer come first.
_START_UP, _SLOW = 50, 3
_DELAY_A_STEP, _LONGEST_BRIEF_DELAY = 5.0, 4.0


def judging_work(text: str) -> float:
    """What the ranking adds to a task's work. A solver's effort already covers it on a short text."""
    return len(text) / _JUDGED_A_MILLISECOND if len(text) >= LONG_TEXT else 0.0


class Job:
    """A solver's turn at any layer. The lower its `rank`, the sooner: it is the log of its work over its chance.

    A slow solver has three turns: in the likeliest language, which often spares the rest; in the others; and in the
    likeliest again, ignoring the word breaks. Most keys are found early, so a turn that may be long is taken briefly at
    first, and then with `depth` times the solver's most.
    """

    def __init__(
        self, method: Method, shares: dict[str, float], turn: str = "all", depth: int = 0, share: float = 0.0
    ) -> None:
        self.method = method
        self.ciphers = list(shares)
        self.finds_codes = all(CATALOG[name].is_wrapper for name in shares)
        self.ignores_noise = method.reads_symbols or method.moves_letters
        self.turn = turn
        self.depth = depth
        self.allowance = (depth * method.most_ms or method.first_ms) * (_OTHERS_ALLOWANCE if turn == "others" else 1)
        self.work = max(method.usual_ms * (_OTHER_LANGUAGES if turn == "others" else 1), self.allowance * bool(depth))
        # The prior of each of the classifier's classes that it looks for.
        self.priors = {method.chain: priors.CHAINED * sum(shares.values())} if method.chain else shares
        self.is_slow = self.work > BRIEF
        # Until the classifier has been asked, a slow job may be certain.
        self.weight = _SLOW * (self.work + _START_UP)
        self.rank = log(self.weight if self.is_slow else self.work / (share or sum(shares.values())))
        self.rank += _LATER_TURNS.get(turn, 0.0) + _FOUND_AT_FIRST * bool(depth)

    @property
    def solver(self) -> ModuleType:
        return _solver(self.method.module)

    def rank_on(self, layer: Layer) -> float:
        """The longer the text, the likelier a key is to show through another language. And judging a long text is
        slow whoever proposed the key, so a quick solver loses some of its lead there.
        """
        rank = self.rank + min(len(layer.focus) / _SHOWS_THROUGH, 2.0) * (self.turn == "others")
        rank += _UNREAD_COVER * (self.method.reads_covers and layer.focus.isascii())
        if not (judging := judging_work(layer.focus)):
            return rank
        work = self.work + _START_UP * self.is_slow
        return rank + log((work + judging) / (1 + judging) / work)

    def rank_given(self, rank: float, chances: dict[tuple[str, float], float]) -> float:
        """The classifier may put a quick job off, but never rules it out: it has not seen every way to use a cipher."""
        if not self.is_slow:
            return rank
        rank -= log(sum(map(chances.__getitem__, self.priors.items())))
        return min(rank, _LATEST_QUICK_RANK) if self.work <= QUICK else rank

    def may_follow_a_key(self, layer: Layer) -> bool:
        """Two steps that replace letters where they stand are found as one, or not at all.

        And a key that reads part of a text leaves only codes in the rest: another key would have had it to itself.
        """
        return self.finds_codes or (self.method.moves_letters and not layer.is_remainder)

    def languages(self, layer: Layer, constraints: Constraints) -> dict[Language, float]:
        """Those that it could find in the layer, with their costs."""
        in_script = {} if self.method.reads_symbols else dict(languages_of(layer, constraints))
        return in_script or constraints.languages


class Task:
    """`chance` is its job's, if the layer is a true one. `delay` is in nats against that."""

    def __init__(self, job: Job, layer: Layer, constraints: Constraints, chance: float = 1, delay: float = 0) -> None:
        self.job = job
        self.layer = layer
        self.constraints = constraints
        self.chance = chance
        self.delay = delay

    def propose(self, budget: Budget) -> Iterable[Proposal]:
        """A long shot gets only a share of its search's work. An unlikely cipher gets a share of its spaces of keys."""
        job, layer, constraints = self.job, self.layer, self.constraints
        worth = sqrt(self.chance * budget.effort / _FAIR_CHANCE)
        share, breadth = min(worth * exp(-self.delay / 2), 1), 1 if constraints.is_named else min(worth, 1)
        budget.begin(CATALOG[job.ciphers[0]].title if job.ciphers else "", share * job.allowance, breadth)
        function = getattr(job.solver, job.method.function)
        if not isinstance(job.method, Search):
            proposals: Iterable[Proposal] = function(layer, constraints, budget)
            return proposals
        from unshift.search.solving import solve

        return solve(function(layer, constraints), layer, constraints, budget, job.method.by_words)


class _Waiting:
    """Some of a layer's jobs, the next one last. The classifier is asked only once a slow one's turn has come."""

    def __init__(self, layer: Layer, constraints: Constraints, jobs: tuple[Job, ...], longest_delay: float) -> None:
        self.layer = layer
        self.constraints = constraints
        self.jobs = sorted(((job.rank_on(layer), job) for job in jobs), key=lambda entry: -entry[0])
        self.longest_delay = longest_delay
        self.are_brief = bool(jobs) and not jobs[0].is_slow and not jobs[0].ignores_noise
        self.is_classified = False

    def delay(self, gap: float, gap_to_a_cut: float) -> float:
        """Costs as noise are rough, so a large gap counts for less than it says. A cut's plain words mislead no job."""
        delay, for_a_cut = (_GAP_SCALE * log(1 + each / _GAP_SCALE) for each in (gap, gap_to_a_cut))
        if self.are_brief:
            return min(delay + self.layer.delay, self.longest_delay)
        return max(min(delay, self.longest_delay), for_a_cut - _CUT_BY_CHANCE) + self.layer.delay

    def classify(self) -> None:
        self.is_classified = True
        if any(job.is_slow for _, job in self.jobs):
            chances = _chances(self.layer, self.constraints)
            ranks = ((job.rank_given(rank, chances), job) for rank, job in self.jobs)
            self.jobs = sorted(ranks, key=lambda entry: -entry[0])

    def task(self, job: Job, chance: float, delay: float) -> Task | None:
        layer, constraints = self.layer, self.constraints
        if layer.steps and layer.was_replaced and not job.may_follow_a_key(layer):
            return None
        if constraints.pins and layer.steps and not job.finds_codes and not _is_pinned(layer, constraints):
            return None
        is_scrap = layer.is_cut and layer.has_ranges and len(layer.focus) < _SHORTEST_SEARCHED_PART
        if is_scrap and not job.method.exhaustive and not constraints.is_named:
            return None
        if job.turn == "all":
            return Task(job, layer, constraints, chance, delay)
        costs = job.languages(layer, constraints)
        likeliest: Language = min(costs, key=costs.__getitem__)
        languages = {
            each: constraints.languages[each] for each in costs if (each is likeliest) != (job.turn == "others")
        }
        if job.turn == "without breaks":
            if not layer.spaced or sum(layer.layout.words) < _FEWEST_LETTERS_REGROUPED:
                return None
            layer = layer.without_breaks()
        return Task(job, layer, constraints.in_languages(languages), chance, delay) if languages else None


class Agenda:
    def __init__(self) -> None:
        self._waiting: list[_Waiting] = []

    def add(self, layer: Layer, constraints: Constraints) -> None:
        groups = _jobs_for(constraints)
        # A brief job is worth doing on nearly any layer. And a layer's noise misleads some: a code makes any numbers
        # cheaper, which says nothing against their being symbols, and a transposed text is often cheaper backwards.
        delays = (_LONGEST_BRIEF_DELAY, _DELAY_A_STEP * (len(layer.steps) + layer.is_cut), inf)
        for jobs, longest_delay in zip(groups, delays, strict=True):
            self._waiting += [_Waiting(layer, constraints, jobs, longest_delay)] * bool(jobs)

    def drop(self, is_hopeless: Callable[[Layer], bool]) -> None:
        self._waiting = [waiting for waiting in self._waiting if not is_hopeless(waiting.layer)]

    def take(
        self,
        max_rank: float,
        is_wanted: Callable[[Job, Layer], bool] | None = None,
        is_open: Callable[[Layer], bool] = lambda layer: True,
    ) -> Task | None:
        """The most promising task that is wanted on an open layer, if its rank is under `max_rank`."""
        choices = [pair for pair in zip(self._waiting, self._delays(), strict=True) if is_open(pair[0].layer)]
        while True:
            best, chosen = max_rank, None
            for waiting, delay in choices:
                for index in range(len(waiting.jobs) - 1, -1, -1):
                    rank, job = waiting.jobs[index]
                    if rank + delay >= best:
                        break
                    if is_wanted is None or is_wanted(job, waiting.layer):
                        best, chosen = rank + delay, (waiting, index)
            if chosen is None:
                return None
            waiting, index = chosen
            if waiting.jobs[index][1].is_slow and not waiting.is_classified:
                for each in self._waiting:
                    if each.layer is waiting.layer:
                        each.classify()
                continue
            rank, job = waiting.jobs.pop(index)
            if task := waiting.task(job, job.weight / exp(rank), best - rank):
                return task

    def _delays(self) -> list[float]:
        """A layer that is dearer than another, even as noise, is probably a wrong turning."""
        layers = [each.layer for each in self._waiting]
        if not layers or layers[0] is layers[-1]:
            return [0.0] * len(layers)
        # A layer that a key has read some of, or has only fitted to a language's frequencies, is bound to be cheap.
        least = min(map(_noise, layers))
        least_unread = min((_noise(layer) for layer in layers if not _is_keyed(layer)), default=least)
        best_cuts = {layer.message: _noise(layer) for layer in sorted(layers, key=_noise, reverse=True)}
        gaps = (_gap(layer, least if _is_keyed(layer) else least_unread) for layer in layers)
        return [
            each.delay(gap, _gap(each.layer, best_cuts[each.layer.message]))
            for gap, each in zip(gaps, self._waiting, strict=True)
        ]


def _chances(layer: Layer, constraints: Constraints) -> dict[tuple[str, float], float]:
    """For each class and prior of a slow job, the chance that the layer is such, since no brief job has read it."""
    from unshift.analysis.classifier import NOISE, PLAIN, cipher_chances

    groups = _jobs_for(constraints)
    before = [entry for jobs in groups for job in jobs if job.is_slow for entry in job.priors.items()]
    before += [(NOISE, priors.NOISE_OR_PLAIN), (PLAIN, priors.NOISE_OR_PLAIN)]
    likelihoods = cipher_chances(layer.focus)
    after = {(name, prior): prior * likelihoods.get(name, 1 / len(likelihoods)) for name, prior in before}
    total = sum(after.values())
    return {entry: (1 - _SURPRISE) * after[entry] / total + _SURPRISE * entry[1] for entry in after}


def _is_pinned(layer: Layer, constraints: Constraints) -> bool:
    """Whether the pins can mean this text: it has some of their letters, and no code has swapped those for others."""
    origin = layer
    while origin.same_size_as:
        origin = origin.same_size_as
    own, before = ([folded(each.text).count(folded(pin)) for pin in constraints.pins] for each in (layer, origin))
    return any(own) and own == before


def _is_keyed(layer: Layer) -> bool:
    return layer.is_remainder or layer.was_replaced


def _noise(layer: Layer) -> float:
    """One long word can be cheaper by luck when it is only turned round, so such a step must save more than that."""
    before = layer.same_size_as
    if not before or layer.spaced or layer.scope != "all" or _is_keyed(layer):
        return layer.noise
    return max(layer.noise, min(before.noise + layer.cost - before.cost, layer.noise + _CHEAPER_BY_LUCK))


def _gap(layer: Layer, least: float) -> float:
    """Samples differ by chance, which must not hide the price of a step that has only turned the text round."""
    error, before = _SAMPLING_ERROR * layer.unsampled, layer.same_size_as
    is_idle = error and before and not _is_keyed(layer) and layer.noise > before.noise - error
    return max(_noise(layer) - error - least, layer.cost - before.cost if before and is_idle else 0.0)


@lru_cache(maxsize=64)
def _solver(module: str) -> ModuleType:
    return import_module(f"unshift.{module}")


def _jobs_for(constraints: Constraints) -> list[tuple[Job, ...]]:
    return _jobs(tuple(constraints.ciphers.items()), constraints.allows_parts, constraints.effort)


@lru_cache(maxsize=16)
def _jobs(costs: tuple[tuple[str, float], ...], allows_parts: bool, effort: int) -> list[tuple[Job, ...]]:
    """The jobs that these ciphers call for, the first one last: the brief ones, those ignoring noise, and the rest."""
    methods: dict[Method, dict[str, float]] = {}
    for name, cost in costs:
        for method in CATALOG[name].solvers:
            methods.setdefault(method, {})[name] = exp(-cost)
    jobs = [Job(AS_IT_STANDS, {}, share=0.9 * priors.READABLE_INSIDE)]
    jobs += [Job(PARTS, {}, share=priors.BRACES_ONLY)] * allows_parts
    for method, shares in methods.items():
        takes_all_languages = method.usual_ms <= QUICK or method.picks_language
        turns = ["all"] if takes_all_languages else ["likeliest", *_LATER_TURNS]
        depths = [0, effort] if effort * method.most_ms > method.first_ms else [0]
        jobs += [Job(method, shares, turn, depth) for turn in turns for depth in depths]
    groups: list[list[Job]] = [[], [], []]
    for job in sorted(jobs, key=lambda job: job.rank):
        groups[1 if job.ignores_noise else 0 if job.work <= BRIEF else 2].append(job)
    return [tuple(group[::-1]) for group in groups]
