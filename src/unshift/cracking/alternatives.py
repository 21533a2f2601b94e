"""Readings that the search may not give, but that could be the truth. They count only towards confidence."""

import re
from itertools import pairwise
from math import log

from unshift import priors
from unshift.alphabets import ASCII, Alphabet
from unshift.ciphers.simple import Caesar
from unshift.cracking.confidence import worth_of_crib
from unshift.cracking.ranking import Ranking, Reading
from unshift.cracking.search import search
from unshift.cracking.views import Frame
from unshift.languages import Language
from unshift.languages.costs import text_cost
from unshift.languages.layout import layout_of
from unshift.languages.model import model_of
from unshift.solvers import shifts
from unshift.solvers.workers import Workers

_PART_END = re.compile(r"\n|[.!?:] ")
_SHORTEST_PART = 12  # Letters. A shorter part is often a name or a code, which some shift improves.
_PROSE = 3.0  # Nats a letter. Prose costs less, and shifted prose more.


def alternatives(ranking: Ranking, best: Reading, workers: Workers) -> list[Reading]:
    found = [_with_several_keys(best), _despite_the_crib(ranking, best, workers)]
    return [reading for reading in found if reading]


def _despite_the_crib(ranking: Ranking, best: Reading, workers: Workers) -> Reading | None:
    """A long enough key can force any crib into a text, so the best reading without it gets a hearing."""
    hints = ranking.hints
    if not hints.crib or not best.view.is_whole:
        return None
    free = search(ranking.views[0].message, hints.without_crib(), workers).best
    if free is None or hints.has_crib(free.plaintext, layout_of(free.plaintext).grouping is None):
        return None
    free.total += worth_of_crib(hints, best) - log(priors.WRONG_CRIB)
    return free


def _is_in_doubt(part: str, language: Language) -> bool:
    letters = sum(map(str.isalpha, part))
    return letters >= _SHORTEST_PART and model_of(language).cost(part) > _PROSE * letters


def _with_several_keys(best: Reading) -> Reading | None:
    """The reading with each line or sentence that is still under a shift of its own undone."""
    text = best.plaintext
    ends = [found.end() for found in _PART_END.finditer(text.rstrip())]
    alphabet = best.cipher.alphabet if best.cipher else Alphabet(best.language.alphabets[0][0])
    if not ends or alphabet == ASCII:
        return None
    total, mended = best.total, []
    for start, end in pairwise([0, *ends, len(text)]):
        part = text[start:end]
        if _is_in_doubt(part, best.language):
            key = shifts.likeliest(Frame(best.view, best.language, alphabet, 0.0, part))
            plain = Caesar(key, alphabet).decrypt(part)
            change = text_cost(plain, best.language) - text_cost(part, best.language)
            change += log(len(alphabet) / priors.ANOTHER_KEY)
            if change < 0:
                total, part = total + change, plain
        mended.append(part)
    return Reading("".join(mended), best.view, None, best.language, 0.0, total) if total < best.total else None
