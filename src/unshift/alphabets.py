"""Letters, their order and their case."""

from functools import lru_cache

from unshift.errors import UnshiftError, quoted
from unshift.values import Value

_A_TO_Z = "abcdefghijklmnopqrstuvwxyz"
NAMED = {
    "latin": _A_TO_Z,
    "ru": "абвгдеёжзийклмнопрстуфхцчшщъыьэюя",
    "uk": "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя",
    "el": "αβγδεζηθικλμνξοπρστυφχψω",
    "es": "abcdefghijklmnñopqrstuvwxyz",
    "pl": "aąbcćdeęfghijklłmnńoóprsśtuwyzźż",
    "tr": "abcçdefgğhıijklmnoöprsştuüvyz",
    "sv": _A_TO_Z + "åäö",
    "de": _A_TO_Z + "äöüß",
    "ascii": "".join(map(chr, range(ord("!"), ord("~") + 1))),
    **dict.fromkeys(["en", "fr", "it", "pt", "nl", "la", "zh"], _A_TO_Z),
}
# Taken for the letters themselves, these would give a wrong answer in silence.
_OTHER_NAMES = {
    **dict.fromkeys(["a-z", "english", "french", "italian", "portuguese", "dutch", "pinyin"], "latin"),
    "russian": "ru",
    "ukrainian": "uk",
    "greek": "el",
    "spanish": "es",
    "polish": "pl",
    "turkish": "tr",
    "swedish": "sv",
    "german": "de",
}
_NAME_OF = {letters: name for name, letters in reversed(NAMED.items())}

# A character before one of these is part of another letter, and is never shifted by itself.
MARKS = "\u0300-\u036f"
MOST_MARKS = 32  # Unicode's stream-safe format allows 30 on a letter.
_BLOCK = 512


class Alphabet(Value):
    """The letters that a cipher moves, in order. Every other character passes unchanged.

    Give a name (`latin`, `ascii`, a language's code or name) or the letters themselves. When every letter
    has a capital of its own, capitals move alike and stay capitals. Otherwise, only the characters given move.
    """

    letters: str
    capitals: str

    def __init__(self, letters: str = "latin") -> None:
        if not isinstance(letters, str):
            raise UnshiftError(f"an alphabet is a name or a text of letters, not {quoted(letters)}")
        name = _OTHER_NAMES.get(letters.lower(), letters.lower())
        small, capitals = _cases(NAMED.get(name) or _checked(letters))
        self._freeze(letters=small, capitals=capitals)

    @property
    def name(self) -> str:
        """What `--alphabet` takes for this alphabet."""
        return _NAME_OF.get(self.letters, self.letters)

    def find(self, letter: str) -> int:
        """The position of a letter of either case, or -1."""
        position = (self.letters + self.capitals).find(letter) if len(letter) == 1 else -1
        return position % len(self.letters) if position >= 0 else -1

    def __len__(self) -> int:
        return len(self.letters)

    def __hash__(self) -> int:
        return hash(self.letters)

    def __repr__(self) -> str:
        return f"Alphabet({self.name!r})"


def as_alphabet(alphabet: Alphabet | str) -> Alphabet:
    return alphabet if isinstance(alphabet, Alphabet) else Alphabet(alphabet)


def composed(text: str) -> str:
    """The text with each letter and its accents as one character, where Unicode has one."""
    if text.isascii():
        return text
    import unicodedata

    # Normalising takes time that is quadratic in a run of marks, so it is done in blocks that start at a letter.
    blocks, start = [], 0
    while start < len(text):
        end = start + _BLOCK
        for _ in range(MOST_MARKS if end < len(text) else 0):
            if unicodedata.category(text[end])[0] != "M" and not "\u1161" <= text[end] <= "\u11c2":
                break
            end -= 1
        blocks.append(unicodedata.normalize("NFC", text[start:end]))
        start = end
    return "".join(blocks)


def folded(text: str) -> str:
    """Small letters and plain apostrophes, a character for a character."""
    return text.replace("İ", "i").lower().replace("ς", "σ").replace("’", "'")


def best_fitting(text: str) -> Alphabet | None:
    """The national alphabet that covers most of the text, if any has one of its letters."""
    alphabets = [Alphabet(name) for name in NAMED if name != "ascii"]
    covered = {alphabet: sum(alphabet.find(character) >= 0 for character in text) for alphabet in alphabets}
    best = max(covered, key=covered.__getitem__)
    return best if covered[best] else None


def _checked(given: str) -> str:
    letters = composed(given)
    cure = f"give each letter once, or one of the names {', '.join(NAMED)}"
    if len(letters) < 2:
        raise UnshiftError(f"the alphabet {quoted(given)} needs at least two letters: {cure}")
    if len(letters) % 3 == 0 and set(letters[1::3]) == {"-"} and letters.replace("-", "").isalnum():
        raise UnshiftError(f"the alphabet {quoted(given)} looks like a range: write out every letter")
    seen = set()
    for letter in letters:
        if letter in seen:
            raise UnshiftError(f"the alphabet {quoted(given)} repeats {quoted(letter)}: {cure}")
        if not letter.isprintable() or MARKS[0] <= letter <= MARKS[-1]:
            raise UnshiftError(f"the alphabet has U+{ord(letter):04X}, which is not a visible character: remove it")
        seen.add(letter)
    return letters


@lru_cache(maxsize=64)
def _cases(letters: str) -> tuple[str, str]:
    turkish = "ı" in letters or "İ" in letters
    to_small = {"I": "ı", "İ": "i"} if turkish else {}
    to_capital = {"ß": "ẞ", "i": "İ" if turkish else "I"}
    small = "".join(to_small.get(letter, letter.lower()) for letter in letters)
    capitals = "".join(to_capital.get(letter, letter.upper()) for letter in small)
    # A capital that moved onto a character without case could not come back as a capital.
    paired = len(small) == len(capitals) == len(letters) and len(set(small + capitals)) == 2 * len(letters)
    return (small, capitals) if paired else (letters, "")


LATIN = Alphabet("latin")
ASCII = Alphabet("ascii")
