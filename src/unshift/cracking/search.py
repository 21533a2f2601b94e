"""Runs the solvers, cheapest first, until a reading explains the text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator

from unshift.analysis.coincidence import coincidence
from unshift.cracking.hints import Hints
from unshift.cracking.ranking import Ranking
from unshift.cracking.views import Frame, View
from unshift.solvers import shifts
from unshift.solvers.workers import Workers
from unshift.utf8 import Message

_SYMBOLS = re.compile(r"[\\^`{|}~]|[\[\]_]\w|[#$%&*+/<=>@](?: |$)")
_UNEVEN = 0.053  # Letters that match more often than this are probably not under a key word.
_FEWEST_LETTERS = 8  # In fewer, a key word or a whole alphabet costs more than it could explain.

Solver = Callable[[Ranking, list[Frame], Workers], None]


def search(message: Message, hints: Hints, workers: Workers) -> Ranking:
    ranking = Ranking(hints)
    for _ in _stages(ranking, View(message), workers):
        if ranking.is_explained():
            break
    return ranking


def _stages(ranking: Ranking, view: View, workers: Workers) -> Iterator[None]:
    """Does the work, and yields wherever it could stop."""
    hints = ranking.hints
    views = _try_shifts(ranking, view)
    # A shift over ASCII can pass for one over letters, but for the symbols that it leaves.
    has_symbols = _SYMBOLS.search(view.text) is not None
    if not has_symbols and hints.cipher != "rot47" and not hints.wrapper:
        yield
    _try_ascii(ranking, views)
    if not hints.wrapper:
        yield

    if hints.unwraps:
        from unshift.cracking.unwrapping import unwrapped

        for inner in unwrapped(view):
            if hints.wrapper in (None, *(step.name for step in inner.steps)):
                more = _try_shifts(ranking, inner)
                _try_ascii(ranking, more)
                views += more
        yield

    # The remaining ciphers are tried on the one layer that is cheapest as noise.
    layer = min(views, key=lambda view: view.cost + ranking.noise(view.text))
    views = [view for view in views if view.message is layer.message]
    for view in views if "affine" in hints.families else ():
        shifts.solve(ranking, view.frames(hints, shifts.ordinary_words(view)), ("affine",))
    yield

    for view in reversed(views):
        if hints.cipher != "auto" or hints.key_length or _is_worth_searching(view):
            yield from _search_keys(ranking, view, workers)


def _try_shifts(ranking: Ranking, view: View) -> list[View]:
    views = [view, braces] if "{" in view.text and (braces := view.in_braces()) else [view]
    ranking.views.append(view)
    for each in views:
        shifts.solve(ranking, each.frames(ranking.hints, shifts.ordinary_words(each)), shifts.FAMILIES)
    if view.steps or ranking.best is None or ranking.hints.cipher in shifts.MOVING_DIGITS:
        shifts.offer_as_it_stands(ranking, view)
    return views


def _try_ascii(ranking: Ranking, views: list[View]) -> None:
    hints = ranking.hints
    for view in views if hints.alphabet is None else ():
        shifts.solve(ranking, view.ascii_frames(hints), ("caesar", "rot47"))


def _is_worth_searching(view: View) -> bool:
    """Not when the text is tiny, nor when it is mostly letters mixed with digits, as wrapped data is."""
    letters = sum(view.layout.letters.values())
    tokens = (view.focus[start:end] for start, end in view.layout.odd_tokens)
    data = sum(sum(map(str.isalpha, token)) for token in tokens if not token.isalpha())
    return letters >= _FEWEST_LETTERS and 5 * data < 4 * letters


def _search_keys(ranking: Ranking, view: View, workers: Workers) -> Iterator[None]:
    """The likeliest language goes first, alone, since it often spares the search in all the others."""
    hints = ranking.hints
    if not hints.families.keys() & {"substitution", "vigenere", "beaufort", "autokey"}:
        return
    from unshift.solvers import cryptogram as substitution
    from unshift.solvers import keywords as periodic

    solvers: list[tuple[Solver, list[Frame]]] = []
    if hints.families.keys() & {kind.name for kind in periodic.RULES}:
        solvers.append((periodic.solve, view.frames(hints, view.focus[: periodic.LOOK])))
    if "substitution" in hints.families:
        solvers.insert(
            0 if coincidence(Counter(filter(str.isalpha, view.focus.lower())).values()) > _UNEVEN else 1,
            (substitution.solve, view.frames(hints)),
        )
    languages = dict(view.languages(hints)) or hints.languages
    likeliest = min(languages, key=languages.__getitem__)
    for first in (True, False):
        for solve, frames in solvers:
            if chosen := [frame for frame in frames if (frame.language is likeliest) == first]:
                solve(ranking, chosen, workers)
                _try_other_languages(ranking, view, solve, frames, workers)
                yield


def _try_other_languages(ranking: Ranking, view: View, solve: Solver, frames: list[Frame], workers: Workers) -> None:
    """A key can be found, or nearly, through a language that is only akin to the text's."""
    best = ranking.best
    if best is None or best.view is not view or best.cipher is None or not ranking.is_explained():
        return
    found_in, costs = best.language, dict(view.languages(ranking.hints))
    key_cost = best.key_cost - view.cost - costs.get(found_in, 0.0)
    for language, cost in costs.items():
        ranking.offer(view, best.cipher, language, key_cost + cost)
    if best.language is not found_in and (own := [frame for frame in frames if frame.language is best.language]):
        solve(ranking, own, workers)
