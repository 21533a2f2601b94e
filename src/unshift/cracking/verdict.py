"""From a finished search to the answers: which keys, in which language, how sure."""

from collections.abc import Iterable
from functools import partial
from itertools import chain

from unshift.alphabets import LATIN
from unshift.ciphers.base import replay
from unshift.ciphers.keyword import KeywordCipher
from unshift.cracking.alternatives import alternatives
from unshift.cracking.confidence import CONFIDENT, Odds
from unshift.cracking.hints import Hints
from unshift.cracking.ranking import Ranking, Reading
from unshift.cracking.results import Candidate
from unshift.cracking.search import search
from unshift.languages.layout import layout_of, tidy
from unshift.solvers.workers import Workers
from unshift.utf8 import Message, to_text


def answers(message: Message, hints: Hints, workers: Workers) -> list[Candidate]:
    """The candidates, best first. Their plaintexts are only the sample's, since the whole may be too large to hold."""
    ranking = search(message, hints, workers)
    if ranking.best is None or _is_not_writing(ranking, ranking.best):
        return []
    readings = ranking.readings()
    odds = _odds(ranking, readings, workers)
    results: list[Candidate] = []
    for reading in _shown(ranking, readings):
        steps, unsettled = reading.steps, odds.unsettled(reading)
        if isinstance(reading.cipher, KeywordCipher) and reading.view.offset:
            skipped = partial(reading.view.message.chunks, reading.view.offset)
            steps, unsettled = (*steps[:-1], reading.cipher.from_the_start(skipped)), ()
        if hints.crib and not reading.view.is_whole and not _has_crib(replay(steps, message.chunks()), hints, reading):
            continue
        # A runner-up can be near more rivals than the best is, but is never shown as surer.
        confidence = min(odds.confidence(reading), results[-1].confidence if results else 1.0)
        results.append(Candidate(reading.plaintext, reading.language.code, confidence, steps, unsettled))
    return results


def _odds(ranking: Ranking, readings: list[Reading], workers: Workers) -> Odds:
    """Alternatives cost time, so they are sought only against a reading that would otherwise be confident."""
    odds = Odds(ranking, readings)
    if odds.confidence(readings[0]) >= CONFIDENT and (others := alternatives(ranking, readings[0], workers)):
        return Odds(ranking, readings + others)
    return odds


def _is_not_writing(ranking: Ranking, best: Reading) -> bool:
    """Some shift turns any digits into letters. They count only if they make better sense than the digits did."""
    bare = ranking.views[0]
    return not bare.layout.letters and not ranking.hints.crib and best.total > bare.layout.cost


def _shown(ranking: Ranking, readings: list[Reading]) -> list[Reading]:
    """The best readings, filled up with the best one's fellow keys. Those come first if every shift was asked for."""
    hints, best = ranking.hints, readings[0]
    every_shift = hints.cipher == "caesar" and hints.top >= len(best.cipher.alphabet if best.cipher else LATIN)
    chosen: dict[str, Reading] = {}
    for reading in chain(() if every_shift else readings, [best], ranking.fellows(best), readings):
        chosen.setdefault(reading.plaintext, reading)
        if len(chosen) == hints.top:
            break
    return sorted(chosen.values(), key=lambda reading: reading.total)


def _has_crib(plaintext: Iterable[bytes], hints: Hints, reading: Reading) -> bool:
    spaced = layout_of(reading.plaintext).grouping is None
    text = ""
    for chunk in plaintext:
        text = text[-4 * len(hints.crib) :] + tidy(to_text(chunk))
        if hints.has_crib(text, spaced):
            return True
    return False
