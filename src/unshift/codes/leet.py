"""Leetspeak as a code."""

from __future__ import annotations

import re

from unshift.ciphers import pictures
from unshift.codes.base import Code
from unshift.languages import LANGUAGES
from unshift.languages.layout import layout_of
from unshift.languages.leetspeak import spelled
from unshift.languages.model import model_of
from unshift.utf8 import to_bytes, to_text

_TOKEN = "[0-9A-Za-z@$]+(?:'[0-9A-Za-z]+)?"
_LONGEST_WORD = 20
_WRITTEN = str.maketrans("aeiostAEIOST", "431057" * 2)


class Leet(Code):
    """Digits for the letters that they resemble, as in `l33t`. It decrypts to the likeliest English words."""

    name = "leet"
    limit = 64 << 10

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        caption = "Some letters are written as digits or signs that look like them."
        return pictures.Picture(caption, pictures.tokens(list(zip(secret, plain, strict=False))))

    def _encrypt(self, data: bytes) -> bytes:
        return to_bytes(to_text(data).translate(_WRITTEN))

    def _decrypt(self, data: bytes) -> bytes:
        text = to_text(data)
        words = re.sub(_TOKEN, lambda token: _word(token[0]), text)
        return to_bytes(words.upper() if text.isupper() else words)


def _word(token: str) -> str:
    """Digits alone stay a number, unless they are cheaper as a word."""
    if token.isalpha() or len(token) > _LONGEST_WORD:
        return token
    model = model_of(LANGUAGES["en"])
    letters = spelled(token.lower(), model)
    if token.isdigit() and model.cost(letters) > layout_of(token).cost + len(token):
        return token
    return "".join(old if old.isalpha() else new for old, new in zip(token, letters, strict=True))
