"""Proposes key words, for Vigenère, Beaufort and autokey."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from math import exp, inf, log

from unshift import priors
from unshift.ciphers.keyword import Autokey, Beaufort, KeywordCipher, Vigenere
from unshift.ciphers.letters import LetterCipher
from unshift.cracking.hints import Hints
from unshift.cracking.ranking import Ranking
from unshift.cracking.views import Frame
from unshift.languages.model import UNIT, model_of
from unshift.native.columns import FEED_BACK, REPEAT, SUBTRACT, Columns
from unshift.solvers.cribs import pinned, placements
from unshift.solvers.polishing import polish
from unshift.solvers.shifts import simplest
from unshift.solvers.workers import Workers

RULES: dict[type[KeywordCipher], int] = {Vigenere: REPEAT, Beaufort: SUBTRACT, Autokey: FEED_BACK}
LOOK = 700  # Characters: 14 or so for each letter of the longest key.
# Every guess gets a narrow beam, and each wider beam goes to the guesses that led before it.
_ROUNDS = ((6, 6000), (80, 60), (1200, 5))
_LETTERS_A_KEY_LETTER = 2.5  # With fewer, some key makes sense of any text.
_SHORT = 100
_MARGIN = 20.0
_BATCH = 1500  # Beam widths: about a millisecond's work.


@dataclass
class _Guess:
    """A frame, cipher, advance rule and key length, with the best keys found for them so far."""

    frame: Frame
    kind: type[KeywordCipher]
    advance: str
    columns: Columns
    forced: dict[int, int]
    cost: float
    keys: list[bytes] = field(default_factory=list)
    total: float = inf

    def search(self, width: int) -> None:
        period = self.columns.period
        # The more text, the surer each step, and the narrower the beam can be.
        width = max(min(width, width * _SHORT // len(self.frame.letters)), 2)
        found = self.columns.search(width, self.forced) + b"".join(self.keys[:1])
        costs = self.columns.costs(found)
        best = sorted(range(len(costs)), key=costs.__getitem__)[: 1 + width // 12]
        self.keys = [found[index * period : (index + 1) * period] for index in best]
        self.total = costs[best[0]] / UNIT + self.cost + period * log(self.frame.size)

    def polished(self) -> list[bytes]:
        if self.frame.is_hopeless(self.total, len(self.frame.codes)):
            return self.keys[:1]
        free = [column for column in range(self.columns.period) if column not in self.forced]
        letters = [bytes([letter]) for letter in range(self.frame.size)]
        return polish(
            self.keys[: max(6000 // len(self.frame.codes), 3)],
            lambda key: [key[:column] + letter + key[column + 1 :] for column in free for letter in letters],
            self.columns.costs,
            lambda key: self.frame.word_cost(self.columns.plain(key)),
            rounds=6,
        )


def solve(ranking: Ranking, frames: list[Frame], workers: Workers) -> None:
    guesses = [guess for frame in frames for guess in _guesses(frame, ranking.hints, _ROUNDS[0][1] // len(frames))]
    for width, most in _ROUNDS:
        guesses = _leading(guesses, most)
        size = max(_BATCH // (width + 20), 1)
        batches = [(width, guesses[start : start + size]) for start in range(0, len(guesses), size)]
        workers.map("key words", _search, batches)
    guesses = [
        guess for guess in _leading(guesses, len(guesses)) if guess.total < min(g.total for g in guesses) + _MARGIN
    ]
    for guess, keys in zip(guesses, workers.map("key words", _Guess.polished, guesses), strict=True):
        for key in keys:
            shortest = key if guess.kind is Autokey else key[: (key + key).index(key, 1)]
            cost = guess.cost + _key_cost(shortest, guess.frame)
            ranking.offer(guess.frame.view, _cipher(guess, shortest), guess.frame.language, cost)


def _search(batch: tuple[int, list[_Guess]]) -> None:
    for guess in batch[1]:
        guess.search(batch[0])


def _leading(guesses: list[_Guess], most: int) -> list[_Guess]:
    """The best guesses, less those so far behind a sure winner that no wider beam could help them."""
    ranked = sorted(guesses, key=lambda guess: guess.total)[:most]
    return [guess for guess in ranked if guess.total <= 1.5 * ranked[0].total + _MARGIN]


def _guesses(frame: Frame, hints: Hints, most: int) -> Iterator[_Guess]:
    pins = pinned(frame, hints)
    if pins is None:
        return iter(())
    by_pin = {count: pins[letter] for count, letter in enumerate(frame.letters) if letter in pins}
    known = [by_pin | placement for placement in islice(placements(frame, hints), 200)]
    layouts = {advance: frame.places(advance) for advance in priors.ADVANCE if hints.advance in (None, advance)}
    # Where only letters lie between the first character and the last letter, the two rules are one.
    if len(layouts) == 2 and layouts["all"][: len(layouts["letters"])] == layouts["letters"]:
        del layouts["all"]
    steps = {advance: [s for s, place in enumerate(places) if place >= 0] for advance, places in layouts.items()}
    longest = min(max(int(len(frame.letters) / _LETTERS_A_KEY_LETTER), len(hints.crib), 2), priors.LONGEST_KEY)

    def by_period() -> Iterator[_Guess]:
        for period in [hints.key_length] if hints.key_length else range(1, longest + 1):
            for kind, rule in RULES.items():
                for advance, places in layouts.items() if kind.name in hints.families else ():
                    cost = frame.cost + hints.families[kind.name] - log(priors.ADVANCE[advance]) * (len(layouts) - 1)
                    cost += 0 if hints.key_length else _length_cost(period)
                    columns = Columns(
                        frame.grams, frame.codes, places, frame.size, frame.symbols, frame.prices, rule, period
                    )
                    for letters in known:
                        forced = columns.forced({steps[advance][count]: plain for count, plain in letters.items()})
                        if forced is not None:
                            yield _Guess(frame, kind, advance, columns, forced, cost)

    return islice(by_period(), most)


def _length_cost(period: int) -> float:
    """Keys of up to 12 letters are about equally common, and longer ones ever rarer."""
    return log(15) + 2 * log(max(period / 12, 1))


def _key_cost(key: bytes, frame: Frame) -> float:
    """People choose words and numbers as keys more often than random letters."""
    word = "".join(frame.alphabet.letters[letter] for letter in key)
    costs = {"random": len(key) * log(frame.size)}
    costs["word"] = model_of(frame.language).cost(word, spaced=False) if word.isalpha() else inf
    costs["digits"] = len(key) * log(10) if max(key) < 10 else inf
    least = min(costs.values())
    return least - log(sum(priors.KEY_WORDS[kind] * exp(least - cost) for kind, cost in costs.items()))


def _cipher(guess: _Guess, key: bytes) -> LetterCipher | None:
    alphabet, scope = guess.frame.alphabet, guess.frame.view.scope
    if len(key) == 1 and guess.kind is not Autokey:
        return simplest(1 if guess.kind is Vigenere else len(alphabet) - 1, key[0], alphabet, scope)
    return guess.kind("".join(alphabet.letters[letter] for letter in key), alphabet, advance=guess.advance, scope=scope)
