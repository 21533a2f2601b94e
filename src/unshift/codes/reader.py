"""The one reader of codes. It finds the tokens however they are written, and a slip costs only its own token."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import permutations

from unshift.errors import quoted

GLANCE = 160  # Characters: enough to rule most codes out.
SLIP_COST = 12.0
PREFIXES = {16: r"0x|\\x|&h|\bx", 10: r"\b0d", 8: r"\b0o|&o", 2: r"\b0b|&b"}  # That programmers write before a number.
LONGEST_SEPARATOR = 12
_TOKENS_A_SLIP = 10
_MOST_NAMED = 5
_INVISIBLE = "\u00ad\u200b\u200c\u200d\u2060\u20e3\ufe0f\ufeff"  # Among them, those that make a digit an emoji.
_ZERO_WIDTH, _A_ZERO_WIDTH = "\u200b\u200c\u200d\u2060\ufeff", 2.0
_WORD = r"[^\W\d_]+"
_USUAL_PAIRS = {"01": 1.0, "10": 2.0, "AB": 2.0, "ab": 2.0}
_OTHER_PAIR = 6.0


class Tokens:
    """A text as `tokens`, the `gaps` before, between and after them, and what each token means.

    Letters are a separator if they stand in most gaps. Otherwise they are a slip, with the tokens that they touch, and
    so is a token that means nothing. A slip's meaning is itself. With too many, `fault` is the first.
    """

    def __init__(
        self,
        text: str,
        pattern: str,
        meaning: Callable[[str], str | None],
        is_mark: Callable[[str], bool],
        is_cut: bool = False,
    ) -> None:
        self.tokens, self.gaps = split(pattern, text)
        if is_cut and len(self.tokens) > 1:
            self.tokens, self.gaps = self.tokens[:-1], [*self.gaps[:-2], ""]
        self.fault = ""
        strays = self._take_in_strays(is_mark)
        meant = {token: None if token in strays else meaning(token) for token in dict.fromkeys(self.tokens)}
        self.meanings = {token: token if each is None else each for token, each in meant.items()}
        unknown = {token for token, each in meant.items() if each is None}
        self.slips = [at for at, token in enumerate(self.tokens) if token in unknown] if unknown else []
        if len(self.slips) * _TOKENS_A_SLIP > len(self.tokens):
            self.fault = self.fault or self.tokens[self.slips[0]]

    def remarks(self, name: str) -> list[str]:
        places = [f"{quoted(self.tokens[at], 20)} (token {at + 1:,})" for at in self.slips[: _MOST_NAMED + 1]]
        return [f"What is not {name} was left as it is: {listed(places)}"] if places else []

    def _take_in_strays(self, is_mark: Callable[[str], bool]) -> set[str]:
        """Makes a token of each stray word in a gap."""
        counts = Counter(self.gaps[1:-1])
        usual, count = max(counts.items(), key=lambda entry: entry[1], default=("", 0))
        is_regular = len(usual) <= LONGEST_SEPARATOR and count >= max(counts.total() / 2, 2 if len(usual) == 1 else 4)
        odd = set("".join({*counts, self.gaps[0], self.gaps[-1]})).difference(usual * is_regular)
        if not (letters := "".join(sorted(c for c in odd if c.isalpha() or is_mark(c)))):
            return set()
        stray = re.compile("(?s)[{0}](?:.*[{0}])?".format(re.escape(letters)))
        found = {gap: word for gap in dict.fromkeys(self.gaps) if (word := stray.search(gap))}
        # What stands around a message, or a phrase inside it, is no slip but another part.
        parts = [gap for gap, word in found.items() if gap in (self.gaps[0], self.gaps[-1]) or word[0].split()[1:]]
        if parts or sum(map(counts.__getitem__, found)) * _TOKENS_A_SLIP > len(self.tokens):
            self.fault = found[next(iter(parts or found))][0]
            return set()
        tokens, gaps, strays = self.tokens[:1], self.gaps[:1], set()
        for gap, token in zip(self.gaps[1:], self.tokens[1:], strict=False):
            pieces = [(gap, token)]
            if word := found.get(gap):
                pieces = [(gap[: word.start()], word[0]), (gap[word.end() :], token)]
                strays.add(word[0])
            for before, piece in pieces:
                if word and usual and not before:
                    tokens[-1] += piece
                    strays.add(tokens[-1])
                else:
                    gaps.append(before)
                    tokens.append(piece)
        self.tokens, self.gaps = tokens, [*gaps, self.gaps[-1]]
        return strays


def listed(places: Sequence[str]) -> str:
    return ", ".join(places[:_MOST_NAMED]) + ", and more" * (len(places) > _MOST_NAMED)


def split(pattern: str, text: str) -> tuple[list[str], list[str]]:
    """The tokens, and the gaps before, between and after them."""
    parts = re.split(f"({pattern})", text)
    return parts[1::2], parts[::2]


def plain(text: str, marks: str = "") -> str:
    """The text with ASCII's digits, spaces and signs for any others, and nothing invisible. `marks` stay."""
    if text.isascii():
        return text
    return text.translate({ord(c): _plain(c) for c in set(text) if not c.isascii() and c not in marks})


def invisible_cost(text: str, marks: str) -> float:
    """Of the zero-width characters that `plain` drops, if they are of several kinds and so may be a message."""
    counts = [text.count(each) for each in _ZERO_WIDTH if each in text]
    dropped = sum(text.count(each) for each in _ZERO_WIDTH if each not in marks) if len(counts) > 1 else 0
    return _A_ZERO_WIDTH * dropped


def _plain(character: str) -> str:
    if character.isdecimal():
        return str(int(character))
    if "！" <= character <= "～":
        return chr(ord(character) - ord("！") + ord("!"))
    return "" if character in _INVISIBLE else " " if character.isspace() else character


def without_prefixes(text: str, base: int) -> str:
    """A backslash stands for each, and for the h after a hexadecimal number."""
    digit = "[0-9a-f]" if base == 16 else "[0-9]"
    return re.sub(f"(?i)(?:{PREFIXES[base]})(?={digit})" + f"|(?<={digit})h\\b" * (base == 16), r"\\", text)


def with_symbols(text: str, words: Sequence[str], symbols: str) -> str:
    """The text with a symbol for each of the words, and without whatever joins the words of one token.

    A word may have several spellings, as in `dit/di`.
    """
    meant = {each.lower(): symbol for word, symbol in zip(words, symbols, strict=True) for each in word.split("/")}
    spellings = "|".join(map(re.escape, sorted(meant, key=len, reverse=True)))
    return joined(re.sub(f"(?i){spellings}", lambda word: meant.get(word[0].lower(), word[0]), text), symbols)


def joined(text: str, marks: str) -> str:
    """If no two marks touch, the commonest gap joins them, and is taken out."""
    mark = f"[{re.escape(marks)}]"
    if re.search(mark * 2, text) or not (gaps := Counter(split(mark, text)[1][1:-1])):
        return text
    joint = max(gaps, key=lambda gap: (gaps[gap], -len(gap)))
    return text if any(map(str.isalnum, joint)) else re.sub(f"(?<={mark}){re.escape(joint)}(?={mark})", "", text)


def ungrouped(text: str, marks: str, width: int) -> str:
    """Marks that were set in equal groups of another size than a token's, run together."""
    groups = text.split()
    size = len(groups[0]) if len(groups) > 2 else 1
    if size in (1, width) or len(groups[-1]) > size or set(map(len, groups[:-1])) != {size}:
        return text
    run = "".join(groups)
    return text if run.strip(marks) else run + text[len(text.rstrip()) :]


def mark_pairs(text: str) -> Iterator[tuple[str, float]]:
    """Each two symbols or words that the text may be written in, both ways round, with the cost of naming them."""
    head = text[:GLANCE].replace("\ufe0f", "")
    if len(head) < 12:
        return
    words = Counter(re.findall(_WORD, head.lower())[:-1])
    are_most_of_it = 3 * sum(map(str.isalpha, head)) > len(head)
    if words.total() >= 12 and len(words) in (2, 3) and max(map(len, words)) > 1 and are_most_of_it:
        for pair in permutations(words, 2):
            yield ",".join(pair), 2 * _OTHER_PAIR
    if len(set(head)) > 12:
        return
    visible = "".join(head.split())
    # The separator can be commoner than a mark.
    counts = sorted(((visible.count(symbol), symbol) for symbol in set(visible)), reverse=True)[:3]
    if sum(count for count, _ in counts) < 0.8 * len(visible):
        return
    for (first_count, first), (second_count, second) in permutations(counts, 2):
        if first_count + second_count >= 0.5 * len(visible):
            yield first + second, _USUAL_PAIRS.get(first + second, _OTHER_PAIR)


def is_mostly(marks: str, text: str) -> bool:
    """Whether a glance shows these marks, and no more letters than a separator or a slip would have."""
    head = text[:GLANCE]
    return 6 * sum(map(head.count, marks)) > len(head) and sum(map(str.isalpha, set(head))) <= 6
