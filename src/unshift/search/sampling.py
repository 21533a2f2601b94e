"""Picks the bounded passage of a message that is cracked in its place."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache

from unshift.ciphers.running import look_up
from unshift.languages.frequencies import coincidence
from unshift.languages.layout import layout_of
from unshift.utf8 import CHUNK, Message, to_bytes, to_text

WINDOW = 4096
_PROBES = (16, 600)  # The second round runs only when the first finds little.
_FEW_LINES, _FEW_REPEATS = 10, 7  # A number in words has a digit several times.
_RICH = 300  # Letters in distinct words: plenty for a shift, and enough for the other ciphers.


def passage(message: Message) -> tuple[int, str]:
    """The offset and text of the passage that looks most like prose. It is one piece, so a key runs through it."""
    if message.size <= WINDOW:
        offset, text = 0, to_text(message.read(0, WINDOW))
    else:
        offset, text = _best_window(message)
    start, end = _informative_span(text, message.size <= WINDOW)
    return offset + len(to_bytes(text[:start])), text[start:end]


def opening_of(message: Message) -> str:
    return _window(message, 0)[1]


def prose_offset(message: Message) -> int:
    return passage(message)[0]


def _best_window(message: Message) -> tuple[int, str]:
    @cache
    def worth(offset: int) -> float:
        # Some keys can only be found from the opening, so it wins unless it is clearly worse.
        return _richness(_window(message, offset)[1]) * (1 if offset else 1.5)

    last = message.size - WINDOW
    best = 0
    for probes in _PROBES:
        best = max([best, *range(0, last, max(last // probes, WINDOW // 2)), last], key=worth)
        if worth(best) >= _RICH:
            break
    else:
        best = max([best, *_novelties(message, last)], key=worth)
    return _window(message, best)


def _novelties(message: Message, last: int) -> Iterator[int]:
    """Where a byte first appears. Prose hidden between the probes nearly always brings a new one."""
    is_new = bytearray(byte >= ord("A") for byte in range(256))
    for index, chunk in enumerate(message.chunks()):
        while (at := look_up(chunk, bytes(is_new)).find(1)) >= 0:
            is_new[chunk[at]] = False
            yield min(max(index * CHUNK + at - 200, 0), last)


def _window(message: Message, offset: int) -> tuple[int, str]:
    """The text at about this offset, without the broken word or character at either end."""
    data = message.read(offset, WINDOW)
    if offset + WINDOW < message.size:
        cut = re.search(rb"\s\S{0,60}\Z|[\xc0-\xff][\x80-\xbf]{0,3}\Z|\Z", data[-61:])
        data = data[: len(data) - len(cut[0])] if cut else data
    skipped = re.match(rb"\S{0,60}\s+|[\x80-\xbf]{0,3}", data) if offset else None
    start = skipped.end() if skipped else 0
    return offset + start, data[start:].decode("utf-8", "surrogateescape")


@cache
def _words() -> re.Pattern[str]:
    """Words that touch no digit, and long runs in pieces. Bytes that are not UTF-8 may be letters too."""
    letter = "A-Za-z\u00c0-\u024f\u0300-\u052f\udcc0-\udcff"
    return re.compile(f"[{letter}]{{16}}|(?<![0-9{letter}])[{letter}]{{1,15}}(?![0-9{letter}])")


def _richness(text: str) -> float:
    """How many letters the distinct words have, discounted unless they repeat about as often as a language's do."""
    letters = "".join(set(_words().findall(text))).lower()
    if len(letters) < 2:
        return len(letters)
    index = coincidence(list(map(letters.count, set(letters))), assumed_pairs=50)
    return min(len(letters), 2 * _RICH) * min(index / 0.055, 0.11 / index, 1) ** 4


def _informative_span(text: str, is_whole: bool) -> tuple[int, int]:
    """All of the text, unless repetition would drown the rest, or in a long message a stretch without words."""
    tokens = text.split()
    if len(text) < 200 and len(set(tokens)) >= 0.7 * len(tokens):
        return 0, len(text)
    counts = Counter(_words().findall(text))
    if not counts:
        return 0, len(text)
    commonest = max(counts.values())
    repetitive = (commonest > _FEW_REPEATS and 5 * commonest > counts.total()) or 4 * len(counts) < counts.total()
    lines = Counter(filter(str.strip, text.splitlines()))
    repetitive |= max(lines.values()) > max(_FEW_LINES, lines.total() / 2)
    if not repetitive and (is_whole or 4 * sum(len(word) * count for word, count in counts.items()) > len(text)):
        return 0, len(text)
    # A program's cost already allows for its repeated names, but not for one line over and over.
    if layout_of(text).is_source_code and 2 * len(lines) > lines.total():
        return 0, len(text)

    # The stretch with the most new letters, less repeated ones: Kadane's maximum subarray.
    seen: Counter[str] = Counter()
    best, span, running, start = 0.0, (0, len(text)), 0.0, 0
    for word in _words().finditer(text):
        if running <= 0:
            running, start = 0.0, word.start()
        running += len(word[0]) * (1, 0, -0.5)[min(seen[word[0]], 2)]
        seen[word[0]] += 1
        if running > best:
            best, span = running, (start, word.end())
    # Keep the rest of the first and last tokens, such as a flag's braces.
    head = re.search(r"\S{0,40}\Z", text[max(span[0] - 40, 0) : span[0]])
    tail = re.match(r"\S{0,40}", text[span[1] : span[1] + 40])
    return span[0] - len(head[0] if head else ""), span[1] + len(tail[0] if tail else "")
