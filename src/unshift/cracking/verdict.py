"""From a finished search to the answers: which keys, in which language, how sure."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from unshift.ciphers.base import Cipher, LetterCipher, to_text
from unshift.ciphers.keyword import KeywordCipher
from unshift.cracking import shifts
from unshift.cracking.confidence import Odds
from unshift.cracking.hints import Hints
from unshift.cracking.ranking import Ranking, Reading
from unshift.cracking.sampling import Message
from unshift.cracking.search import search
from unshift.cracking.workers import Workers
from unshift.languages.layout import layout_of, tidy


class Answer(NamedTuple):
    """A candidate without its whole plaintext, which may be too large to hold. `sample` is the part that was read."""

    sample: str
    language: str
    confidence: float
    steps: tuple[Cipher, ...]
    unsettled: tuple[int, ...]


def answers(message: Message, hints: Hints, workers: Workers) -> list[Answer]:
    ranking = search(message, hints, workers)
    if ranking.best is None or _is_not_writing(ranking, ranking.best):
        return []
    every_shift = _runners_up(ranking, ranking.best)
    readings = ranking.readings()
    odds = Odds.of(ranking, readings)
    shown = readings[: hints.top]
    if every_shift:
        listed = {reading.plaintext for reading in every_shift}
        others = [reading for reading in readings if reading.plaintext not in listed]
        shown = sorted([*every_shift, *others][: hints.top], key=lambda reading: reading.total)

    results: list[Answer] = []
    for reading in shown:
        steps, unsettled = reading.steps, odds.unsettled(reading)
        if isinstance(reading.cipher, KeywordCipher) and reading.view.offset:
            from unshift.cracking.periodic import from_the_start

            steps, unsettled = (*steps[:-1], from_the_start(reading.cipher, reading.view)), ()
        if hints.crib and not reading.view.is_whole and not _has_crib(replay(steps, message.chunks()), hints, reading):
            continue
        # A runner-up can be near more rivals than the best is, but is never shown as surer.
        confidence = min(odds.confidence(reading), results[-1].confidence if results else 1.0)
        results.append(Answer(reading.plaintext, reading.language.code, confidence, steps, unsettled))
    return results


def replay(steps: Iterable[Cipher], chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The plaintext, as a stream."""
    for step in steps:
        chunks = step._stream(chunks, decrypt=True)
    return iter(chunks)


def _is_not_writing(ranking: Ranking, best: Reading) -> bool:
    """Some shift turns any digits into letters. They count only if they make better sense than the digits did."""
    bare = ranking.views[0]
    return not bare.layout.letters and not ranking.hints.crib and best.total > bare.layout.cost


def _runners_up(ranking: Ranking, best: Reading) -> list[Reading]:
    """Fill the ranking with the best reading's fellow shifts. Return them if the user asked to see every one."""
    hints = ranking.hints
    alphabet = best.cipher.alphabet if isinstance(best.cipher, LetterCipher) else None
    frames = [frame for frame in ranking.frames if frame.view is best.view and frame.language is best.language]
    frame = next((frame for frame in frames if alphabet in (None, frame.alphabet)), None)
    if frame is None:
        return []
    fellows = shifts.runners_up(ranking, frame)
    wants_all = hints.cipher == "caesar" and hints.top >= frame.size
    return [best, *(reading for reading in fellows if reading is not best)] if wants_all else []


def _has_crib(plaintext: Iterable[bytes], hints: Hints, reading: Reading) -> bool:
    spaced = layout_of(reading.plaintext).grouping is None
    text = ""
    for chunk in plaintext:
        text = text[-4 * len(hints.crib) :] + tidy(to_text(chunk))
        if hints.has_crib(text, spaced):
            return True
    return False
