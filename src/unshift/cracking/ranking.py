"""The one judge. Solvers propose keys; a reading's cost is that of its text plus that of stating how to get it."""

import re
from collections.abc import Callable, Iterable, Iterator
from math import exp, inf, log

from unshift.alphabets import ASCII, LATIN, folded
from unshift.ciphers.base import Cipher
from unshift.ciphers.keyword import KeywordCipher
from unshift.ciphers.letters import LetterCipher
from unshift.cracking.hints import Hints
from unshift.cracking.views import View
from unshift.errors import UnshiftError
from unshift.languages import Language
from unshift.languages.costs import noise_cost, symbol_noise_cost, text_cost
from unshift.languages.layout import layout_of

# Prose costs 1.5 to 2 nats a letter less than noise. A near miss, with a letter in ten wrong, saves under 1.
_PROSE_SAVES = 1.1
_CLEAR_LEAD = 8.0
_NOT_HEX = re.compile(r"[^\W\da-fA-F]")


def _is_hex(text: str) -> bool:
    """Short groups of it would otherwise pass for leetspeak."""
    return _NOT_HEX.search(text) is None and any(map(str.isdigit, text))


class Reading:
    """One plaintext of the sample, by its cheapest explanation. `total` pools all that give the same text."""

    def __init__(
        self, plaintext: str, view: View, cipher: LetterCipher | None, language: Language, key_cost: float, cost: float
    ) -> None:
        self.plaintext = plaintext
        self.view = view
        self.cipher = cipher
        self.language = language
        self.key_cost = key_cost
        self.cost = self.total = cost

    @property
    def steps(self) -> tuple[Cipher, ...]:
        return (*self.view.steps, self.cipher) if self.cipher else self.view.steps

    @property
    def letters(self) -> int:
        return layout_of(self.plaintext).letters[self.language.script]


class Ranking:
    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self.best: Reading | None = None
        self._readings: dict[str, Reading] = {}
        self._offered: set[tuple[View, Cipher | None, Language]] = set()
        self._text_costs: dict[tuple[str, Language], float] = {}
        self._noise: dict[str, float] = {}
        self.views: list[View] = []  # Each may be just noise.
        # Each lists, given the best reading, fellow keys that lost too clearly to be judged.
        self.reserves: list[Callable[[Reading], Iterable[LetterCipher | None]]] = []

    def offer(self, view: View, cipher: LetterCipher | None, language: Language, cost: float) -> Reading | None:
        """Judge a key, of which `cost` states the language, alphabet, cipher and key. None if the hints rule it out."""
        plaintext = self._plaintext(view, cipher, language)
        if plaintext is None:
            return None
        if (view, cipher, language) in self._offered:
            return self._readings[plaintext]
        self._offered.add((view, cipher, language))
        if (plaintext, language) not in self._text_costs:
            self._text_costs[plaintext, language] = text_cost(plaintext, language)
        key_cost = view.cost + cost
        total = key_cost + self._text_costs[plaintext, language]
        cipher = cipher if plaintext != view.text or not view.is_whole else None

        reading = self._readings.get(plaintext)
        if reading is None:
            reading = self._readings[plaintext] = Reading(plaintext, view, cipher, language, key_cost, total)
        else:
            reading.total = min(reading.total, total) - log(1 + exp(-abs(reading.total - total)))
            if total < reading.cost:
                reading.view, reading.cipher, reading.language = view, cipher, language
                reading.key_cost, reading.cost = key_cost, total
        if self.best is None or reading.total < self.best.total:
            self.best = reading
        return reading

    def readings(self) -> list[Reading]:
        return sorted(self._readings.values(), key=lambda reading: reading.total)

    def fellows(self, best: Reading) -> Iterator[Reading]:
        """The other keys of the best reading's kind, in the letter model's order. Unjudged ones stand no chance."""
        for cipher in (cipher for reserve in self.reserves for cipher in reserve(best)):
            if (plaintext := self._plaintext(best.view, cipher, best.language)) is not None:
                yield self._readings.get(plaintext) or Reading(plaintext, best.view, cipher, best.language, 0, inf)

    def noise(self, text: str) -> float:
        if text not in self._noise:
            self._noise[text] = noise_cost(text)
        return self._noise[text]

    def noise_under(self, reading: Reading) -> float:
        """The cost of the reading's plaintext as noise. A key that only renames letters leaves that as it was."""
        cipher = reading.cipher
        renames = (
            cipher
            and cipher.alphabet == LATIN
            and reading.view.scope == "all"
            and not isinstance(cipher, KeywordCipher)
        )
        return self.noise(reading.view.text if renames and not reading.view.layout.odd_tokens else reading.plaintext)

    def cheapest_noise(self) -> float:
        """The cost of the message as noise, bare or inside some of the steps that were tried."""
        costs = [view.cost + self.noise(view.text) for view in self.views]
        if best := self.best:
            costs.append(best.key_cost + self.noise_under(best))
            if (best.cipher and best.cipher.alphabet == ASCII) or _is_hex(best.view.text):
                costs.append(best.view.cost + symbol_noise_cost(best.view.text))
        return min(costs, default=inf)

    def is_explained(self) -> bool:
        """Whether the best reading is so like prose that no costlier key is worth a search."""
        if (best := self.best) is None:
            return False
        saving = self.noise_under(best) - (best.cost - best.key_cost)
        return saving >= _PROSE_SAVES * best.letters and self.cheapest_noise() - best.total >= _CLEAR_LEAD

    def _plaintext(self, view: View, cipher: LetterCipher | None, language: Language) -> str | None:
        try:
            plaintext = cipher.decrypt(view.text) if cipher else view.text
        except UnshiftError:  # It would make a brace inside braces, so it cannot have encrypted this.
            return None
        keeps_letters = cipher is None or cipher.alphabet.capitals
        has_letters = language.script in layout_of(view.text if keeps_letters else plaintext).letters
        return plaintext if has_letters and self._fits(view, cipher, plaintext) else None

    def _fits(self, view: View, cipher: LetterCipher | None, plaintext: str) -> bool:
        hints = self.hints
        # In a longer message the crib may lie outside the sample, so it is checked at the end.
        if hints.crib and view.is_whole and not hints.has_crib(plaintext, layout_of(plaintext).grouping is None):
            return False
        if not hints.pins:
            return True
        if isinstance(cipher, KeywordCipher):
            pins = {folded(letter): folded(plain) for letter, plain in hints.pins.items()}
            return all(pins.get(a, b) == b for a, b in zip(folded(view.text), folded(plaintext), strict=False))
        letters = "".join(hints.pins)
        if cipher:
            letters = cipher.decrypt(letters) if view.scope == "all" else cipher.decrypt(f"{{{letters}}}")[1:-1]
        return folded(letters) == folded("".join(hints.pins.values()))
