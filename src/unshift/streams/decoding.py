"""Reads any supported encoding as UTF-8, and writes the result back in it."""

from __future__ import annotations

import codecs
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from unshift.errors import UnshiftError, quoted
from unshift.streams.encodings import MARKS, guesses, is_wide_or_binary, named_encoding
from unshift.streams.source import Source, spooled
from unshift.utf8 import CHUNK, Message

_EVIDENCE = 4096
_LOOK_AHEAD = 16 << 20


class Text:
    """A source's text. ASCII reads alike in most encodings, so the choice waits for the first other byte.

    `on_guess` hears of an encoding that had to be guessed, and of its rivals. A `raw` source is never decoded, and
    nor is one that `is_ciphertext` claims when it is shown bytes that are not UTF-8.
    """

    def __init__(
        self, source: Source, encoding: str | None, on_guess: Callable[[str, list[str]], None], raw: bool = False
    ) -> None:
        self.source = source
        self.encoding = named_encoding(encoding) if encoding is not None else None
        self.mark = b""
        self.raw = raw
        self.is_ciphertext: Callable[[bytes], bool] = lambda evidence: False
        self._on_guess = on_guess
        self._odd_bytes = b""  # Half a character at the end of UTF-16 or UTF-32.
        self._wrote_utf8 = False

    def chunks(self) -> Iterator[bytes]:
        """The text in UTF-8, without its byte order mark. Bytes that are not valid survive for `encoded`."""
        rest = self.source.chunks()
        rest = chain([self._open(rest)], rest)
        if self.encoding is None:
            for chunk in rest:
                if not chunk.isascii():
                    chunk = _with_evidence(chunk, rest)
                    self._settle(chunk)
                    rest = chain([chunk], rest)
                    break
                yield chunk
        yield from self._decoded(rest)

    def message(self, find_prose: Callable[[Message], int]) -> Message:
        """The text in UTF-8, to be read at any offset. In a large file, the encoding is taken from its prose."""
        self.source = source = self.source.rereadable()
        self._open(iter([source.read(0, CHUNK)]))
        is_open = self.encoding is None and (source.size or 0) > _LOOK_AHEAD
        if is_open and not (evidence := source.read(find_prose(source.message()), 2 * _EVIDENCE)).isascii():
            self._settle(evidence)
        # A source that is ASCII so far is used as it is, and `chunks` settles the rest if it comes to that.
        is_utf8 = self.encoding in (None, "utf-8")
        return source.message(len(self.mark)) if is_utf8 else spooled(source.name, self.chunks()).message()

    def encoded(self, chunks: Iterable[bytes], keep_mark: bool = True) -> Iterator[bytes]:
        """UTF-8 made from `chunks`, back in the source's encoding."""
        decoder = codecs.getincrementaldecoder("utf-8")("surrogatepass")
        encoder = None
        started = False
        for chunk in chain(chunks, [b""]):
            if not started and (keep_mark or self.encoding != "utf-8"):
                yield self.mark
            started = True
            if self.encoding in (None, "utf-8"):
                # A file is still unsettled only after megabytes of ASCII, so a glance at each chunk is enough.
                glance = chunk if self.source.size is None else chunk[:_EVIDENCE]
                self._wrote_utf8 = self._wrote_utf8 or (self.encoding is None and not glance.isascii())
                yield chunk
                continue
            assert self.encoding
            encoder = encoder or codecs.getincrementalencoder(self.encoding)(self._errors())
            try:
                yield encoder.encode(decoder.decode(chunk))
            except UnicodeEncodeError as error:
                raise UnshiftError(
                    f"the result has {quoted(error.object[error.start])}, which {self.encoding} lacks: "
                    "save the file as UTF-8, or choose another --alphabet or --encoding"
                ) from None
            except UnicodeDecodeError:
                raise UnshiftError(f"the result is not text, so {self.encoding} cannot hold it: use UTF-8") from None
        yield (encoder.encode("", final=True) if encoder else b"") + self._odd_bytes

    def _open(self, chunks: Iterator[bytes]) -> bytes:
        """Settle what the first bytes can, and return them without their mark."""
        head = b""
        if self.raw:
            self.encoding = "utf-8"
            return head
        for chunk in chunks:
            head += chunk
            if len(head) >= 64 or (head.endswith(b"\n") and b"\0" not in head and not head.startswith(b"\xff")):
                break
            if head.startswith(tuple(MARKS.values())) and len(head) >= 4:
                break
        for encoding, mark in MARKS.items():
            if head.startswith(mark) and encoding.startswith(self.encoding or ""):
                self.encoding, self.mark = encoding, mark
                return head[len(mark) :]
        if self.encoding in ("utf-16", "utf-32") or (self.encoding is None and is_wide_or_binary(head[:_EVIDENCE])):
            self._guess(head[: min(len(head), _EVIDENCE) // 4 * 4] or head, head)
        if self.encoding is None and self.source.size is not None:
            self._look_ahead()
        return head

    def _look_ahead(self) -> None:
        """Settle a file's encoding before anything is written, if its start can."""
        for offset in range(0, min(self.source.size or 0, _LOOK_AHEAD), CHUNK):
            if not self.source.read(offset, CHUNK).isascii():
                self._settle(self.source.read(offset, 2 * CHUNK))
                return

    def _settle(self, evidence: bytes) -> None:
        try:
            codecs.utf_8_decode(evidence, "strict", len(evidence) < _EVIDENCE)
        except UnicodeDecodeError:
            self._guess(_lines_beyond_ascii(evidence), evidence)
        else:
            self.encoding = "utf-8"
        if self._wrote_utf8 and self.encoding != "utf-8":
            raise UnshiftError(f"the input began as ASCII but is {self.encoding}: add --encoding {self.encoding}")

    def _guess(self, evidence: bytes, uncut: bytes) -> None:
        if self.encoding is None and self.is_ciphertext(uncut):
            self.encoding, self.raw = "utf-8", True
            return
        self.encoding, *rivals = guesses(evidence, self.source.name, self.encoding)
        self._on_guess(self.encoding, rivals)

    def _errors(self) -> str:
        return "surrogatepass" if (self.encoding or "").startswith(("utf-16", "utf-32")) else "surrogateescape"

    def _decoded(self, chunks: Iterator[bytes]) -> Iterator[bytes]:
        if self.encoding in (None, "utf-8"):
            yield from chunks
            return
        # In Shift-JIS the second byte of a character can be an ASCII letter, so decode first.
        decoder = codecs.getincrementaldecoder(self.encoding or "")(self._errors())
        try:
            for chunk in chunks:
                yield decoder.decode(chunk).encode("utf-8", "surrogatepass")
            if self._errors() == "surrogatepass":
                self._odd_bytes = decoder.getstate()[0]
            else:
                yield decoder.decode(b"", final=True).encode("utf-8", "surrogatepass")
        except UnicodeError:
            raise UnshiftError(f"{self.source.name} is not valid {self.encoding}: name another --encoding") from None


def _lines_beyond_ascii(data: bytes) -> bytes:
    """Some whole lines from the first byte that says anything, since half a character would rule its encoding out."""
    first = len(data) - len(data.lstrip(bytes(range(128))))
    start = max(data.rfind(b"\n", 0, first) + 1, first - 200)
    lines = data[start : start + 4 * _EVIDENCE]
    end = len(lines) if len(lines) < _EVIDENCE else lines.rfind(b"\n") + 1 or lines.rfind(b" ") + 1
    return lines[:end] if end > first - start else lines


def _with_evidence(chunk: bytes, rest: Iterator[bytes]) -> bytes:
    """The chunk, and more if it ends mid-line, since its last character may be cut short or be its only clue."""
    enough = len(chunk) + _EVIDENCE
    while not chunk.endswith(b"\n") and len(chunk) < enough and (more := next(rest, b"")):
        chunk += more
    return chunk
