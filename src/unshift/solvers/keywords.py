"""Proposes key words, for Vigenère, Beaufort and autokey."""

from collections.abc import Iterator
from itertools import islice
from math import exp, inf, log

from unshift import priors
from unshift.analysis.coincidence import unevenness
from unshift.families.shifts.keys import simplest
from unshift.families.vigenere.ciphers import Autokey, Beaufort, KeywordCipher, Vigenere
from unshift.languages.model import UNIT, model_of
from unshift.native.columns import FEED_BACK, REPEAT, SUBTRACT, Columns
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.cribs import pinned, placements
from unshift.search.frames import Frame, frames
from unshift.search.layers import Layer, Proposal, Steps
from unshift.solvers.polishing import polish

_RULES: dict[type[KeywordCipher], int] = {Vigenere: REPEAT, Beaufort: SUBTRACT, Autokey: FEED_BACK}
_CHARACTERS_READ = 700  # 14 or so for each letter of the longest key.
# Every guess gets a narrow beam, and each wider beam goes to the guesses that led before it.
_ROUNDS = ((6, 6000), (80, 60), (1200, 5))
_LETTERS_A_KEY_LETTER = 2.5  # With fewer, some key makes sense of any text.
_SHORT = 100
_MARGIN = 20.0
_FEWEST_LETTERS = 8  # In fewer, a key word costs more than it could explain.
_BATCH = 1500  # Beam widths: about a millisecond's work.


class _Guess:
    """A frame, cipher, advance rule and key length, with the best keys found for them so far."""

    def __init__(
        self,
        frame: Frame,
        kind: type[KeywordCipher],
        advance: str,
        columns: Columns,
        forced: dict[int, int],
        cost: float,
    ) -> None:
        self.frame = frame
        self.kind = kind
        self.advance = advance
        self.columns = columns
        self.forced = forced
        self.cost = cost
        self.keys: list[bytes] = []
        self.total = inf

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


def doubt(layer: Layer, constraints: Constraints) -> float:
    is_asked_for = constraints.is_named or constraints.key_length
    # A pin says that a cipher letter always stands for one plain letter, which a key word does not do.
    if not is_asked_for and (constraints.pins or sum(layer.layout.letters.values()) < _FEWEST_LETTERS):
        return inf
    if layer.layout.is_data:
        return 8.0 if is_asked_for else inf
    return min(max(unevenness(layer.focus) / 4, 0.0), 2.0)  # A short key leaves the letters uneven too.


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    coded = frames(layer, constraints, layer.focus[:_CHARACTERS_READ])
    guesses = [guess for frame in coded for guess in _guesses(frame, constraints, _ROUNDS[0][1] // len(coded))]
    for width, most in _ROUNDS:
        guesses = _leading(guesses, most * budget.effort)
        size = max(_BATCH // (width + 20), 1)
        batches = [(width, guesses[start : start + size]) for start in range(0, len(guesses), size)]
        budget.map("key words", _search, batches)
    guesses = [
        guess for guess in _leading(guesses, len(guesses)) if guess.total < min(g.total for g in guesses) + _MARGIN
    ]
    for guess, keys in zip(guesses, budget.map("key words", _Guess.polished, guesses), strict=True):
        for key in keys:
            shortest = key if guess.kind is Autokey else key[: (key + key).index(key, 1)]
            cost = guess.cost + _key_cost(shortest, guess.frame)
            yield Proposal(_steps(guess, shortest), guess.frame.language, cost)


def _search(batch: tuple[int, list[_Guess]]) -> None:
    for guess in batch[1]:
        guess.search(batch[0])


def _leading(guesses: list[_Guess], most: int) -> list[_Guess]:
    """The best guesses, less those so far behind a sure winner that no wider beam could help them."""
    ranked = sorted(guesses, key=lambda guess: guess.total)[:most]
    return [guess for guess in ranked if guess.total <= 1.5 * ranked[0].total + _MARGIN]


def _guesses(frame: Frame, constraints: Constraints, most: int) -> Iterator[_Guess]:
    pins = pinned(frame, constraints)
    if pins is None:
        return iter(())
    by_pin = {count: pins[letter] for count, letter in enumerate(frame.letters) if letter in pins}
    known = [by_pin | placement for placement in islice(placements(frame, constraints), 200)]
    layouts = {advance: frame.places(advance) for advance in priors.ADVANCE if constraints.advance in (None, advance)}
    # Where only letters lie between the first character and the last letter, the two rules are one.
    if len(layouts) == 2 and layouts["all"][: len(layouts["letters"])] == layouts["letters"]:
        del layouts["all"]
    steps = {advance: [s for s, place in enumerate(places) if place >= 0] for advance, places in layouts.items()}
    longest = min(
        max(int(len(frame.letters) / _LETTERS_A_KEY_LETTER), sum(map(len, constraints.cribs)), 2), priors.LONGEST_KEY
    )

    def by_period() -> Iterator[_Guess]:
        for period in [constraints.key_length] if constraints.key_length else range(1, longest + 1):
            for kind, rule in _RULES.items():
                for advance, places in layouts.items() if kind.name in constraints.ciphers else ():
                    cost = (
                        frame.cost + constraints.ciphers[kind.name] - log(priors.ADVANCE[advance]) * (len(layouts) - 1)
                    )
                    cost += 0 if constraints.key_length else _length_cost(period)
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


def _steps(guess: _Guess, key: bytes) -> Steps:
    alphabet = guess.frame.alphabet
    if len(key) == 1 and guess.kind is not Autokey:
        return simplest(1 if guess.kind is Vigenere else len(alphabet) - 1, key[0], alphabet)
    return (guess.kind("".join(alphabet.letters[letter] for letter in key), alphabet, advance=guess.advance),)
