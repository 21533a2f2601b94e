"""XOR with a repeating key."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from unshift.alphabets import Alphabet
from unshift.ciphers import pictures
from unshift.ciphers.base import Cipher
from unshift.ciphers.line_ends import ControlCipher
from unshift.errors import InvalidKey, quoted
from unshift.utf8 import to_bytes, whole_characters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import AnyStr


class Xor(ControlCipher):
    """XORs the bytes with the repeated key, so it undoes itself. The key is text, hex after `0x`, or bytes."""

    name = "xor"
    settings = ("dialect", "scope")
    key_hint = "with a word, or with hex such as 0x2a"
    takes_bytes = True
    in_place = False  # It changes where the characters start.
    key: bytes

    def __init__(self, key: str | bytes, *, dialect: str = "usual", scope: str = "all") -> None:
        super().__init__(dialect=dialect, scope=scope)
        if not isinstance(key, str | bytes) or not key:
            raise InvalidKey("the key is empty, or not text: give a word, or hex such as 0x2a")
        self._freeze(key=key if isinstance(key, bytes) else _key_bytes(key))

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return "0x" + bytes(chance.sample(range(1, 256), 4)).hex()

    def key_warning(self, typed: str) -> str | None:
        if typed.isascii() and typed.isdigit() and len(typed) <= 3 and int(typed) < 256:
            return f"the key was taken as the text {quoted(typed)}: for the byte of that value, give 0x{int(typed):02x}"
        return None

    def from_the_start(self, skipped: Callable[[], Iterable[bytes]]) -> Cipher:
        count = 0

        def counted(data: bytes) -> bytes:
            nonlocal count
            count += len(data)
            return b""

        for _ in map(self._scoped(counted), whole_characters(skipped())):
            pass
        return Xor(_turned(self.key, -count), dialect=self.dialect, scope=self.scope)

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        pairs = zip(to_bytes(secret), to_bytes(plain), strict=False)
        return pictures.Picture(
            "Each plain byte is XORed with the key's next byte, which is marked ⊕. The bytes are in hex.",
            pictures.tokens([(f"{a:02x}", pictures.shown(bytes([b])), f"⊕{a ^ b:02x}", f"{b:02x}") for a, b in pairs]),
        )

    def _arguments(self) -> tuple[object, ...]:
        is_word = len(self.key) > 1 and self.key.replace(b"_", b"").isalnum() and self.key[:2].lower() != b"0x"
        return (self.key.decode() if is_word else "0x" + self.key.hex(),)

    def _apply(self, text: AnyStr, decrypt: bool) -> AnyStr:
        if isinstance(text, str):
            return self._whole(to_bytes(text), decrypt).decode("utf-8", "surrogateescape")
        return super()._apply(text, decrypt)

    def _start(self, decrypt: bool) -> Callable[[bytes], bytes]:
        key = self.key

        def rewrite(data: bytes) -> bytes:
            nonlocal key
            result, key = xored(data, key), _turned(key, len(data))
            return result

        return rewrite


def xored(data: bytes, key: bytes) -> bytes:
    stream = (key * (len(data) // len(key) + 1))[: len(data)]
    return (int.from_bytes(data, "little") ^ int.from_bytes(stream, "little")).to_bytes(len(data), "little")


def _turned(key: bytes, places: int) -> bytes:
    return key[places % len(key) :] + key[: places % len(key)]


def _key_bytes(key: str) -> bytes:
    if key[:2].lower() != "0x":
        return to_bytes(key)
    try:
        data = bytes.fromhex("0" * (len(key) == 3) + key[2:])
    except ValueError:
        data = b""
    if not data:
        raise InvalidKey(f"{quoted(key)} is not hex: give two digits for each byte, such as 0x2a")
    return data
