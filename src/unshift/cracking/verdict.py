"""From a finished search to the answers: which keys, in which language, how sure."""

from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice
from math import log

from unshift import priors
from unshift.catalog import CATALOG
from unshift.ciphers.base import decrypted, replay
from unshift.cracking.confidence import BELIEVABLE, CONFIDENT, Odds, worth_of_cribs
from unshift.cracking.ranking import Ranking
from unshift.cracking.readings import Reading
from unshift.cracking.results import Candidate, Result, changed
from unshift.cracking.search import search
from unshift.languages import UNDETERMINED
from unshift.languages.costs import exact_parts
from unshift.languages.layout import layout_of, tidy
from unshift.search.constraints import Constraints
from unshift.search.layers import Steps
from unshift.search.sampling import WINDOW
from unshift.search.workers import Workers
from unshift.utf8 import Message, to_bytes, to_text

_WORTH_A_SECOND_SEARCH = 0.1
_BELIEVABLE_AMONG_DIGITS = 0.5  # Some key improves any stray letters, such as the N and W of a place.
_SURE_OF_A_SIGNATURE = 0.9999  # Of 500 layers of random bytes, one has a signature less than once in 100,000 texts.
_FEWEST_KEYS = 10  # Of an alphabet in common use.
_UNLISTED_KEY = 30.0  # A key that only fills the list stands no real chance.


def answers(message: Message, constraints: Constraints, workers: Workers) -> Result:
    """The candidates' plaintexts are only a sample's, since the whole may be too large to hold."""
    if constraints.allows_parts and message.size > WINDOW:
        from unshift.cracking.long_messages import has_plain_end

        # Plain text in the sample or beside a code would make a thorough search fail, and only slowly.
        if has_plain_end(message, constraints.languages):
            result = _result(search(message, constraints, workers, is_thorough=False), workers)
            if result.confident:
                return result
    return _result(search(message, constraints, workers), workers)


def _result(ranking: Ranking, workers: Workers) -> Result:
    if ranking.file:
        layer, kind = ranking.file
        file = Candidate(layer.opening, UNDETERMINED, _SURE_OF_A_SIGNATURE, layer.steps)
        return Result((file,), layer.steps, f"The result is a file of {layer.message.size:,} bytes: {kind}")
    if ranking.best is None:
        return Result(())
    constraints, message = ranking.constraints, ranking.layers[0].message
    candidates, note = _candidates(ranking, workers), ""
    if candidates and ranking.best.is_long:
        if constraints.allows_parts:
            candidates, note = _checked(ranking, candidates, workers)
        if cribs := constraints.cribs:
            candidates = [each for each in candidates if _has_cribs(replay(each.steps, message.chunks()), cribs)]
    if not candidates:
        return Result(())
    # A key can be bent to make fluent words of any noise, and a reader would take them for part of the answer.
    is_shown = (
        candidates[0].confidence >= BELIEVABLE
        or constraints.has_hints
        or _is_right_but_for_a_flag(ranking, candidates[0])
    )
    steps = candidates[0].steps if is_shown else _clean_decoding(ranking)
    return Result(tuple(candidates), steps, ". ".join(filter(None, [note, *_slips(message, steps)])))


def _slips(message: Message, steps: Steps) -> Iterator[str]:
    """What the codes among the steps could not read."""
    codes = [at for at, step in enumerate(steps) if CATALOG[step.name].is_wrapper]
    data = message.read(0, message.size) if codes else b""
    for at in range(max(codes, default=-1) + 1):
        data = steps[at - 1].decrypt(data) if at else data
        yield from steps[at].remarks(data, decrypt=True) if at in codes else ()


def _is_right_but_for_a_flag(ranking: Ranking, first: Candidate) -> bool:
    best = ranking.best
    if best is None or best.steps != first.steps or not exact_parts(best.plaintext):
        return False
    return Odds(ranking, ranking.readings()).confidence(best, roughly=True) >= CONFIDENT


def _candidates(ranking: Ranking, workers: Workers) -> list[Candidate]:
    constraints = ranking.constraints
    if ranking.best is None or _is_not_writing(ranking, ranking.best):
        return []
    if exact_parts(ranking.best.plaintext):
        from unshift.cracking.rivals import offer_rivals

        offer_rivals(ranking)
    readings = ranking.readings()
    odds = Odds(ranking, readings)
    if constraints.cribs and odds.confidence(readings[0]) >= _WORTH_A_SECOND_SEARCH:
        odds = Odds(ranking, readings + _despite_the_cribs(ranking, readings[0], workers))
    readings = _decoding_first(ranking, readings, odds)
    results: list[Candidate] = []
    for reading in _shown(ranking, readings):
        steps, unsettled, layer = reading.steps, odds.unsettled(reading), reading.layer
        if layer.offset and len(reading.own_steps) == 1 and reading.outcome.sampled is layer:
            last = steps[-1].from_the_start(partial(layer.message.chunks, layer.offset))
            steps, unsettled = (*steps[:-1], last), unsettled if last == steps[-1] else ()
        # A runner-up can be near more rivals than the best is, but is never shown as surer.
        confidence = min(odds.confidence(reading), results[-1].confidence if results else 1.0)
        code = reading.language.code if layout_of(reading.plaintext).letters else UNDETERMINED
        keywords = tuple(word for step in reading.steps for word in ranking.keywords.get(step.within("all"), ()))
        results.append(Candidate(reading.plaintext, code, confidence, steps, unsettled, keywords))
    fillers = _fillers(ranking, readings[0], {result.plaintext for result in results})
    return [*results, *islice(fillers, constraints.top - len(results))]


def _checked(ranking: Ranking, candidates: list[Candidate], workers: Workers) -> tuple[list[Candidate], str]:
    """The candidates once the best has been checked beyond its sample, and what there is to say of that."""
    from unshift.cracking.long_messages import checked

    def crack_piece(piece: str, is_thorough: bool) -> Candidate | None:
        found = search(Message.of(to_bytes(piece)), ranking.constraints.for_a_piece(), workers, is_thorough)
        return next(iter(_candidates(found, workers)), None)

    start = first = candidates[0]
    if first.confidence < BELIEVABLE:  # Its keys may still read some stretch, but its codes cannot be trusted.
        codes = _clean_decoding(ranking)
        is_sound = first.steps[: len(codes)] == codes and all(step.in_place for step in first.steps[len(codes) :])
        start = first if is_sound else Candidate(first.plaintext, first.language, first.confidence, codes)
    best, note = checked(ranking.layers[0].message, start, crack_piece)
    if best.confidence < BELIEVABLE and first.confidence < BELIEVABLE:
        return candidates, note
    most = best.confidence if best.steps == first.steps else 0.0
    others = (each for each in candidates if each.steps != best.steps)
    capped = (changed(x, confidence=min(x.confidence, most)) for x in others)
    return [best, *capped][: len(candidates)], note


def _despite_the_cribs(ranking: Ranking, best: Reading, workers: Workers) -> list[Reading]:
    """A long enough key can force any crib into a text, so the best reading without them gets a hearing."""
    from unshift.search.cribs import has_cribs

    constraints = ranking.constraints
    if not best.outcome.sampled.is_whole:
        return []
    free = search(ranking.layers[0].message, constraints.without_cribs(), workers).best
    if free is None or free.plaintext == best.plaintext or has_cribs(constraints.cribs, free.plaintext):
        return []
    free.total += worth_of_cribs(constraints, best) - log(priors.WRONG_CRIB)
    return [free]


def _decoding_first(ranking: Ranking, readings: list[Reading], odds: Odds) -> list[Reading]:
    """A code has opened cleanly. A key for what it holds that nobody would believe only spoils that."""
    best = readings[0]
    is_one_part = best.layer.scope != "all" and ranking.lead() < 0
    believable = BELIEVABLE if layout_of(best.plaintext).is_writing else _BELIEVABLE_AMONG_DIGITS
    if odds.confidence(best, roughly=True) >= believable and not is_one_part:
        return readings
    decoding = _clean_decoding(ranking)
    return sorted(readings, key=lambda reading: reading.steps != decoding) if decoding else readings


def _clean_decoding(ranking: Ranking) -> Steps:
    """The codes that leave the cheapest noise, if that is text."""
    from unshift.codes.base import is_text

    layers = (x for x in ranking.layers if x.scope == "all" and not x.is_remainder and not x.same_size_as)
    decoding = min(layers, key=lambda layer: layer.noise)
    return decoding.steps if is_text(to_bytes(decoding.sample)) else ()


def _is_not_writing(ranking: Ranking, best: Reading) -> bool:
    """Some step turns any digits into letters. They count only if they make better sense than the digits did."""
    bare, constraints = ranking.layers[0], ranking.constraints
    is_asked_for = constraints.cribs or constraints.pins or constraints.required_code
    return not bare.layout.letters and not is_asked_for and best.cost > bare.noise


def _shown(ranking: Ranking, readings: list[Reading]) -> list[Reading]:
    """The best readings. If a cipher was named and there is room for all its keys, they come first."""
    constraints, best = ranking.constraints, readings[0]
    keys = list(_other_keys(ranking, best)) if constraints.is_named and constraints.top >= _FEWEST_KEYS else []
    if not 0 < len(keys) <= constraints.top:
        return readings[: constraints.top]
    cost = best.key_cost - best.layer.cost + _UNLISTED_KEY
    offered = (ranking.offer(best.layer, steps, best.language, cost, best.job) for steps in keys)
    chosen: dict[str, Reading] = {}
    for reading in [best, *filter(None, offered), *readings]:
        chosen.setdefault(reading.plaintext, reading)
    rest = list(chosen.values())[1 : constraints.top]
    return [best, *sorted(rest, key=lambda reading: reading.total)]


def _fillers(ranking: Ranking, best: Reading, shown: set[str]) -> Iterator[Candidate]:
    """Other keys of the best reading's cipher, which lost too clearly to be judged."""
    if ranking.constraints.cribs and not best.outcome.sampled.is_whole:
        return
    layer = best.layer
    is_free = layer.scope == "all" and not ranking.constraints.cribs and not ranking.constraints.pins
    for steps in _other_keys(ranking, best):
        if is_free or ranking.allowed_outcome(layer, steps):
            scoped = layer.scoped(steps)
            if (plaintext := tidy(decrypted(scoped, layer.sample))) not in shown:
                shown.add(plaintext)
                yield Candidate(plaintext, best.language.code, 0.0, layer.steps + scoped)


def _other_keys(ranking: Ranking, best: Reading) -> Iterable[Steps]:
    list_keys = best.job.method.key_lister()
    return list_keys(best.layer, best.proposed, best.language, ranking.constraints) if list_keys else ()


def _has_cribs(plaintext: Iterable[bytes], cribs: tuple[str, ...]) -> bool:
    from unshift.search.cribs import has_cribs

    text, missing = "", list(cribs)
    for chunk in plaintext:
        text = text[-4 * len(cribs[0]) :] + tidy(to_text(chunk))
        if not (missing := [crib for crib in missing if not has_cribs([crib], text)]):
            return True
    return False
