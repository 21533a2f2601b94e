"""The bases of the ciphers whose keys are keyed alphabets, and that take only the letters a-z."""

from __future__ import annotations

import re
from collections.abc import Iterator

from unshift.alphabets import LATIN, MARKS, Alphabet
from unshift.ciphers.base import WholeCipher
from unshift.ciphers.line_ends import final_line_end
from unshift.errors import InvalidKey, quoted
from unshift.utf8 import to_text

TYPE_CHECKING = False
if TYPE_CHECKING:
    from random import Random
    from typing import ClassVar

SQUARE = LATIN.letters.replace("j", "")


def keyword(key: object, letters: str = LATIN.letters) -> str:
    """In small letters, without its spaces. A square writes J as I."""
    if not isinstance(key, str) or not (word := re.sub(r"[\s'’-]", "", key.lower())):
        raise InvalidKey("the key, or a part of it, is empty or not text: give a word, such as garden")
    word = word if "j" in letters else word.replace("j", "i")
    if stranger := next((letter for letter in word if letter not in letters), None):
        raise InvalidKey(f"the key has {quoted(stranger)}, which is not one of the letters a-z: remove it")
    return word


def keyed(key: object, letters: str = LATIN.letters) -> str:
    """The keyword without its repeats, and then the other letters."""
    return "".join(dict.fromkeys(keyword(key, letters) + letters))


def shortest_keyword(alphabet: str, letters: str = LATIN.letters) -> str:
    return next(alphabet[:size] for size in range(1, len(alphabet) + 1) if keyed(alphabet[:size], letters) == alphabet)


def random_keyword(chance: Random, letters: str = SQUARE) -> str:
    return "".join(chance.sample(letters, chance.randint(5, 9)))


class KeyedCipher(WholeCipher):
    """A cipher of these `letters`, whose key has from `fewest_parts` to `most_parts`, with commas between."""

    letters: ClassVar[str] = LATIN.letters
    fewest_parts: ClassVar[int] = 1
    most_parts: ClassVar[int] = 1

    @classmethod
    def key_arguments(cls, key: str) -> list[object]:
        parts: list[object] = [part.strip() for part in key.split(",")]
        if not cls.fewest_parts <= len(parts) <= cls.most_parts:
            raise InvalidKey(f"{quoted(key)} is not a {cls.name} key: give one {cls.key_hint}")
        return parts

    @classmethod
    def random_key(cls, chance: Random, alphabet: Alphabet) -> str:
        return ",".join(random_keyword(chance) for _ in range(cls.fewest_parts))

    @classmethod
    def letter_pattern(cls) -> str:
        return f"[{re.escape(cls.letters + cls.letters.upper())}Jj](?![{MARKS}])"

    @classmethod
    def letters_in(cls, text: str) -> str:
        found = "".join(re.findall(cls.letter_pattern(), text)).lower()
        return found if "j" in cls.letters else found.replace("j", "i")


class LetterForLetter(KeyedCipher):
    """Each letter is replaced where it stands, in its own case. Any other character stays."""

    def _replaced(self, letters: str, decrypt: bool) -> str:
        """Small letters for small letters. Any more than it was given are padding."""
        raise NotImplementedError

    def _encrypt(self, data: bytes) -> bytes:
        return self._rewritten(data, decrypt=False)

    def _decrypt(self, data: bytes) -> bytes:
        return self._rewritten(data, decrypt=True)

    def _rewritten(self, data: bytes, decrypt: bool) -> bytes:
        text = data.decode("utf-8", "surrogateescape")
        letters = self.letters_in(text)
        images, done, is_capital = self._replaced(letters, decrypt), 0, text.isupper()

        def cased(run: str, own: str) -> Iterator[str]:
            nonlocal is_capital
            for at, image in enumerate(own):
                # Padding, and a mark that stands for a letter, take the case of the letter before.
                is_capital = run[at].isupper() if run[at : at + 1].isalpha() else is_capital
                yield image.upper() if is_capital else image

        def image_of(run: re.Match[str]) -> str:
            nonlocal done
            start, done = done, done + len(run[0])
            return "".join(cased(run[0], images[start : done if done < len(letters) else None]))

        return re.sub(f"(?:{self.letter_pattern()}){{1,1000}}", image_of, text).encode("utf-8", "surrogateescape")


class LettersToSigns(KeyedCipher):
    """Writes the letters as other `signs`, and drops all else but a final line end. It decrypts to capitals."""

    signs: ClassVar[str]

    def remarks(self, data: bytes, decrypt: bool) -> list[str]:
        dropped = [] if decrypt else sorted(set(re.sub(rf"\s|{self.letter_pattern()}", "", to_text(data))))
        return [f"dropped: {' '.join(dropped)}"] if dropped else []

    def _written(self, text: str) -> str:
        raise NotImplementedError

    def _read(self, text: str) -> str:
        raise NotImplementedError

    def _signs_in(self, text: str) -> str:
        """In capitals, without the spaces and stops that set them out."""
        signs = re.sub(r"[\s,.;/-]", "", text).upper()
        if stranger := re.search(f"[^{self.signs}]", signs):
            raise self._refusal(f"it has {quoted(stranger[0])}")
        return signs

    def _encrypt(self, data: bytes) -> bytes:
        return self._written(to_text(data)).encode() + final_line_end(data)

    def _decrypt(self, data: bytes) -> bytes:
        return self._read(to_text(data)).upper().encode() + final_line_end(data)
