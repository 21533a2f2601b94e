"""A plaintext, and how it was reached."""

import re
from functools import cached_property, partial
from math import inf, log

from unshift import priors
from unshift.ciphers.base import decrypted
from unshift.cracking.agenda import LONG_TEXT, Job
from unshift.languages import Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.flags import has_flag
from unshift.languages.flaws import has_unexplained_part, is_flawed
from unshift.languages.layout import layout_of, tidy
from unshift.languages.model import model_of
from unshift.search.layers import Layer, Steps
from unshift.search.sampling import WINDOW

# Prose costs 1.5 to 2 nats a letter less than noise. A near miss, with a letter in ten wrong, saves under 1.
_PROSE_SAVES = 1.1
_CLEARLY_DEARER = 6.0  # Nats.
_END = 30  # Characters.
_LETTERS_THAT_PROVE_A_KEY = 30
_MARK_IN_A_WORD = r"[#$%*+<=>\[-^`|~\x7f](?:(?<=[A-Za-z].)|(?=[A-Za-z]))"


def _end_words(text: str) -> tuple[str, str]:
    words = re.findall("[A-Za-z]+", text[:_END] + " " + text[-_END:]) or [""]
    return words[0], words[-1]


class Outcome:
    """What some steps make of a layer's sample. Raises `UnshiftError` if one of them cannot take the text."""

    def __init__(self, layer: Layer, steps: Steps) -> None:
        self.steps = layer.scoped(steps)
        is_enough = all(step.in_place for step in steps) or (layer.is_whole and not layer.has_ranges)
        self.sampled, sample = layer, decrypted(self.steps, layer.sample) if is_enough else ""
        # A sample was chosen for its words, which says nothing if the steps make letters of other characters.
        is_trimmed = not layer.is_whole and layer.message.size <= WINDOW
        if not is_enough or (is_trimmed and layout_of(tidy(sample)).words != layout_of(layer.text).words):
            self.sampled = layer.after(steps)
            self.steps, sample = self.sampled.steps[len(layer.steps) :], self.sampled.sample
        self.plaintext = tidy(sample)
        self.focus = self.plaintext if layer.scope == "all" else self.sampled.focus_of(sample)
        self.spoils_an_ornament = self.sampled is layer and bool(steps) and layer.loses_an_ornament(self.focus)
        self.cost_of_steps = self.sampled.cost - layer.cost - log(priors.ORNAMENT_ENCRYPTED) * self.spoils_an_ornament
        self.keeps_layout = all(step.in_place for step in steps) and layout_of(self.focus) is layer.layout
        self._sample = sample
        self._steps_from_sampled = self.steps if self.sampled is layer else ()
        self._costs: dict[Language, float] = {}

    def cost(self, language: Language) -> float:
        """Of the whole message, once the steps are known."""
        if language not in self._costs:
            layer = self.sampled
            if not layer.has_ranges:
                cost = self._cost(self.plaintext, language)
                cost -= self._saved_on_repeats(cost, language)
            else:
                # The parts may differ in language and layout. The sum ignores what they say about each other.
                cost = min(self._cost(self.plaintext, language), layer.outside_cost + self._cost(self.focus, language))
                # What is left in the clear is nearly always words, so a key seldom stops short of gibberish.
                cost += min(layer.unread, -log(priors.UNREADABLE_PART))
            self._costs[language] = self.cost_of_steps + layer.unsampled + cost
        return self._costs[language]

    @cached_property
    def noise(self) -> float:
        """The same, if the focus is random. Letters that have only been renamed are as random as they were."""
        layer = self.sampled
        focus = layer.focus if self.keeps_layout and all(step.renames for step in self.steps) else self.focus
        return layer.unsampled + layer.outside_cost + least_noise_cost(focus)

    def pieces(self) -> list[str]:
        """The focus as a reader takes it, and the rest if that may be laid out in another way."""
        if not self.sampled.has_ranges:
            return [self._as_read(self.plaintext)[0]]
        return [self._as_read(self.focus)[0], self.sampled.outside_of(self._sample)]

    def _saved_on_repeats(self, cost: float, language: Language) -> float:
        """What was trimmed from a short message may not choose the key. But a cut reads it, so a good key may too."""
        layer, steps = self.sampled, self._steps_from_sampled
        if layer.is_whole or layer.message.size > WINDOW or layer.scope != "all":
            return 0.0
        letters = sum(layout_of(self.plaintext).letters.values())
        if letters < _LETTERS_THAT_PROVE_A_KEY or least_noise_cost(self.plaintext) - cost < _PROSE_SAVES * letters:
            return 0.0
        skipped = partial(layer.message.chunks, layer.offset)
        whole = decrypted([step.from_the_start(skipped) for step in steps], layer.opening)
        return max(cost + layer.unsampled - self._cost(tidy(whole), language), 0.0)

    def _as_read(self, text: str) -> tuple[str, float]:
        return self.steps[-1].as_read(text) if self.steps else (text, 0.0)

    def _cost(self, text: str, language: Language) -> float:
        read, more = self._as_read(text)
        return more + text_cost(read, language)


class Reading:
    """One explanation of a plaintext. `total` pools its cost with that of all the others that give the same text."""

    def __init__(
        self, layer: Layer, proposed: Steps, outcome: Outcome, language: Language, key_cost: float, job: Job
    ) -> None:
        self.layer = layer
        self.proposed = proposed
        self.outcome = outcome
        self.plaintext = outcome.plaintext
        self.own_steps = outcome.steps if outcome.plaintext != layer.text or not layer.is_whole else ()
        self.letters = layout_of(outcome.focus).letters.get(language.script, 0)  # That the last step gave.
        self.steps = (*layer.steps, *self.own_steps)
        self.language = language
        self.job = job
        self.key_cost = key_cost  # Of stating every step, and the language.
        self.cost = self.total = key_cost + outcome.cost(language)
        self._narrower: dict[Layer, bool] = {}

    @property
    def spoils_an_ornament(self) -> bool:
        return self.outcome.spoils_an_ornament or self.outcome.sampled.spoils_an_ornament

    @cached_property
    def spoils_an_end(self) -> bool:
        """Whether the first or the last word was clearly better as it stood, as a label or a signature is."""
        if not self.own_steps or not self.layer.is_whole or not self.layer.layout.letters:
            return False
        model, ends = model_of(self.language), (_end_words(self.layer.focus), _end_words(self.outcome.focus))
        return any(
            model.cost(before) + _CLEARLY_DEARER < model.cost(after)
            for before, after in zip(*ends, strict=True)
            if before
        )

    @property
    def saving(self) -> float:
        """By how many nats the plaintext is likelier as writing than as noise."""
        return self.outcome.noise - self.outcome.cost(self.language)

    @property
    def is_like_prose(self) -> bool:
        return self.saving >= _PROSE_SAVES * self.letters

    @property
    def is_page(self) -> bool:
        """Any page of prose has an odd stretch, which the check of long messages will look at by itself."""
        return self.is_long and self.is_like_prose

    @property
    def is_long(self) -> bool:
        return not self.outcome.sampled.is_whole or self.letters >= LONG_TEXT

    def reads_what_is_left_out(self, cut: Layer) -> bool:
        """Whether a narrower cut could only lose, since the key makes better words of its outside than stand there."""
        if cut not in self._narrower:
            self._narrower[cut] = self._cost_within(cut) > self.cost + _CLEARLY_DEARER
        return self._narrower[cut]

    def _cost_within(self, cut: Layer) -> float:
        """If the key gave the same letters there, and left the rest. Nothing, where that cannot be told."""
        layer, plaintext = self.layer, self.plaintext
        is_aligned = self.outcome.keeps_layout and cut.has_ranges and len(plaintext) == len(cut.sample)
        if not is_aligned or cut.message is not layer.message or self.spoils_an_ornament:
            return 0.0
        if not all(any(first <= start and end <= last for first, last in layer.spans) for start, end in cut.spans):
            return 0.0
        if cut.outside_of(plaintext) == cut.outside_of(cut.sample):  # The key has changed nothing there.
            return inf
        inside = text_cost(cut.focus_of(plaintext), self.language)
        return self.key_cost - layer.cost + cut.cost + cut.outside_cost + inside

    @cached_property
    def is_flawed(self) -> bool:
        """Whether some stretch is unlike writing. Under a key, a name or a number is no flaw."""
        if not any(is_flawed(piece, self.language) for piece in self._pieces):
            return False
        if not self.outcome.keeps_layout or not self.own_steps or self.layer.scope != "all" or has_flag(self.plaintext):
            return True
        from unshift.reading.labels import reads_throughout

        return not reads_throughout(self.plaintext, self.layer.text, self.language)

    @cached_property
    def has_stray_marks(self) -> bool:
        """As in Meet!me!at!noon or la{y, which a key over more than the letters would explain."""
        text = self.outcome.focus.strip()
        if " " in text:
            return bool(self.own_steps and layout_of(text).has_odd_marks and re.search(_MARK_IN_A_WORD, text))
        return "{" not in text and len(layout_of(text).words) + text.count("'") > 1

    @cached_property
    def has_unexplained_part(self) -> bool:
        return not self.is_page and self.is_flawed and has_unexplained_part(self._pieces, self.language)

    @cached_property
    def _pieces(self) -> list[str]:
        is_trimmed = not self.own_steps and not self.layer.is_whole and not self.layer.has_ranges
        return [tidy(self.layer.opening)] if is_trimmed else self.outcome.pieces()
