"""The three ways in which a message sets out its symbols: as characters, separated, or run together."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache

OPENING = 4096  # Characters that settle how a whole message is written.

# Accents, variation selectors, skin tones and the tags of flags belong to the character before them.
_MODIFIERS = "\u0300-\u036f\u20d0-\u20ff\ufe00-\ufe0f\U0001f3fb-\U0001f3ff\U000e0020-\U000e007f"
CHARACTER = f"(?:[\U0001f1e6-\U0001f1ff]{{2}}|\\S)[{_MODIFIERS}]{{0,32}}(?:\u200d\\S[{_MODIFIERS}]{{0,32}}){{0,8}}"
_SEPARATOR = re.compile(r" {1,3}|\t|\r?\n|[^\w\s] ?|_| [^\w\s/|] ")


def is_character(symbol: str) -> bool:
    return len(symbol) == 1 or re.fullmatch(CHARACTER, symbol) is not None


class Characters:
    """Each character is a symbol where it stands. The group of `pattern` is what may be one, in every style."""

    def __init__(self) -> None:
        self.pattern = re.compile(f"({CHARACTER})")

    def symbols(self, text: str) -> list[str]:
        return self.pattern.findall(text)

    def rewritten(self, text: str, plain: Callable[[str, str], str]) -> str:
        """The text with `plain(symbol, symbol)` for each symbol, and without what only parts them."""
        return self.pattern.sub(lambda found: plain(found[0], found[0]), text)


class Separated(Characters):
    """The commonest gap between symbols parts letters. A wider one, a slash or a bar parts words."""

    def __init__(self, symbol: str, text: str) -> None:
        self.pattern = re.compile(f"({symbol})")
        gaps = Counter(self.pattern.split(text[:OPENING])[2:-1:2])
        self.separator = next((gap for gap, _ in gaps.most_common() if _SEPARATOR.fullmatch(gap)), " ")
        separator = re.escape(self.separator)
        slash = "".join(mark for mark in "/|" if mark not in self.separator)
        self._breaks = re.compile(
            f"((?:{separator}| )?[{slash}](?:{separator}(?![{slash}])| (?![{slash}]))?)|((?:{separator})+)"
        )
        self.kept = lru_cache(maxsize=1 << 12)(self._kept)

    def rewritten(self, text: str, plain: Callable[[str, str], str]) -> str:
        from io import StringIO

        result, done = StringIO(), 0
        for found in self.pattern.finditer(text):
            result.write(self.kept(text[done : found.start()]) + plain(found[0], found[0]))
            done = found.end()
        return result.getvalue() + self.kept(text[done:])

    def _kept(self, gap: str) -> str:
        """What the plaintext has for a gap. Words that are no symbols, such as a title's, stay apart."""

        def kept(found: re.Match[str]) -> str:
            if found[0] != self.separator:
                return " "
            is_among_words = found.start() and gap[found.end() : found.end() + 1].isalpha()
            return found[0] if is_among_words else ""

        return self._breaks.sub(kept, gap)


class Joined(Characters):
    """Symbols of one width, run together. Spaces are word breaks, unless they are seen to cut through symbols."""

    def __init__(self, characters: str, width: int, text: str) -> None:
        self.pattern = re.compile(f"([{characters}](?:\\s{{0,8}}[{characters}]){{{width - 1}}})")
        self.is_grouped = any(" " in symbol for symbol in self.pattern.findall(text[:OPENING]))

    def symbols(self, text: str) -> list[str]:
        return ["".join(symbol.split()) for symbol in self.pattern.findall(text)]

    def rewritten(self, text: str, plain: Callable[[str, str], str]) -> str:
        @lru_cache(maxsize=1 << 12)
        def image(written: str) -> str:
            return plain("".join(written.split()), written)

        text = re.sub(r"(?<=\S) {1,8}(?=\S)", "", text) if self.is_grouped else text
        return self.pattern.sub(lambda found: image(found[0]), text)


def any_of(symbols: Iterable[str]) -> str:
    """A pattern for these symbols, which does not find one inside a longer number or word."""
    choices = "|".join(map(re.escape, sorted(symbols, key=lambda symbol: (-len(symbol), symbol))))
    edge = r"(?!(?<=[^\W_])[^\W_])"
    return f"{edge}(?:{choices}){edge}"
