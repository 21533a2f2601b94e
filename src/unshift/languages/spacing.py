"""Puts the word breaks back into a text that is run together or set in groups. Only white space ever changes."""

import re
from collections.abc import Callable, Iterator
from itertools import groupby, pairwise

from unshift.alphabets import MARKS
from unshift.languages import Language
from unshift.languages.layout import layout_of
from unshift.languages.model import UNIT, Model, model_of
from unshift.native.scoring import WordBreaks

LONGEST = 1 << 20  # Characters.
_GLANCE = 300  # Characters enough to judge a line.
_BESIDE_PLAIN_TEXT = 8.0  # Nats against a line's lacking breaks when others have them: it may be a name or a tag.
_PROSE, _GIBBERISH = 2.7, 3.0  # Nats a letter.
_FEWEST_LETTERS_REGROUPED = 20
_AROUND_A_FILLER = 20

# Flags, notes and addresses stay as they are. A flag's name may be the end of a run of words.
_KEPT = re.compile(
    r"((?:(?<![^\W_])\w{1,12}|(?i:picoctf|flag|ctf))?\{[^{}\n]{0,400}\}|\[[^\[\]\n]{0,400}\]"
    r"|\b(?:NCL|SKY)-[A-Z]{4}-[0-9]{4}\b|(?<!\S)(?=\S{0,40}(?:://|@|www\.))\S+)"
)
_MAY_HAVE_PIECES = re.compile(r"[\n\r:{\[]|[^a-z]{10}$")
_LEAD_IN = re.compile(r"(?:.{0,200}:[ \t]+(?=\S)|.{0,200}[a-z]\S{0,3}[ \t]+(?=[A-Z0-9][^a-z]{9,}$))?")
# Where a break is plain without the model: after a stop, around a number or brackets, and before a capital.
_PLAIN_BREAK = re.compile(
    r"(?:(?<=[,;:!?])|(?<=\w\w\.))(?=[^\W\d_])|(?<=[^\W\d_])(?=[\d(])|(?<=[a-z][a-z])(?=[A-Z])"
    r"|(?<=[\d)])(?=[^\W\d_])(?!(?i:(?<=1)st|(?<=2)nd|(?<=3)rd))"
)

WithoutFillers = Callable[[str], str]


def with_word_breaks(text: str, language: Language, without_fillers: WithoutFillers = str) -> str | None:
    """The text with the breaks that it lacked, and no fillers. None if it lacks none or is longer than `LONGEST`."""
    if len(text) > LONGEST:
        return None
    model = model_of(language)
    if _is_a_plain_sentence(text, model):
        return None
    pieces, is_open = [], False
    for lacks_breaks, piece in _pieces(text, model, without_fillers):
        pieces += [" "] * (is_open and piece[:1].isalnum())
        pieces.append(_split(piece, model, without_fillers) if lacks_breaks else piece)
        is_open = lacks_breaks and piece[-1:].isalnum()
    spaced = "".join(pieces)
    return spaced if spaced != text else None


def _is_a_plain_sentence(text: str, model: Model) -> bool:
    """A quick answer for the usual case: one line of words, with no mark after which a run of letters may start."""
    if len(text) > _GLANCE or _MAY_HAVE_PIECES.search(text.strip()) or (layout := layout_of(text)).looks_grouped:
        return False
    return len(layout.words) > 2 and model.cost(text) < _GIBBERISH * sum(layout.words)


def _pieces(text: str, model: Model, without_fillers: WithoutFillers) -> Iterator[tuple[bool, str]]:
    """The text in order, and whether each piece lacks breaks. A word may run on from one line to the next."""
    for index, stretch in enumerate(_KEPT.split(text)):
        if index % 2:
            yield False, stretch
            continue
        marked = _lines(stretch, model, without_fillers, _BESIDE_PLAIN_TEXT * (stretch != text))
        for lacks_breaks, lines in groupby(marked, key=lambda pair: pair[0]):
            yield lacks_breaks, "".join(line for _, line in lines)


def _lines(text: str, model: Model, without_fillers: WithoutFillers, margin: float) -> Iterator[tuple[bool, str]]:
    lines = text.splitlines(keepends=True)
    margin = _BESIDE_PLAIN_TEXT if "\n" in text.strip() else margin
    for is_alike, run in _alike_lines(lines):
        if is_alike and _lacks_breaks(without_fillers("".join(run)[:_GLANCE]), model, margin):
            yield True, "".join(run)
            continue
        before = ""
        for line in run:
            lead_in = found[0] if (found := _LEAD_IN.match(line[:_GLANCE])) else ""
            body = line[len(lead_in) :]
            lacks = _lacks_breaks(without_fillers(body[:_GLANCE]), model, margin)
            lacks = lacks or (not lead_in and _carries_on(before, body))
            yield from [(False, lead_in)] * bool(lead_in) + [(lacks, body)]
            before = body if lacks else ""


def _alike_lines(lines: list[str]) -> Iterator[tuple[bool, list[str]]]:
    """Lines of one shape are judged together, with the line that ends them, since each may be too short to tell."""
    run: list[str] = []
    others: list[str] = []
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if run and _carries_on(run[-1], line):
            run.append(line)
            continue
        if run:
            yield True, run
        run = [line] if _shape(line) == _shape(following) and _carries_on(line, following) else []
        if not run:
            others.append(line)
        elif others:
            yield False, others
            others = []
    yield bool(run), run or others


def _shape(line: str) -> list[int]:
    return list(map(len, line.split()))


def _carries_on(before: str, line: str) -> bool:
    """Whether the line has groups like those of the one before, the last perhaps shorter."""
    sizes, own = _shape(before), _shape(line)
    is_alike = bool(sizes and own) and before.isupper() == line.isupper() and before.islower() == line.islower()
    return is_alike and set(sizes + own[:-1]) == {sizes[0]} and own[-1] <= sizes[0]


def _lacks_breaks(text: str, model: Model, margin: float) -> bool:
    """Whether the words are likelier with the gaps ignored, and any break allowed."""
    letters = sum(map(str.isalpha, text))
    if not letters or layout_of(text).is_data:
        return False
    groups = ["a" * size for token in text.split() if (size := sum(map(str.isalnum, token)))]
    gaps, as_it_stands = layout_of(" ".join(groups)), model.cost(text)
    is_even = gaps.looks_grouped or len(groups) == 2
    if not is_even and (letters < _FEWEST_LETTERS_REGROUPED or as_it_stands < _GIBBERISH * letters):
        return False
    joined = model.words.cost(model.symbols.encode("".join(text.split())), 0) / UNIT
    return joined + gaps.grouping + margin < as_it_stands and (is_even or joined < _PROSE * letters)


def _split(text: str, model: Model, without_fillers: WithoutFillers) -> str:
    """A line end that falls inside a word moves to the word's end."""
    parts = re.split(r"(\s+)", _without_true_fillers(text, model, without_fillers).strip())
    joined = "".join(parts[::2])
    breaks = {found.start() for found in _PLAIN_BREAK.finditer(joined)} | _word_starts(joined, model)
    line_ends, place = {}, 0
    for before, gap in zip(parts[::2], parts[1::2], strict=False):
        place += len(before)
        if not (joined[place - 1].isalnum() or joined[place - 1] in "'’") or not joined[place].isalnum():
            breaks.add(place)
        if "\n" in gap:
            line_ends[place] = "\r\n" if "\r\n" in gap else "\n"
    words, start, waiting = [], 0, ""
    for place in sorted(breaks | line_ends.keys()):
        waiting = line_ends.get(place, waiting)
        if place in breaks:
            words += [joined[start:place], waiting or " "]
            start, waiting = place, ""
    return text[: len(text) - len(text.lstrip())] + "".join(words) + joined[start:] + text[len(text.rstrip()) :]


def _without_true_fillers(text: str, model: Model, without_fillers: WithoutFillers) -> str:
    joined = "".join(text.split())
    if not (suspects := list(_dropped(joined, without_fillers(joined)))):
        return text
    symbols, places = model.symbols.encode(joined), [found.start() for found in re.finditer(r"\S", text)]
    fillers = {places[at] for at in suspects if _is_filler(symbols, at, model)}
    return "".join(character for place, character in enumerate(text) if place not in fillers)


def _word_starts(text: str, model: Model) -> set[int]:
    """Where one word follows straight on another. An accent stays with the letter before it."""
    symbols = model.symbols.encode(text)
    skipped = {mark.start() for mark in re.finditer(f"[{MARKS}]", text)}
    places = [place for place in range(len(text)) if place not in skipped]
    starts = WordBreaks(model.words, bytes(map(symbols.__getitem__, places))).word_starts()
    if model.language.code == "en":
        starts = _without_lone_letters("".join(text[place].lower()[0] for place in places), starts)
    return {places[at] for at in starts[1:] if max(symbols[places[at - 1]], symbols[places[at]]) < model.symbols.space}


def _without_lone_letters(text: str, starts: list[int]) -> list[int]:
    """The word list has every letter as a word. But several together are an acronym, and a lone s is an ending."""
    words = [text[start:end] for start, end in pairwise([*starts, len(text)])]
    is_lone = [len(word) == 1 and word not in "ai" for word in words]
    return [
        start
        for index, start in enumerate(starts)
        if not (index and is_lone[index] and (is_lone[index - 1] or words[index] == "s"))
    ]


def _dropped(text: str, shorter: str) -> Iterator[int]:
    """The places of the characters that the shorter text lacks."""
    kept = 0
    for place, character in enumerate(text if shorter != text else ""):
        if shorter[kept : kept + 1] == character:
            kept += 1
        else:
            yield place


def _is_filler(symbols: bytes, place: int, model: Model) -> bool:
    """The X of EXECUTE only looks like one."""
    before = symbols[max(place - _AROUND_A_FILLER, 0) : place]
    after = symbols[place + 1 : place + 1 + _AROUND_A_FILLER]
    return model.words.cost(before + after, 0) < model.words.cost(before + symbols[place : place + 1] + after, 0)
