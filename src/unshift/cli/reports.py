"""Words and tables for what `crack` found."""

import os
from argparse import Namespace
from collections.abc import Callable, Iterable, Sequence
from functools import cache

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

_LONGEST_GUESS = 120
_MOST_RIVALS = 3
_PLENTY = 200  # Letters. With this many, more would not help.


def summary(result: Result, constraints: Constraints, sample: str) -> str:
    """`sample` is the start of the ciphertext."""
    best = result.best
    is_leet = best.language in LANGUAGES and is_leetspeak(best.plaintext[:WINDOW], LANGUAGES[best.language])
    kind = name_of(best.language) + " in leetspeak" * is_leet
    facts = f"{recipe(best.steps)}, {kind}, confidence {percent(best.confidence)}"
    note = f". {result.note}" if result.note else ""
    if best.confidence >= CONFIDENT:
        return facts + _doubts(best) + note
    rivals = _rivals(result) if result.steps == best.steps else ""
    if best.steps and (best.confidence >= BELIEVABLE or rivals):
        finding = f"Best guess: {facts}{rivals or _doubts(best)}"
    elif result.steps != best.steps:
        shown = f"only decoded, by {recipe(result.steps)}" if result.steps else "the input as it was"
        finding = f"{looks(sample)}. The output is {shown}, and --top 5 lists the guesses"
    else:
        guess = facts if len(facts) <= _LONGEST_GUESS else ", then ".join(step.name for step in best.steps[-3:])
        finding = looks(sample) + (f". The output is only a guess: {guess}" if best.steps else "")
    return f"unsure, no confident reading. {finding}{note}. {_remedies(best, constraints, sample)} may help"


def looks(sample: str) -> str:
    from unshift.analysis.description import describe

    return f"It looks like {describe(sample)}"


def _remedies(best: Candidate, constraints: Constraints, sample: str) -> str:
    remedies = ["more text"] if sum(map(str.isalpha, best.plaintext[: 10 * _PLENTY])) < _PLENTY else []
    is_writing = layout_of(sample).is_writing
    remedies += ["the language (--language)"] if len(constraints.languages) > 1 and is_writing else []
    remedies += ["another --crib" if constraints.cribs else "a known word (--crib)"]
    remedies += ["leaving out --cipher"] if constraints.is_named else []
    remedies += ["a harder search (--effort 10)"] if constraints.effort == 1 and not constraints.is_named else []
    listed = " or ".join(filter(None, [", ".join(remedies[:-1]), *remedies[-1:]]))
    return listed.capitalize()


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
