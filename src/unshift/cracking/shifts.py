"""Proposes keys for the ciphers that have few enough to try them all: Caesar, Atbash and affine."""

from collections.abc import Iterator
from functools import lru_cache
from math import gcd, inf, log

from unshift.alphabets import ASCII, Alphabet
from unshift.ciphers.base import LetterCipher
from unshift.ciphers.simple import Affine, Atbash, Caesar, Rot5, Rot18
from unshift.cracking import priors
from unshift.cracking.ranking import Ranking, Reading
from unshift.cracking.views import Frame, View
from unshift.languages.model import UNIT

FAMILIES = ("caesar", "rot13", "rot47", "atbash")
_LOOK = 400  # Symbols that the letter model reads: enough to shortlist keys.
_MARGIN = 18  # Nats. Words seldom overturn more of the letter model's verdict than this.
_CHARACTERS_JUDGED = 40_000
_ORDINARY_LETTERS = 30


@lru_cache(maxsize=4096)
def simplest(a: int, b: int, alphabet: Alphabet, scope: str) -> LetterCipher | None:
    """The cipher x → ax + b under its simplest name, or None if it changes nothing."""
    if a == 1:
        return Caesar(b, alphabet, scope=scope) if b else None
    return Atbash(alphabet, scope=scope) if a == b == len(alphabet) - 1 else Affine(a, b, alphabet, scope=scope)


def offer_as_it_stands(ranking: Ranking, view: View) -> None:
    """A wrapper often holds plain text, but a message brought to be cracked seldom is."""
    cost = -log(0.5 if view.steps else priors.ALREADY_READABLE)
    keyless = {"rot5": Rot5(), "rot18": Rot18()}[ranking.hints.cipher] if ranking.hints.cipher in _DIGITS else None
    for language, more in view.languages(ranking.hints):
        ranking.offer(view, None, language, cost + more)
        if keyless:
            ranking.offer(view, keyless, language, more)


_DIGITS = ("rot5", "rot18")


def ordinary_words(view: View) -> str:
    """The text without its passwords and hashes, if enough is left: they would mislead the letter model."""
    text = view.focus
    for start, end in view.layout.odd_tokens:
        text = text[:start] + " " * (end - start) + text[end:]
    return text if text is view.focus or sum(map(str.isalpha, text)) >= _ORDINARY_LETTERS else view.focus


def solve(ranking: Ranking, frames: list[Frame], families: tuple[str, ...]) -> None:
    """Offer the keys that the letter model likes, best first, for as long as they stand a chance."""
    hints = ranking.hints
    wanted = tuple((name, hints.families[name]) for name in families if name in hints.families)
    if not frames or not wanted:
        return
    ranking.frames += frames
    shortlist = sorted(entry for index, frame in enumerate(frames) for entry in _scored(frame, index, wanted))
    view = frames[0].view
    # Letter models misread leetspeak, flags and ROT47's symbols, so there the words judge all that they have time for.
    misleading = frames[0].has_odd_tokens or "{" in view.text or hints.crib or hints.pins
    limit = inf if misleading or not shortlist else shortlist[0][0] + _MARGIN
    budget = max(_CHARACTERS_JUDGED // (len(view.text) + 20), 12)
    for letter_cost, index, a, b, cost in shortlist:
        if letter_cost > limit or not budget:
            break
        budget -= _offer(ranking, frames[index], a, b, cost) is not None


def runners_up(ranking: Ranking, frame: Frame) -> list[Reading]:
    """Enough of the frame's next best keys to fill the list that was asked for."""
    hints = ranking.hints
    wanted = tuple((name, hints.families[name]) for name in FAMILIES if name in hints.families)
    readings: dict[str, Reading] = {}
    for _, _, a, b, cost in sorted(_scored(frame, 0, wanted)):
        if reading := _offer(ranking, frame, a, b, cost):
            readings[reading.plaintext] = reading
        if len(readings) >= hints.top:
            break
    return list(readings.values())


def _offer(ranking: Ranking, frame: Frame, a: int, b: int, cost: float) -> Reading | None:
    return ranking.offer(frame.view, simplest(a, b, frame.alphabet, frame.view.scope), frame.language, cost)


def _scored(
    frame: Frame, index: int, families: tuple[tuple[str, float], ...]
) -> Iterator[tuple[float, int, int, int, float]]:
    keys, tables = _keys(frame.size, frame.alphabet == ASCII, families)
    letter_costs = frame.grams.key_costs(frame.codes[:_LOOK], tables, frame.size, frame.symbols, frame.prices)
    for (a, b, cost), letter_cost in zip(keys, letter_costs, strict=True):
        yield letter_cost / UNIT + frame.cost + cost, index, a, b, frame.cost + cost


@lru_cache(maxsize=64)
def _keys(
    size: int, is_ascii: bool, families: tuple[tuple[str, float], ...]
) -> tuple[list[tuple[int, int, float]], bytes]:
    """Each key as (a, b, cost), and their decrypting tables end to end."""
    keys = [] if is_ascii else [(1, 0, -log(priors.ALREADY_READABLE))]
    for name, cost in families:
        if name == "caesar":
            odds = [(1 - priors.ROT47 * is_ascii) / size + priors.ROT47 * (is_ascii and b == 47) for b in range(size)]
            keys += [(1, b, cost - log(odds[b])) for b in range(1, size)]
        elif name == "affine":
            pairs = [(a, b) for a in range(2, size) if gcd(a, size) == 1 for b in range(size)]
            keys += [(a, b, cost + log(len(pairs))) for a, b in pairs if not a == b == size - 1]
        elif name == "atbash":
            keys.append((size - 1, size - 1, cost))
        else:
            keys.append((1, int(name.removeprefix("rot")) % size, cost))
    turning = {a: bytes(pow(a, -1, size) * y % size for y in range(size)) * 2 for a in {a for a, _, _ in keys}}
    return keys, b"".join(turning[a][size - b : 2 * size - b] for a, b, _ in keys)
