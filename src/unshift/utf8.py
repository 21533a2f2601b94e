"""UTF-8, the form in which every package hands text to another."""

from collections.abc import Callable, Iterable, Iterator

from unshift.alphabets import MARKS
from unshift.errors import UnshiftError

CHUNK = 1 << 18  # Small enough to stay in the processor's cache from reading to writing.


class Message:
    """UTF-8 that can be read at any offset, wherever it is kept."""

    def __init__(self, size: int, read: Callable[[int, int], bytes]) -> None:
        self.size = size
        self.read = read

    @classmethod
    def of(cls, data: bytes) -> "Message":
        return cls(len(data), lambda offset, count: data[offset : offset + count])

    def chunks(self, end: int | None = None) -> Iterator[bytes]:
        end = self.size if end is None else end
        return (self.read(offset, min(CHUNK, end - offset)) for offset in range(0, end, CHUNK))


def as_bytes(data: object) -> bytes:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise UnshiftError(f"the text must be str or bytes, not {type(data).__name__}")
    return bytes(data)


def to_bytes(text: str) -> bytes:
    """UTF-8, with the bytes that `to_text` could not decode as they were. Any other lone surrogate survives too."""
    try:
        return text.encode("utf-8", "surrogateescape")
    except UnicodeEncodeError:
        return text.encode("utf-8", "surrogatepass")


def to_text(data: bytes) -> str:
    """The reverse of `to_bytes`. Bytes that are not UTF-8 become surrogates, as in Python's file names."""
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "surrogateescape")


def whole_characters(chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The same bytes, cut so that no character is parted from its own bytes or marks. A whole line is never held."""
    held = b""
    for chunk in chunks:
        data = held + chunk
        cut = len(data) if data.endswith(b"\n") else _last_character(data)
        held = data[cut:]
        if cut:
            yield data[:cut]
    if held:
        yield held


def _last_character(data: bytes) -> int:
    if data[-1:].isascii():
        return max(len(data) - 1, 0)
    starts = [at for at in range(max(len(data) - 16, 0), len(data)) if data[at] & 0xC0 != 0x80]
    for at in reversed(starts):
        character = data[at : at + 4].decode("utf-8", "replace")[0]
        if character != "\ufffd" and not MARKS[0] <= character <= MARKS[-1] and character not in "\u3099\u309a":
            return at
    return starts[-1] if starts else len(data)
