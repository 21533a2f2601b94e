"""What a solver is given, and what it gives back."""

from __future__ import annotations

from collections import Counter
from copy import copy
from functools import cached_property
from itertools import takewhile
from math import log

from unshift import priors
from unshift.ciphers.base import Cipher, decrypted
from unshift.ciphers.scopes import NAMED_SCOPES, Span, Splitter, outside, scope_of, spans_in
from unshift.languages import Language
from unshift.languages.costs import least_noise_cost
from unshift.languages.layout import character_cost, layout_of, tidy
from unshift.search.sampling import WINDOW, opening_of, passage
from unshift.utf8 import Message, to_bytes, to_text

Steps = tuple[Cipher, ...]
_LONGEST_LABEL = 4
# The marks at the two ends of a text. Padding and Ascii85's brackets are a code's own.


class Proposal:
    """Steps that may decrypt a layer, and the cost in nats of stating them and the language.

    With no language, it only reveals a new layer for the other solvers. So does a `Cut`.
    """

    def __init__(self, steps: Steps, language: Language | None, cost: float, keywords: tuple[str, ...] = ()) -> None:
        self.steps = steps
        self.language = language
        self.cost = cost
        self.keywords = keywords  # The steps' keys are made from these.


class Cut(Proposal):
    """That only a scope is ciphertext. The rest costs `outside_cost` as writing, or `unread` less as noise."""

    def __init__(self, scope: str, cost: float, outside_cost: float, unread: float = 0.0, delay: float = 0.0) -> None:
        super().__init__((), None, cost)
        self.scope = scope
        self.outside_cost = outside_cost
        self.unread = unread
        self.delay = delay  # Nats against it on the agenda, where likelier cuts come first.


class Noise(Proposal):
    """That the focus is random in a way that only this solver sees, as a run of two-digit symbols may be."""

    def __init__(self, cost: float) -> None:
        super().__init__((), None, cost)


class Layer:
    """A message after `steps`, which cost `cost` to state. The next step acts on its `scope`.

    `sample` is the passage that stands for the message, `text` the same as the models read it,
    and `focus` the part of that which lies in the scope.
    """

    def __init__(self, message: Message, steps: Steps = (), cost: float = 0.0, scope: str = "all") -> None:
        self.message = message
        self.steps = steps
        self.cost = cost
        self.scope = scope
        self.outside_cost = self.unread = self.delay = 0.0  # As in `Cut`.
        self.is_cut = False  # Whether its scope is newer than its last step.
        self.is_remainder = False  # Whether a reading of the rest of the message led to it.
        self.spoils_an_ornament = False  # Whether one of its steps has.
        self.certainty = 1.0  # That its steps gave back what was written. Some codes write two words alike.
        self.has_ranges = scope not in NAMED_SCOPES
        self.offset, self.sample = (0, self.opening) if self.has_ranges else passage(message)
        self.is_whole = len(to_bytes(self.sample)) >= message.size
        self.text = tidy(self.sample)
        self.focus = self.text if scope == "all" else self.focus_of(self.sample)
        self.layout = layout_of(self.focus)
        self.spaced = self.layout.spaced  # Whether a search takes its gaps for word breaks.
        self.same_size_as: Layer | None = None

    @cached_property
    def data(self) -> bytes:
        """All the bytes of the first stretch of the scope, which a cipher that needs the whole message takes as one."""
        whole = self.message.read(0, self.message.size)
        return next((piece for inside, piece in Splitter(self.scope).split(whole) if inside), b"")

    @cached_property
    def opening(self) -> str:
        """The start of the message, with nothing trimmed or tidied. Ranges count its characters."""
        return opening_of(self.message)

    @cached_property
    def spans(self) -> list[Span]:
        """The scope's stretches in the opening."""
        return spans_in(self.opening, self.scope)

    @cached_property
    def unsampled(self) -> float:
        """The cost as noise of what the sample leaves out, so that layers of different sizes can be compared."""
        if self.is_whole:
            return 0.0
        if self.message.size <= WINDOW:
            return least_noise_cost(tidy(self.opening.replace(self.sample, " ", 1)))
        return self._noise_a_byte * (self.message.size - len(to_bytes(self.sample)))

    @cached_property
    def noise(self) -> float:
        """The cost of the whole message if the steps are right, and the focus is random."""
        return self.cost + self.unsampled + self.outside_cost - self.unread + least_noise_cost(self.focus)

    @property
    def cost_as_it_stands(self) -> float:
        """A code often holds plain text, but a message that was brought to be cracked seldom is, unless a program."""
        return -log(priors.READABLE_INSIDE if self.steps or self.layout.is_source_code else priors.ALREADY_READABLE)

    @cached_property
    def was_replaced(self) -> bool:
        """Whether a step has replaced the focus's characters where they stood, and no code has come off since."""
        if not self.steps:
            return False
        if not self.steps[-1].in_place:
            return self.same_size_as is not None and self.same_size_as.was_replaced
        latest = takewhile(lambda step: step.in_place, reversed(self.steps))
        earlier = (span for step in latest for span in spans_in(self.opening, step.scope))
        return any(first < end and start < last for first, last in earlier for start, end in self.spans)

    @property
    def ignores_breaks(self) -> bool:
        """Whether this is a copy from `without_breaks`."""
        return self.spaced != self.layout.spaced

    def loses_an_ornament(self, focus: str) -> bool:
        """Whether steps that give this focus have changed something that was probably put around the message."""
        is_quoted = self.is_cut and self.focus[:1] in "\"'`" and self.focus[:1] == self.focus[-1:]
        return (is_quoted and focus[:1] + focus[-1:] != 2 * self.focus[:1]) or any(
            ornament not in focus for ornament in self._ornaments
        )

    @cached_property
    def _ornaments(self) -> set[str]:
        if not self.layout.has_odd_marks and "0" not in self.layout.classes[:_LONGEST_LABEL]:
            return set()
        from unshift.languages.ornaments import AROUND

        return {found[0] for found in AROUND.finditer(self.focus)}

    def focus_of(self, text: str) -> str:
        return tidy("".join(text[start:end] for start, end in spans_in(text, self.scope)))

    def outside_of(self, text: str) -> str:
        return tidy("\n".join(outside(text, spans_in(text, self.scope))))

    def scoped(self, steps: Steps) -> Steps:
        return steps if self.scope == "all" else tuple(step.within(self.scope) for step in steps)

    def after(self, steps: Steps, cost: float = 0.0) -> Layer:
        """The layer that these steps reveal. Raises `UnshiftError` if one of them cannot take the text."""
        if self.is_cut and (self.has_ranges or self.is_whole) and not all(step.in_place for step in steps):
            return self._narrowed_for(steps)._after(steps, cost)
        return self._after(steps, cost)

    def _narrowed_for(self, steps: Steps) -> Layer:
        """Without the quotes, dashes and gaps at the cut's ends that mean nothing to the steps."""
        from unshift.search.ends import own_span

        spans = []
        for start, end in self.spans:
            first, last = own_span(self.opening[start:end], steps)
            spans.append((start + first, start + last))
        if spans == self.spans:
            return self
        narrower = self.cut(Cut(scope_of(spans), 0.0, self.outside_cost, self.unread))
        narrower.outside_cost += sum(map(character_cost, (Counter(self.focus) - Counter(narrower.focus)).elements()))
        return narrower

    def _after(self, steps: Steps, cost: float) -> Layer:
        data, scope, taken = self.message.read(0, self.message.size), self.scope, []
        certainty = 1.0
        for step in steps:
            taken.append(step if scope == "all" else step.within(scope))
            certainty *= taken[-1].certainty(data)
            data, scope = _through(taken[-1], data)
        layer = self._child(Layer(Message.of(data), (*self.steps, *taken), self.cost + cost, scope))
        layer.certainty *= certainty
        if self.is_whole and self.loses_an_ornament(layer.focus):
            layer.cost -= log(priors.ORNAMENT_ENCRYPTED)
            layer.spoils_an_ornament = True
        return layer

    def cut(self, cut: Cut) -> Layer:
        layer = self._child(Layer(self.message, self.steps, self.cost + cut.cost, cut.scope))
        layer.outside_cost, layer.unread, layer.is_cut = cut.outside_cost, cut.unread, True
        layer.delay += cut.delay
        return layer

    def without_breaks(self) -> Layer:
        """The same layer, for a search that takes its gaps to mean nothing."""
        layer = copy(self)
        layer.spaced = False
        return layer

    def _child(self, layer: Layer) -> Layer:
        layer.spoils_an_ornament, layer.delay, layer.certainty = self.spoils_an_ornament, self.delay, self.certainty
        layer.outside_cost, layer.unread, layer.is_remainder = self.outside_cost, self.unread, self.is_remainder
        if layer.message.size == self.message.size:
            layer.same_size_as = self
        return layer

    @cached_property
    def _noise_a_byte(self) -> float:
        # Otherwise a step that changes nothing but the sample would seem to explain much of a long message.
        if self.same_size_as:
            return self.same_size_as._noise_a_byte
        return least_noise_cost(tidy(self.opening)) / max(len(to_bytes(self.opening)), 1)


def _through(step: Cipher, data: bytes) -> tuple[bytes, str]:
    """The data after the step, and the step's scope in it. A code changes the length of each range."""
    if step.scope in NAMED_SCOPES or (step.in_place and not step.takes_bytes):
        return step.decrypt(data), step.scope
    pieces, spans, done = [], [], 0
    for inside, piece in Splitter(step.scope).split(data):
        pieces.append(decrypted([step.within("all")], piece) if inside else piece)
        start, done = done, done + len(to_text(pieces[-1]))
        spans += [(start, done)] * inside
    return step.decrypt(data) if step.in_place else b"".join(pieces), scope_of(spans) or step.scope
