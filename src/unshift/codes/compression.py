"""Compression, by the standard library. What comes out is held to the size of a message."""

from __future__ import annotations

from collections.abc import Iterator
from importlib import import_module

from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.codes.base import Code
from unshift.codes.files import COMPRESSED
from unshift.errors import UnshiftError
from unshift.utf8 import to_bytes

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, ClassVar

_DRAWN = 12  # Bytes.


class Swollen(UnshiftError):
    pass


class Compression(Code):
    takes_bytes = True
    library: ClassVar[str]

    @classmethod
    def worth_trying(cls, text: str) -> Iterator[tuple[Cipher, float]]:
        if to_bytes(text[:8]).startswith(COMPRESSED[cls.name]):
            yield cls(), 0.0

    def refuse_if_swollen(self, data: bytes) -> None:
        """A search passes over a step that fails. But this one is right, and its user should hear why it stops."""
        try:
            self._decrypt(data)
        except UnshiftError as error:
            if isinstance(error, Swollen):
                raise

    def _decompressor(self, library: Any) -> Any:
        raise NotImplementedError

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        return pictures.Picture(
            f"What repeats is stored only once. The data's first bytes, here in hex, mark it as {self.name}.",
            pictures.blocks(to_bytes(secret)[:_DRAWN], 1, bytes.hex, in_hex=False),
        )

    def _encrypt(self, data: bytes) -> bytes:
        return self._readable_again(import_module(self.library).compress(data))

    def _decrypt(self, data: bytes) -> bytes:
        library, result = import_module(self.library), bytearray()
        damage = (OSError, EOFError, getattr(library, "error", None) or getattr(library, "LZMAError", OSError))
        for _ in range(1000):  # Streams in a row. Each copies the rest, so their number is limited.
            decompressor = self._decompressor(library)
            try:
                result += decompressor.decompress(data, self.limit + 1 - len(result))
            except damage as error:
                raise self._refusal(str(error).lower(), "Copy it again") from None
            if len(result) > self.limit:
                raise Swollen(f"this {self.name} swells to over {self.limit >> 20} MiB: unpack it with its own program")
            if not decompressor.eof:
                raise self._refusal("its end is missing", "Copy it again")
            data = decompressor.unused_data.lstrip(b"\0\r\n")  # Padding.
            if not data:
                return bytes(result)
        raise self._refusal("it has over 1,000 streams", "Unpack it with its own program")


class Zlib(Compression):
    """Deflate with zlib's header, RFC 1950."""

    name = library = "zlib"

    def _decompressor(self, library: Any) -> Any:
        return library.decompressobj()


class Gzip(Compression):
    """Deflate with gzip's header, RFC 1952."""

    name, library = "gzip", "zlib"

    def _decompressor(self, library: Any) -> Any:
        return library.decompressobj(wbits=31)

    def _encrypt(self, data: bytes) -> bytes:
        from gzip import compress

        packed = compress(data, mtime=0)
        return self._readable_again(packed[:9] + b"\xff" + packed[10:])  # That byte would name the system.


class Bzip2(Compression):
    """The format of `bzip2`."""

    name, library = "bzip2", "bz2"

    def _decompressor(self, library: Any) -> Any:
        return library.BZ2Decompressor()


class Xz(Compression):
    """The format of `xz`, and its forerunner `lzma`."""

    name, library = "xz", "lzma"

    def _decompressor(self, library: Any) -> Any:
        return library.LZMADecompressor(memlimit=128 << 20)
