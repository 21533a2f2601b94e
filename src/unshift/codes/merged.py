"""Two letters written as one, as the codes with 24 or 25 signs write them."""

from __future__ import annotations

import re
from functools import partial
from itertools import product
from operator import ne

from unshift.ciphers import pictures
from unshift.codes.base import Code
from unshift.errors import InvalidKey, quoted
from unshift.languages import LANGUAGES
from unshift.languages.layout import layout_of
from unshift.languages.model import model_of
from unshift.utf8 import to_bytes, to_text

_CONTEXT = 16  # Characters on each side of a letter.
_TOGETHER = 4
_A_CHANGE = 1.0  # Nats, so that a name stays as it was written.


class Merged(Code):
    """The second letter of each pair is written as the first. It decrypts to the likeliest English words."""

    name = "merged"
    key_hint = "with pairs of letters, such as ij,uv"
    limit = 64 << 10
    key: str

    def __init__(self, key: str, *, scope: str = "all") -> None:
        super().__init__(scope=scope)
        if not isinstance(key, str) or not re.fullmatch("(?i)[a-z]{2}(,[a-z]{2})*", key) or _repeats(key):
            raise InvalidKey(f"{quoted(key)} is not pairs of different letters: try ij,uv")
        self._freeze(key=key.lower())

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "Two letters are written as one, and the words tell which was meant."
        return pictures.Picture(caption, pictures.tokens(list(zip(secret, plain, strict=False))))

    def _arguments(self) -> tuple[object, ...]:
        return (self.key,)

    @property
    def _others(self) -> dict[str, str]:
        """What else each written letter may stand for."""
        return {pair[0]: pair[1] for pair in f"{self.key},{self.key.upper()}".split(",")}

    def _encrypt(self, data: bytes) -> bytes:
        return to_bytes(to_text(data).translate({ord(other): written for written, other in self._others.items()}))

    def _decrypt(self, data: bytes) -> bytes:
        text, others = to_text(data), self._others
        model, spaced = model_of(LANGUAGES["en"]), layout_of(text).spaced
        choices = [letter + others.get(letter, "") for letter in text]

        def cost(before: str, letters: tuple[str, ...], at: int) -> float:
            end = at + len(letters)
            changes = sum(map(ne, letters, text[at:end]))
            return model.cost(before + "".join(letters) + text[end : end + _CONTEXT], spaced) + _A_CHANGE * changes

        for at in (at for at, letter in enumerate(text) if letter in others):
            # A word may have several such letters, as kick does, so the next few are tried with it.
            before = "".join(choices[max(at - _CONTEXT, 0) : at])
            choices[at] = min(product(*choices[at : at + _TOGETHER]), key=partial(cost, before, at=at))[0]
        return to_bytes("".join(choices))


def _repeats(key: str) -> bool:
    letters = key.lower().replace(",", "")
    return len(set(letters)) < len(letters)
