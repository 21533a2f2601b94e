"""Splits a stream into lines, whichever line ends it has."""

from collections.abc import Iterable, Iterator

from unshift.errors import MESSAGE_LIMIT, too_long


def line_batches(chunks: Iterable[bytes], limit: int | None = MESSAGE_LIMIT) -> Iterator[list[bytes]]:
    """The lines that each chunk completes, with their ends: LF, CRLF or CR."""
    partial = bytearray()
    for chunk in chunks:
        # A final CR waits, since the next chunk may bring its LF.
        cut = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
        lines = []
        if cut or (chunk and partial.endswith(b"\r")):
            lines = (bytes(partial) + chunk[:cut]).splitlines(keepends=True)
            partial.clear()
        partial += chunk[cut:]
        if limit and max(len(partial), len(lines[0].rstrip(b"\r\n")) if lines else 0) > limit:
            raise too_long("each line under --lines", "leave out --lines")
        if lines:
            yield lines
    if partial:
        yield [bytes(partial)]
