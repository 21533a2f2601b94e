"""Names the encoding of bytes that are not UTF-8: the one under which they make the cheapest text.

General detectors rely on letter frequencies, which a cipher has moved, so this lets the cracker's own costs decide.
"""

import codecs
import re
from collections.abc import Callable
from math import log

from unshift.cracking.hints import Hints
from unshift.cracking.search import search
from unshift.errors import UnshiftError, quoted
from unshift.languages.costs import noise_cost
from unshift.languages.layout import NOT_TEXT, character_cost, tidy
from unshift.solvers.workers import Workers
from unshift.utf8 import Message, to_bytes

# Estimates of how often each is met. Here UTF-8 means damaged UTF-8, and the Windows forms of
# Shift-JIS and Big5 stand for them, since they hold more.
ENCODINGS = {
    "cp1252": 0.45,
    "utf-8": 0.15,
    "cp1251": 0.15,
    "koi8-r": 0.04,
    "gbk": 0.05,
    "cp932": 0.04,
    "cp950": 0.03,
    "cp1250": 0.03,
    "cp1253": 0.02,
    "cp1254": 0.02,
    "koi8-u": 0.005,
}
_WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
_EXCERPT = 1200
_CONTENDER = 25.0  # Nats. A key word hides the language from the first test, so the close ones get a second.
_IN_DOUBT = log(10)
_CONTROLS = bytes([*range(9), *range(14, 27), *range(28, 32), 127])

# Does the command's job on a reading of the bytes, and returns the cost of that reading and the result.
Trial = Callable[[str], tuple[float, str]]


def legacy_encoding(evidence: bytes, trial: Trial, as_unicode: bool = False) -> tuple[str, list[str]]:
    """The likeliest encoding, and its close rivals that would give other output."""
    excerpt = _excerpt(evidence)
    readings: dict[str, str] = {}
    for encoding in ENCODINGS:
        text = _decode(excerpt, encoding)
        # An encoding that would not give the same bytes back is no candidate.
        if text is not None and text.encode(encoding, "surrogateescape") == excerpt:
            readings.setdefault(text, encoding)
    costs = {text: best_cost(text) - log(ENCODINGS[encoding]) for text, encoding in readings.items()}

    outcomes = []
    for text, encoding in readings.items():
        if costs[text] <= min(costs.values()) + _CONTENDER + len(text) / 2:
            cost, result = trial(text)
            output = _output(result, "utf-8" if as_unicode else encoding)
            outcomes.append((min(costs[text], cost - log(ENCODINGS[encoding])), encoding, output))
    (least, best, expected), *others = sorted(outcomes)
    return best, [encoding for cost, encoding, output in others if cost < least + _IN_DOUBT and output != expected]


def best_cost(text: str) -> float:
    """The cost of the text under its best shift, or as noise."""
    return best_reading(text, Hints("caesar"))[0]


def best_reading(text: str, hints: Hints, workers: Workers | None = None) -> tuple[float, str]:
    """The cost of the text's cheapest explanation, noise included, and its best plaintext."""
    ranking = search(Message.of(to_bytes(text)), hints, workers or Workers())
    view, best = ranking.views[0], ranking.best
    cost = min(ranking.cheapest_noise(), best.total if best else float("inf"))
    # What the sample leaves out counts as noise, so that readings with different samples can be compared.
    left_out = 0 if view.is_whole else noise_cost(tidy(text)) - ranking.noise(view.text)
    return cost + left_out, best.plaintext if best else text


def wide_encoding(head: bytes, family: str | None, name: str) -> str | None:
    """The UTF-16 or UTF-32 that explains bytes without a mark, or None for narrow text. Refuses a binary file."""
    costs = {encoding: _plain_cost(head, encoding) for encoding in _WIDE if encoding.startswith(family or "")}
    best = min(costs, key=costs.__getitem__)
    if family or (reads_better(head, best) and _is_text(_decode(head, best) or "")):
        return best
    controls = len(head) - len(head.translate(None, _CONTROLS))
    invalid = head.decode("utf-8", "replace").count("\ufffd")
    if b"\0" in head and controls > 0.04 * len(head) and controls + invalid > 0.3 * len(head):
        cure = "If it is text after all, save it as UTF-8, or give the command its --encoding"
        raise UnshiftError(f"{quoted(name, 300)} is binary, not text. {cure}")
    return None


def reads_better(head: bytes, encoding: str) -> bool:
    """Whether the bytes make cheaper text in this wide encoding than a byte at a time."""
    return _plain_cost(head, encoding) < sum(character_cost(chr(byte)) if byte < 128 else 4.0 for byte in head)


def _is_text(text: str) -> bool:
    costs = list(map(character_cost, text))
    return bool(costs) and costs.count(NOT_TEXT) <= 0.02 * len(costs) and sum(costs) < 9.5 * len(costs)


def _plain_cost(data: bytes, encoding: str) -> float:
    text = _decode(data, encoding)
    if not text:
        return float("inf")
    return sum(map(character_cost, text)) + NOT_TEXT * (len(data) % len("a".encode(encoding)))


def _decode(data: bytes, encoding: str) -> str | None:
    try:
        if encoding in _WIDE:
            return codecs.getincrementaldecoder(encoding)("replace").decode(data)
        return data.decode(encoding, "surrogateescape")
    except UnicodeError:
        return None


def _excerpt(evidence: bytes) -> bytes:
    """The surroundings of the bytes beyond ASCII, cut at white space, which no multi-byte character contains."""
    pieces, size, done = [], 0, 0
    high = re.compile(rb"[\x80-\xff]\S{0,600}(?:\s+\S{1,40}(?=\s|\Z)){0,4}")
    while size < _EXCERPT and (found := high.search(evidence, done)):
        start = max(done, found.start() - 40)
        pieces.append(evidence[start : found.end()])
        size, done = size + found.end() - start, found.end()
    return b"".join(pieces)


def _output(text: str, encoding: str) -> bytes:
    try:
        return text.encode(encoding, "surrogateescape")
    except UnicodeEncodeError:
        return text.encode(encoding, "replace")
