"""What all ciphers share, and what each declares so that the cracker need not know it by name."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence

from unshift.alphabets import Alphabet, folded
from unshift.ciphers.scopes import Splitter, checked_scope
from unshift.errors import MESSAGE_LIMIT, UnshiftError, too_long
from unshift.utf8 import as_bytes, to_bytes, to_text, whole_characters
from unshift.values import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import AnyStr, ClassVar, Self

    from unshift.ciphers.pictures import Picture

# What each setting is when it is left out. These are the options of `encrypt`, and the fields of a step.
DEFAULTS = {
    "alphabet": "latin",
    "advance": "letters",
    "digits": "keep",
    "moves": "all",
    "dialect": "usual",
    "marks": "",
    "wrap": "none",
    "scope": "all",
}


class Cipher(Value):
    """A cipher with its key. A `str` gives a `str`, and `bytes`, read as UTF-8, give `bytes`."""

    name: ClassVar[str]
    settings: ClassVar[tuple[str, ...]] = ("scope",)
    key_hint: ClassVar[str] = ""  # Empty for a cipher that needs no key.
    key_is_optional: ClassVar[bool] = False
    # Whether its input is taken as bytes: never decoded, and never refused as binary.
    takes_bytes: ClassVar[bool] = False
    # The values that each of its settings takes, where they can be listed. The page makes menus of them.
    choices: ClassVar[Mapping[str, tuple[str, ...]]] = {}
    # Whether each character is replaced where it stands, so that a sample can be decrypted without the rest.
    in_place: ClassVar[bool] = False
    # Whether a letter always has the same image, so that the counts of the letters only change places.
    renames: ClassVar[bool] = False
    scope: str = "all"

    def __init__(self, *, scope: str = "all") -> None:
        self._freeze(scope=checked_scope(scope))

    def encrypt(self, text: AnyStr) -> AnyStr:
        """The text, encrypted."""
        return self._apply(text, decrypt=False)

    def decrypt(self, text: AnyStr) -> AnyStr:
        """The text that `encrypt` turns into this one."""
        return self._apply(text, decrypt=True)

    def options(self) -> dict[str, str]:
        """The options of `unshift decrypt` that make this cipher, defaults left out."""
        key = {"key": ",".join(map(str, self._arguments()))} if self._arguments() else {}
        return {"cipher": self.name, **key, **self._changed_settings()}

    def __repr__(self) -> str:
        settings = (f"{name}={value!r}" for name, value in self._changed_settings().items())
        return f"{type(self).__name__}({', '.join([*map(repr, self._arguments()), *settings])})"

    # The rest serves the other packages. It is not part of the public API.

    @classmethod
    def key_arguments(cls, key: str) -> list[object]:
        """The constructor's arguments for what `--key` says."""
        return [key]

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str | None:
        return None

    @classmethod
    def worth_trying(cls, text: str) -> Iterable[tuple[Cipher, float]]:
        """Each key or dialect that could have made the text, with the cost of stating it.

        A code, or a cipher whose keys can all be tried, needs only this to be cracked.
        """
        return ()

    def key_warning(self, typed: str) -> str | None:
        """What may be a slip in the key, as it was typed."""
        return None

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        """What a `WholeCipher` drops from this input, or may misread in it, for the user to be told."""
        return []

    def certainty(self, data: bytes) -> float:
        """The chance that nine in ten letters of this input's decryption are as they were written."""
        return 1.0

    def stream(self, chunks: Iterable[bytes], decrypt: bool) -> Iterator[bytes]:
        raise NotImplementedError

    def within(self, scope: str) -> Self:
        """The same cipher and key, acting only on this scope."""
        copy = object.__new__(type(self))
        copy._freeze(**{**self.__dict__, "scope": scope})
        return copy

    def from_the_start(self, skipped: Callable[[], Iterable[bytes]]) -> Cipher:
        """The key for a whole message, if this one fits where the skipped chunks end."""
        return self

    def key_places(self) -> Sequence[str]:
        """The parts of the key, if a text can settle some and not others."""
        return ()

    def unused_places(self, ciphertext: str) -> set[int]:
        """The places in the key that no letter of the text meets."""
        return set()

    def named_places(self, places: Sequence[int]) -> str:
        """Those places, for a reader."""
        return f"key letter{'s' * (len(places) > 1)} " + ", ".join(f"{x + 1} ({self.key_places()[x]})" for x in places)

    def obeys(self, pins: Mapping[str, str], ciphertext: str, plaintext: str) -> bool:
        """Whether each pinned letter came out as its plain letter."""
        small = {folded(letter): folded(plain) for letter, plain in pins.items()}
        return all(small.get(a, b) == b for a, b in zip(folded(ciphertext), folded(plaintext), strict=False))

    def as_read(self, plaintext: str) -> tuple[str, float]:
        """The plaintext without what the cipher itself added, and the cost of that."""
        return plaintext, 0.0

    def picture(self, secret: str, plain: str) -> Picture | None:
        """How the cipher works, shown on the openings of a ciphertext and its plaintext. Either may be cut anywhere."""
        return None

    def _arguments(self) -> tuple[object, ...]:
        return ()

    def _changed_settings(self) -> dict[str, str]:
        changed = (name for name in self.settings if getattr(self, name) != getattr(type(self), name))
        return {name: value.name if isinstance(value := getattr(self, name), Alphabet) else value for name in changed}

    def _apply(self, text: AnyStr, decrypt: bool) -> AnyStr:
        if isinstance(text, str):
            return to_text(self._whole(to_bytes(text), decrypt))
        return self._whole(as_bytes(text), decrypt)

    def _whole(self, data: bytes, decrypt: bool) -> bytes:
        raise NotImplementedError


class StreamCipher(Cipher):
    """A cipher that takes a message of any size, a chunk at a time. Its key moves on only inside the scope."""

    in_place = True

    def stream(self, chunks: Iterable[bytes], decrypt: bool) -> Iterator[bytes]:
        return map(self._scoped(self._start(decrypt)), whole_characters(chunks))

    def _start(self, decrypt: bool) -> Callable[[bytes], bytes]:
        """A function that rewrites each next piece of one message."""
        raise NotImplementedError

    def _whole(self, data: bytes, decrypt: bool) -> bytes:
        return self._scoped(self._start(decrypt))(data)

    def _scoped(self, rewrite: Callable[[bytes], bytes]) -> Callable[[bytes], bytes]:
        if self.scope == "all":
            return rewrite
        splitter = Splitter(self.scope)
        return lambda data: b"".join(
            splitter.checked(rewrite(piece)) if inside else piece for inside, piece in splitter.split(data)
        )


class WholeCipher(Cipher):
    """A cipher or code that needs the whole message. Each piece of its scope is a message of its own."""

    limit: ClassVar[int] = MESSAGE_LIMIT

    def stream(self, chunks: Iterable[bytes], decrypt: bool) -> Iterator[bytes]:
        data = bytearray()
        for chunk in chunks:
            data += chunk
            if len(data) > self.limit:
                break
        yield self._whole(bytes(data), decrypt)

    def _whole(self, data: bytes, decrypt: bool) -> bytes:
        if len(data) > self.limit:
            raise too_long(self.name, "split it into smaller ones", self.limit)
        splitter = Splitter(self.scope)
        return b"".join(
            piece if not inside else self._decrypt(piece) if decrypt else splitter.checked(self._encrypt(piece))
            for inside, piece in splitter.split(data)
        )

    def _encrypt(self, data: bytes) -> bytes:
        raise NotImplementedError

    def _decrypt(self, data: bytes) -> bytes:
        raise NotImplementedError

    def _refusal(self, reason: str, cure: str = "Try `unshift crack`") -> UnshiftError:
        return UnshiftError(f"the text is not {self.name}: {reason}. {cure}")


def decrypted(steps: Iterable[Cipher], text: AnyStr) -> AnyStr:
    for step in steps:
        text = step.decrypt(text)
    return text


def replay(steps: Iterable[Cipher], chunks: Iterable[bytes]) -> Iterator[bytes]:
    """The plaintext, as a stream."""
    for step in steps:
        chunks = step.stream(chunks, decrypt=True)
    return iter(chunks)
