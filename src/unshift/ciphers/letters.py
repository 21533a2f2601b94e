"""The base of the ciphers that replace each letter of an alphabet where it stands."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache

from unshift.alphabets import LATIN, Alphabet, as_alphabet, composed, folded
from unshift.ciphers import pictures
from unshift.ciphers.base import StreamCipher
from unshift.ciphers.running import Plan, Run
from unshift.ciphers.scopes import checked_scope
from unshift.utf8 import whole_characters

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import AnyStr, ClassVar

ADVANCE_RULES = ("letters", "all")  # What moves a running key on.
_MOST_DRAWN_LETTERS = 100


class LetterCipher(StreamCipher):
    settings: ClassVar[tuple[str, ...]] = ("alphabet", "scope")
    renames: ClassVar[bool] = True
    alphabet: Alphabet = LATIN

    def __init__(self, alphabet: Alphabet | str | None = None, *, scope: str = "all") -> None:
        chosen = type(self).alphabet if alphabet is None else as_alphabet(alphabet)
        self._freeze(alphabet=chosen, scope=checked_scope(scope))

    def obeys(self, pins: Mapping[str, str], ciphertext: str, plaintext: str) -> bool:
        if not self.renames:
            return super().obeys(pins, ciphertext, plaintext)
        # A pin binds the key even where the text lacks its letter.
        return folded(self.within("all").decrypt("".join(pins))) == folded("".join(pins.values()))

    def picture(self, secret: str, plain: str) -> pictures.Picture | None:
        if not self.renames:
            caption = "Each plain letter is shifted by the key letter in the middle row: a by 0, b by 1, and so on."
            return pictures.Picture(caption, self._with_key_letters(secret, plain, lambda at, plain_at: at - plain_at))
        if len(self.alphabet) > _MOST_DRAWN_LETTERS:
            return None
        pairs = [(self.encrypt(letter), letter) for letter in self.alphabet.letters]
        return pictures.Picture("Each plain letter is always written as the same cipher letter.", pictures.key(pairs))

    def _with_key_letters(self, secret: str, plain: str, key_at: Callable[[int, int], int]) -> pictures.Part:
        """`key_at` gives the key letter's position from those of the cipher letter and the plain letter."""
        find, letters = self.alphabet.find, self.alphabet.letters
        return pictures.tokens(
            [
                (one, other, letters[key_at(find(one), find(other)) % len(letters)] if find(one) >= 0 else "")
                for one, other in zip(composed(secret), composed(plain), strict=False)
            ]
        )

    def _plan(self, decrypt: bool) -> Plan:
        raise NotImplementedError

    def _start(self, decrypt: bool) -> Callable[[bytes], bytes]:
        return Run(self.alphabet, self._plan(decrypt)).rewrite

    def _key_state_after(self, chunks: Iterable[bytes]) -> tuple[list[int], int]:
        """The key as decrypting these chunks leaves it, and the place in it of the next character."""
        run = Run(self.alphabet, self._plan(decrypt=True))
        for _ in map(self._scoped(run.rewrite), whole_characters(chunks)):
            pass
        return run.key_state()

    def _apply(self, text: AnyStr, decrypt: bool) -> AnyStr:
        # Cracking makes many small calls, for which setting up a run would be most of the work.
        is_short_ascii = isinstance(text, (str, bytes)) and len(text) <= 4096 and text.isascii()
        if is_short_ascii and (table := _ascii_table(self, decrypt)):
            return text.encode().translate(table).decode() if isinstance(text, str) else text.translate(table)
        return super()._apply(text, decrypt)


@lru_cache(maxsize=1024)
def _ascii_table(cipher: LetterCipher, decrypt: bool) -> bytes | None:
    return Run(cipher.alphabet, cipher._plan(decrypt)).ascii_table() if cipher.scope == "all" else None
