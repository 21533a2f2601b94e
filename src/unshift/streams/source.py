"""Where the input comes from."""

from __future__ import annotations

import os
import stat
from collections.abc import Iterable, Iterator
from io import FileIO
from itertools import chain

from unshift.errors import UnshiftError, quoted
from unshift.utf8 import CHUNK, Message

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

_TAIL = 1024
_PATIENCE = 0.2  # Seconds.
_IN_MEMORY = 4 << 20


class Source:
    """A file, a pipe or a given text. `size` is None when it cannot be known beforehand."""

    def __init__(self, name: str, file: FileIO | None = None, data: bytes = b"") -> None:
        self.name = name
        self.file = file
        self.on_read: Callable[[int], None] = lambda count: None
        self.size: int | None = len(data)
        self._data = data
        self._start = 0
        if file:
            status = os.fstat(file.fileno())
            # Files under /proc claim to be empty, so they are read like pipes.
            self._start = file.tell() if stat.S_ISREG(status.st_mode) else 0
            self.size = (
                max(status.st_size - self._start, 0) if stat.S_ISREG(status.st_mode) and status.st_size else None
            )

    @classmethod
    def open(cls, path: str | None, suggest_text: bool = True) -> Source:
        """The file at `path`, or standard input for None or `-`."""
        if path is None or path == "-":
            try:
                return cls("standard input", _unbuffered(0))
            except OSError as error:
                raise UnshiftError(f"cannot read standard input ({error.strerror}): name a file") from None
        try:
            return cls(path, _unbuffered(path))
        except (PermissionError, IsADirectoryError):
            if os.path.isdir(path):  # Windows calls this a lack of permission.
                raise UnshiftError(f"{quoted(path, 300)} is a folder: name a file in it") from None
            raise UnshiftError(f"cannot read {quoted(path, 300)}: permission denied. Check who may read it") from None
        except OSError as error:
            cure = "Check the name" + (", or use --text to give the text itself" if suggest_text else "")
            raise UnshiftError(f"cannot read {quoted(path, 300)}: {(error.strerror or '').lower()}. {cure}") from None

    def close(self) -> None:
        if self.file:
            self.file.close()

    def is_file(self, file: str | int) -> bool:
        """Whether this path or descriptor leads to the ordinary file that is being read."""
        try:
            return bool(self.file and self.size and os.path.samestat(os.fstat(self.file.fileno()), os.stat(file)))
        except OSError:
            return False

    def is_terminal(self) -> bool:
        return self.file is not None and self.file.isatty()

    def chunks(self) -> Iterator[bytes]:
        """All the input, as soon as each part of it arrives. A pipe can be read only once."""
        # Once glibc has freed a block this large, it stops handing each chunk's memory back to the system,
        # which would cost more than all the other work.
        bytes(16 * CHUNK)
        offset = 0
        while chunk := self._next() if self.size is None else self._lines_at(offset):
            offset += len(chunk)
            self.on_read(offset)
            yield chunk

    def read(self, offset: int, count: int) -> bytes:
        if self.file is None:
            return self._data[offset : offset + count]
        self.file.seek(self._start + offset)
        return self._next(count)

    def message(self, start: int = 0) -> Message:
        return Message((self.size or 0) - start, lambda offset, count: self.read(start + offset, count))

    def rereadable(self) -> Source:
        return self if self.size is not None else spooled(self.name, self.chunks())

    def _lines_at(self, offset: int) -> bytes:
        """A chunk that ends with a line if it can, which spares the ciphers two copies of it."""
        tail = self.read(offset + CHUNK - _TAIL, _TAIL)
        return self.read(offset, CHUNK - _TAIL + (tail.rfind(b"\n") + 1 or _TAIL))

    def _next(self, count: int = CHUNK) -> bytes:
        assert self.file is not None
        try:
            # None means that a non-blocking pipe is empty for now, not that it has ended.
            while not self._is_ready() or (data := self.file.read(count)) is None:
                pass
        except OSError as error:
            raise UnshiftError(f"cannot read {quoted(self.name, 300)}: {error.strerror}") from None
        return data

    def _is_ready(self) -> bool:
        """Waits only briefly: Python would not notice a Ctrl-C that came just before it began a long wait."""
        if self.file is None or self.size is not None or os.name != "posix":
            return True
        import select

        return bool(select.select([self.file], [], [], _PATIENCE)[0])


def _unbuffered(file: str | int) -> FileIO:
    # On a Windows console `open` gives an object that reads UTF-8, where `FileIO` would read the old code page.
    return open(file, "rb", buffering=0, closefd=isinstance(file, str))


def spooled(name: str, chunks: Iterable[bytes]) -> Source:
    """The chunks, kept in memory, or if they are many in a temporary file that has no name to leave behind."""
    held = bytearray()
    rest = iter(chunks)
    for chunk in rest:
        held += chunk
        if len(held) > _IN_MEMORY:
            break
    else:
        return Source(name, data=bytes(held))

    import tempfile

    try:
        with tempfile.TemporaryFile() as file:
            file.writelines(chain([held], rest))
            file.seek(0)
            return Source(name, FileIO(os.dup(file.fileno())))
    except OSError as error:
        cure = "free some space, or point TMPDIR elsewhere"
        raise UnshiftError(f"cannot keep {name} in a temporary file ({error.strerror}): {cure}") from None
