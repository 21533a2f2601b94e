"""What all ciphers share."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache

from unshift.alphabets import LATIN, Alphabet, as_alphabet
from unshift.ciphers.running import Plan, Run
from unshift.errors import UnshiftError, one_of
from unshift.values import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import AnyStr, ClassVar

SCOPES = ("all", "braces")


class Cipher(Value):
    """A cipher with its key. A `str` gives a `str`, and `bytes`, read as UTF-8, give `bytes`."""

    name: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ()
    key_hint: ClassVar[str] = ""  # Empty for a cipher that takes no key.

    def encrypt(self, text: AnyStr) -> AnyStr:
        """The text, encrypted."""
        return self._apply(text, decrypt=False)

    def decrypt(self, text: AnyStr) -> AnyStr:
        """The text that `encrypt` turns into this one."""
        return self._apply(text, decrypt=True)

    def options(self) -> dict[str, str]:
        """The options of `unshift decrypt` that make this cipher, defaults left out."""
        key = {"key": ",".join(map(str, self._arguments()))} if self.key_hint else {}
        return {"cipher": self.name, **key, **self._changed_settings()}

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in self._changed_settings().items())
        return f"{type(self).__name__}({', '.join([*map(repr, self._arguments()), *settings])})"

    @classmethod
    def _key_arguments(cls, key: str) -> list[object]:
        return [key]

    def _arguments(self) -> tuple[object, ...]:
        return ()

    def _changed_settings(self) -> dict[str, str]:
        return {}

    def _apply(self, text: AnyStr, decrypt: bool) -> AnyStr:
        if isinstance(text, str):
            return to_text(self._whole(to_bytes(text), decrypt))
        return self._whole(as_bytes(text), decrypt)

    def _whole(self, data: bytes, decrypt: bool) -> bytes:
        raise NotImplementedError

    def _stream(self, chunks: Iterable[bytes], decrypt: bool) -> Iterator[bytes]:
        raise NotImplementedError


class LetterCipher(Cipher):
    """A cipher that replaces each letter of an alphabet where it stands."""

    settings: ClassVar[tuple[str, ...]] = ("alphabet", "scope")
    _usual_alphabet: ClassVar[Alphabet] = LATIN
    alphabet: Alphabet
    scope: str

    def __init__(self, alphabet: Alphabet | str | None = None, *, scope: str = "all") -> None:
        chosen = self._usual_alphabet if alphabet is None else as_alphabet(alphabet)
        self._freeze(alphabet=chosen, scope=one_of(SCOPES, scope, "scope"))

    def _plan(self, decrypt: bool) -> Plan:
        raise NotImplementedError

    def _changed_settings(self) -> dict[str, str]:
        changed = {} if self.alphabet == self._usual_alphabet else {"alphabet": self.alphabet.name}
        return changed if self.scope == "all" else {**changed, "scope": self.scope}

    def _start(self, decrypt: bool) -> Run:
        return Run(self.alphabet, self._plan(decrypt), braces=self.scope == "braces")

    def _apply(self, text: AnyStr, decrypt: bool) -> AnyStr:
        # Cracking makes many small calls, for which setting up a run would be most of the work.
        is_short_ascii = isinstance(text, (str, bytes)) and len(text) <= 4096 and text.isascii()
        if is_short_ascii and (table := _ascii_table(self, decrypt)):
            return text.encode().translate(table).decode() if isinstance(text, str) else text.translate(table)
        return super()._apply(text, decrypt)

    def _whole(self, data: bytes, decrypt: bool) -> bytes:
        return self._start(decrypt).feed(data)

    def _stream(self, chunks: Iterable[bytes], decrypt: bool) -> Iterator[bytes]:
        return self._start(decrypt).stream(chunks)


@lru_cache(maxsize=1024)
def _ascii_table(cipher: LetterCipher, decrypt: bool) -> bytes | None:
    return cipher._start(decrypt).ascii_table()


def as_bytes(data: object) -> bytes:
    if not isinstance(data, bytes | bytearray | memoryview):
        raise UnshiftError(f"the text must be str or bytes, not {type(data).__name__}")
    return bytes(data)


def to_bytes(text: str) -> bytes:
    """UTF-8, in which even a lone surrogate survives."""
    return text.encode("utf-8", "surrogatepass")


def to_text(data: bytes) -> str:
    """The reverse of `to_bytes`. Bytes that are not UTF-8 become surrogates, as in Python's file names."""
    try:
        return data.decode("utf-8", "surrogatepass")
    except UnicodeDecodeError:
        return data.decode("utf-8", "surrogateescape")
