"""Divides a text into the stretches that read as plain words and those that do not."""

import re
from collections.abc import Collection, Iterable
from math import inf, log

from unshift import priors
from unshift.ciphers.scopes import Span
from unshift.languages import Language
from unshift.languages.layout import tidy, without_quotes
from unshift.languages.model import model_of

_TOKEN = re.compile(r"[^\W\d_]{3,20}:(?=[^\s/:]{8})|\S+")
_LONGEST_WORD = 30
_TOKENS_COMPARED = 40  # Enough to tell which language the plain ones are in.
# What a word of random letters costs in nats, and what any other character says for ciphertext.
_RANDOM_WORD, _RANDOM_LETTER, _NOT_A_LETTER = 1.4, 3.5, 0.5
_ORDINARY = str.maketrans("", "", ".,:;!?\"'’“”()")

ENDS = {kind: -log(priors.PART_ENDS_AT[kind]) for kind in ("line", "stop", "space")}


class Division:
    """The stretches of both kinds, and the cost of saying where they meet."""

    def __init__(self, plain: list[Span], unread: list[Span], cost: float) -> None:
        self.plain = plain
        self.unread = unread
        self.cost = cost


class Tokens:
    """The runs of characters between spaces that lie within some spans, and what parts each from the one before."""

    def __init__(self, text: str, spans: Iterable[Span]) -> None:
        self.spans: list[Span] = []
        self.gaps: list[str] = []
        for start, end in spans:
            for index, token in enumerate(_TOKEN.finditer(text, start, end)):
                self.gaps.append(_gap(text, self.spans[-1][1], token.start()) if index else "edge")
                self.spans.append(token.span())
        self._words = [without_quotes(tidy(text[start:end])) for start, end in self.spans]

    def plainest_language(self, languages: dict[Language, float]) -> Language:
        ends = {*self._words[: _TOKENS_COMPARED // 2], *self._words[-_TOKENS_COMPARED // 4 :]}
        words = sorted(word for word in ends if any(map(str.isalpha, word)))
        # A foreign word or two turn up in any ciphertext, so a language must win clearly.
        return min(
            languages, key=lambda each: 5 * languages[each] + sum(min(_oddness(word, each), 0) for word in words)
        )

    def oddness(self, language: Language) -> list[float]:
        """By how many nats each token is likelier as ciphertext than as plain words."""
        known = {word: _oddness(word, language) for word in set(self._words)}
        return [known[word] for word in self._words]

    def divided(self, oddness: list[float], ends: Collection[str], bias: float = 0.0) -> Division:
        """The cheapest division whose parts meet only at these kinds of gap: Viterbi's method, with two states."""
        plain = unread = 0.0
        switches = []
        for odd, gap in zip(oddness, self.gaps, strict=True):
            change = 0.0 if gap == "edge" else ENDS[gap] if gap in ends else inf
            switches.append((unread + change < plain, plain + change < unread))
            plain, unread = min(plain, unread + change) + odd + bias, min(unread, plain + change)
        states = [unread < plain]
        for switched in reversed(switches[1:]):
            states.append(states[-1] != switched[states[-1]])
        return self.division(states[::-1])

    def division(self, is_unread: list[bool]) -> Division:
        runs: dict[bool, list[Span]] = {False: [], True: []}
        cost, before = 0.0, None
        for state, (start, end), gap in zip(is_unread, self.spans, self.gaps, strict=False):
            if state == before and gap != "edge":
                start = runs[state].pop()[0]
            elif gap != "edge":
                cost += ENDS[gap]
            runs[state].append((start, end))
            before = state
        return Division(runs[False], runs[True], cost)


def _gap(text: str, start: int, end: int) -> str:
    if "\n" in text[start:end]:
        return "line"
    last = text[max(start - 3, 0) : start].rstrip("\"'”)")
    # Morse has stops too, but not after a letter.
    return "stop" if last.endswith(":") or (last[-1:] in ".!?" and last[:1].isalnum()) else "space"


def _oddness(word: str, language: Language) -> float:
    model = model_of(language)
    symbols = model.symbols.encode(word)
    letters = sum(symbol < model.symbols.space for symbol in symbols)
    if not letters:
        return _NOT_A_LETTER * len(word) if not any(map(str.isalpha, word)) else 0.0
    if len(word) > _LONGEST_WORD:
        return len(word) / 2
    others = len(word.translate(_ORDINARY)) - letters
    return model.cost(word) - _RANDOM_WORD - _RANDOM_LETTER * letters + 4 * _NOT_A_LETTER * max(others, 0)
