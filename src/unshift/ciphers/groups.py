"""Ciphertext as puzzle setters write it: capitals and digits only, in groups of one size."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from unshift.alphabets import LATIN, Alphabet, composed
from unshift.ciphers.base import Cipher
from unshift.ciphers.letters import LetterCipher
from unshift.errors import MESSAGE_LIMIT, UnshiftError, too_long
from unshift.utf8 import whole_characters

LARGEST_GROUP = 1000


class Groups:
    """The plaintext loses its spaces and punctuation before it is encrypted, so that the cipher never counts them."""

    def __init__(self, cipher: Cipher, size: int) -> None:
        if not 1 <= size <= LARGEST_GROUP:
            raise UnshiftError(f"--groups takes a whole number from 1 to {LARGEST_GROUP}, not {size}")
        for name in ("scope", "advance"):
            if name in cipher.options():
                raise UnshiftError(f"--groups drops the characters that --{name} counts: leave out one of the two")
        self._cipher = cipher
        self._size = size
        self._alphabet: Alphabet = getattr(cipher, "alphabet", LATIN)
        letters = self._alphabet.letters
        if not letters.isalnum() or not (self._alphabet.capitals or letters == letters.upper()):
            raise UnshiftError("the alphabet has more than capitals and digits can show: leave out --groups")
        self.advice = "to decrypt the groups, add --moves letters" if getattr(cipher, "moves", "") == "all" else None

    def encrypt(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        bare = (self.bare(chunk).encode() for chunk in whole_characters(chunks))
        if not isinstance(self._cipher, LetterCipher):
            return self._checked(bare)
        return self._grouped(chunk.decode() for chunk in self._cipher.stream(bare, decrypt=False))

    def _checked(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        """Only a trial shows whether a code survives without its separators and its small letters."""
        plain = bytearray()
        for chunk in chunks:
            plain += chunk
            if len(plain) > MESSAGE_LIMIT:
                raise too_long(f"--groups with {self._cipher.name}", "split it into smaller ones")
        secret = self._cipher.encrypt(bytes(plain))
        grouped = b"".join(self._grouped([self.bare(secret)]))
        with suppress(UnshiftError):
            if "moves" in self._cipher.settings or self._read(grouped) == self._read(secret):
                yield grouped
                return
        raise UnshiftError(f"{self._cipher.name} needs more than capitals and digits here: leave out --groups")

    def _read(self, secret: bytes) -> bytes:
        return b"".join(self._cipher.decrypt(secret).split())

    def bare(self, data: bytes) -> str:
        text = re.sub(r"[\W_]+", "", composed(data.decode("utf-8", "ignore")))
        # The alphabet knows that the Turkish capital of i is İ, and that of ß is one letter.
        return text.translate(
            dict(zip(map(ord, self._alphabet.letters), self._alphabet.capitals, strict=False))
        ).upper()

    def _grouped(self, texts: Iterable[str]) -> Iterator[bytes]:
        held, gap = "", ""
        for text in texts:
            held += text
            if whole := len(held) - len(held) % self._size:
                yield (gap + " ".join(held[at : at + self._size] for at in range(0, whole, self._size))).encode()
                held, gap = held[whole:], " "
        if held:
            yield (gap + held).encode()
