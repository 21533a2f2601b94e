"""Splits a stream into lines, whichever line ends it has."""

from collections.abc import Iterable, Iterator

from unshift.errors import MESSAGE_LIMIT, too_long


def line_batches(chunks: Iterable[bytes], needed_by: str, cure: str) -> Iterator[list[bytes]]:
    """The lines that each chunk completes, with their ends: LF, CRLF or CR. An endless line is refused."""
    partial = bytearray()
    for chunk in chunks:
        # A final CR waits, since the next chunk may bring its LF.
        cut = max(chunk.rfind(b"\n"), chunk.rfind(b"\r", 0, -1)) + 1
        lines = []
        if cut or (chunk and partial.endswith(b"\r")):
            lines = (bytes(partial) + chunk[:cut]).splitlines(keepends=True)
            partial.clear()
        partial += chunk[cut:]
        if max(len(partial), len(lines[0].rstrip(b"\r\n")) if lines else 0) > MESSAGE_LIMIT:
            raise too_long(needed_by, cure)
        if lines:
            yield lines
    if partial:
        yield [bytes(partial)]
