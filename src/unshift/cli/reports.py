"""Words and tables for what `crack` found."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from functools import cache

from unshift.catalog import CATALOG
from unshift.ciphers.base import Cipher
from unshift.cli.inputs import writes_to_terminal
from unshift.cli.terminal import has_colour, styled
from unshift.cracking.confidence import BELIEVABLE, CONFIDENT
from unshift.cracking.results import Candidate, Result
from unshift.cracking.wording import percent, recipe
from unshift.errors import printable, too_long
from unshift.languages import LANGUAGES, name_of
from unshift.languages.costs import exact_parts, is_leetspeak
from unshift.languages.layout import layout_of
from unshift.search.constraints import Constraints
from unshift.search.sampling import WINDOW
from unshift.utf8 import to_bytes, to_text

_UNSURE = "unsure, no confident reading"
_LONGEST_FAILURE = 200 - len("unshift: ")
_MOST_NAMED_STEPS = 2
_MOST_RIVALS = 3
_FEW, _PLENTY = 12, 80  # Letters: too few to tell languages apart, and enough for a longer search to be of use.


def summary(result: Result, constraints: Constraints, sample: str) -> str:
    """`sample` is the start of the ciphertext."""
    best = result.best
    is_leet = best.language in LANGUAGES and is_leetspeak(best.plaintext[:WINDOW], LANGUAGES[best.language])
    kind = name_of(best.language) + " in leetspeak" * is_leet
    facts = f"{recipe(best.steps)}{_keywords(best)}, {kind}, confidence {percent(best.confidence)}"
    note = f". {result.note}" if result.note else ""
    if best.confidence >= CONFIDENT:
        return facts + _doubts(best) + note
    step = f". {_next_step(best, constraints, sample)}"
    rivals = _rivals(result) if result.steps == best.steps else ""
    if best.steps and (best.confidence >= BELIEVABLE or rivals):
        names = f"{_names(best.steps)}, {kind}, confidence {percent(best.confidence)}"
        found = rivals + note
        endings = [facts + (found or _doubts(best)) + step, facts + found + step, names + found + step, names + found]
        return _first_that_fits([f"{_UNSURE}. Best guess: {ending}" for ending in endings])
    if result.steps != best.steps:
        output = f". Only decoded, by {_names(result.steps)}" if result.steps else ". Left as it was"
    else:
        output = f". Guess: {_names(best.steps)}" if best.steps else ""
    if note:
        return _first_that_fits([f"{_UNSURE}{output}{note}{step}", f"{_UNSURE}{note}"])
    return f"{_UNSURE}. {looks(sample, beside=_UNSURE + output + step)}{output}{step}"


def _keywords(best: Candidate) -> str:
    """A key is often a square or an order, which does not show the word that it was made from."""
    if {part for step in best.steps for part in step.options().get("key", "").split(",")}.issuperset(best.keywords):
        return ""
    return f", keyword{'s' * (len(best.keywords) > 1)} {' and '.join(best.keywords)}"


def looks(sample: str, beside: str = "") -> str:
    """A sentence that is short enough for the rest of its message, `beside`."""
    from unshift.analysis.description import describe

    return f"It looks like {describe(sample, _LONGEST_FAILURE - len(f'. It looks like {beside}'))}"


def _first_that_fits(messages: list[str]) -> str:
    return next((message for message in messages if len(message) <= _LONGEST_FAILURE), messages[-1])


def _names(steps: Sequence[Cipher]) -> str:
    """The last few steps, without their keys."""
    return "..., " * (len(steps) > _MOST_NAMED_STEPS) + ", ".join(step.name for step in steps[-_MOST_NAMED_STEPS:])


def _next_step(best: Candidate, constraints: Constraints, sample: str) -> str:
    """The one thing that is likeliest to help. A short text lacks evidence, and a long one lacks search."""
    letters = sum(map(str.isalpha, best.plaintext[: 10 * _PLENTY]))
    if best.confidence < BELIEVABLE and letters > _FEW:
        if constraints.cribs or constraints.pins:
            return f"Check {'--crib' if constraints.cribs else '--pin'}"
        if constraints.is_named and all(method.exhaustive for method in CATALOG[constraints.cipher].solvers):
            return "Try without --cipher"
    if letters <= _FEW:
        is_open = len(constraints.languages) > 1 and layout_of(sample).is_writing
        return "Try giving the --language" if is_open else "See the rivals with --top 5"
    if constraints.effort == 1 and letters >= _PLENTY:
        return "Try --effort 10"
    return "Try a known word as --crib" if not constraints.cribs else "Try another --crib"


def _doubts(best: Candidate) -> str:
    return f". The text does not settle {best.steps[-1].named_places(best.unsettled)}" if best.unsettled else ""


def _rivals(result: Result) -> str:
    """What else the best reading's flag or place could be."""
    own = exact_parts(result.best.plaintext[:WINDOW])
    likely = [each for each in result.candidates[1:] if each.confidence >= result.best.confidence / 20 > 0]
    parts = dict.fromkeys(part for each in likely for part in exact_parts(each.plaintext[:WINDOW]) if part not in own)
    others = " or ".join(map(printable, list(parts)[:_MOST_RIVALS]))
    return f". The text does not settle every character: it may also be {others}" if own and others else ""


def table(
    candidates: Sequence[Candidate], colour: bool, width: int | None, first: int = 1, *, spaces: bool = False
) -> str:
    """One row a candidate. With a `width`, as on a terminal, a long plaintext is cut to fit."""
    rows = [("#", "Confidence", "Language", "Cipher and key", "Plaintext")]
    for rank, candidate in enumerate(candidates, first):
        text = ((spaces and candidate.spaced) or candidate.plaintext).rstrip("\r\n")
        text = printable(text if width is None else text[: 2 * width])
        rows.append(
            (str(rank), percent(candidate.confidence), candidate.language, printable(recipe(candidate.steps)), text)
        )
    widths = [max(len(row[column]) for row in rows) for column in range(4)]
    lines = []
    for index, (number, confidence, language, steps, text) in enumerate(rows):
        line = f"{number:>{widths[0]}}  {confidence:>{widths[1]}}  {language:{widths[2]}}  {steps:{widths[3]}}  "
        room = len(text) if width is None else max(width - len(line), 30)
        line += text if len(text) <= room else text[: room - 3] + "..."
        lines.append(styled(line, "dim" if index == 0 else "bold", colour and (index == 0 or index == first == 1)))
    return "\n".join(lines) + "\n"


def spaced(best: Candidate, plaintext: Iterable[bytes]) -> bytes:
    """The whole plaintext, of which the candidate may hold only a sample, with its word breaks."""
    from unshift.languages.spacing import LONGEST

    data = bytearray()
    for chunk in plaintext:
        data += chunk
        if len(data) > LONGEST:
            raise too_long("--spaces", "leave it out, or add --lines", LONGEST)
    whole = Candidate(to_text(bytes(data)), best.language, best.confidence, best.steps)
    return to_bytes(whole.spaced or whole.plaintext)


def formatted(result: Result, options: Namespace) -> bytes:
    """The result as JSON or as a table, always in UTF-8."""
    if options.json:
        return _json_encoder()(result.to_dict()).encode("utf-8", "backslashreplace") + b"\n"
    on_terminal = writes_to_terminal(options)
    width = os.get_terminal_size(1).columns or 80 if on_terminal else None
    colour = on_terminal and has_colour(1)
    return to_bytes(table(result.candidates, colour, width, spaces=options.spaces)) if result.candidates else b""


@cache
def _json_encoder() -> Callable[[object], str]:
    import json

    return json.JSONEncoder(ensure_ascii=False, check_circular=False).encode
