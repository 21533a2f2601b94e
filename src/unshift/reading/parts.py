"""Cuts a message that is partly plain, or that has several keys, so that the other solvers see one part at a time."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from math import log

from unshift import priors
from unshift.ciphers.scopes import Span, outside, scope_of, spans_in
from unshift.languages import Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.layout import layout_of, tidy
from unshift.reading.segmentation import Segmentation
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Cut, Layer
from unshift.search.sampling import WINDOW

_STAND_IN = "the"
_BRACES, _BRACKETS = re.compile(r"\{[^{}]*\w[^{}]*\}"), re.compile(r"\[[^\[\]]*[^\W\d_]{2}[^\[\]]*\]")
_SHORTEST_PART = 5  # Characters.
_A_FEW_WORDS = 15.0  # Nats that they save.
_HEAD_START = 10.0  # Nats. As noise such a part is dear, which would put it at the back of the queue.
_ZIPF = 2  # The chance that a way of cutting is the right one falls with this power of its rank.


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Cut]:
    # A part that has only been rearranged or replaced since it was cut has the same ends as before.
    if layer.is_cut or (layer.same_size_as if layer.has_ranges else layer.scope != "all"):
        return
    segments = _segmented(layer.opening, tuple(layer.spans), constraints)
    yield from _marked(layer, segments.language)
    # A longer message is cut by the check of long messages.
    if layer.message.size <= WINDOW and not _is_only_rearranged(layer, segments.language):
        for span in _self_evident(layer.opening) if layer.scope == "all" else ():
            for cut in _cuts(layer, segments, [[span]], priors.PLAIN_BESIDE):
                cut.delay -= _HEAD_START
                yield cut
        yield from _cuts(layer, segments, segments.ciphertexts(), priors.PLAIN_BESIDE)


def _self_evident(text: str) -> Iterator[Span]:
    """Two codes show their own ends, though the costs cannot: Ascii85 looks like source code, and NATO's like prose."""
    from unshift.codes.letter_codes import spelled_aloud

    yield from (found.span() for found in re.finditer(r"<~[^~]+~>", text))
    yield from spelled_aloud(text)


def still_unread(layer: Layer, constraints: Constraints) -> Iterator[Cut]:
    """What one key has left for others."""
    segments = _segmented(layer.opening, ((0, len(layer.opening)),), constraints)
    return _cuts(layer, segments, segments.ciphertexts(), priors.ANOTHER_KEY)


def where_it_reads(layer: Layer, plaintext: str, language: Language, constraints: Constraints) -> Iterator[Cut]:
    """The parts of the layer in which a key has made sense of it. `plaintext` has the opening's length."""
    segments = _segmented(layer.opening, tuple(layer.spans), constraints)
    return _cuts(layer, segments, segments.read_by_key(plaintext, language), priors.PLAIN_BESIDE)


@lru_cache(maxsize=8)
def _segmented(text: str, spans: tuple[Span, ...], constraints: Constraints) -> Segmentation:
    return Segmentation(text, list(spans), constraints.languages)


def _is_only_rearranged(layer: Layer, language: Language) -> bool:
    """Whether a step has moved the characters and made no words. Any plain part is then in the layer before."""
    before = layer.same_size_as
    if not before or layer.steps[-1].in_place:
        return False
    return text_cost(layer.text, language) > text_cost(before.text, language) - _A_FEW_WORDS


def _marked(layer: Layer, language: Language) -> Iterator[Cut]:
    """Braces and brackets mark their own parts."""
    braces_only = priors.BRACES_ONLY_INSIDE if layer.steps else priors.BRACES_ONLY
    for scope, pattern, share in (("braces", _BRACES, braces_only), ("unbracketed", _BRACKETS, priors.UNBRACKETED)):
        if pattern.search(layer.focus):
            spans = spans_in(layer.text, scope)
            # A word stands in for each stretch, so that a flag keeps its form.
            rest = _STAND_IN.join(outside(layer.text, spans))
            yield Cut(scope, -log(share), text_cost(rest, language) - len(spans) * text_cost(_STAND_IN, language))


def _cuts(layer: Layer, segments: Segmentation, parts: Iterable[list[Span]], share: float) -> Iterator[Cut]:
    # A long text has more places where a name may look like a part, so each of the two ends costs more.
    share *= min(priors.USUAL_LENGTH / len(layer.text), 1) ** 2
    for rank, spans in enumerate(map(list, dict.fromkeys(map(tuple, parts))), 1):
        if sum(end - start for start, end in spans) < _SHORTEST_PART or segments.is_everything(spans):
            continue
        lines = [line for piece in outside(layer.opening, spans) for line in tidy(piece).splitlines(keepends=True)]
        as_text = [text_cost(x, segments.language) if layout_of(x).letters else least_noise_cost(x) for x in lines]
        unread = sum(max(cost - least_noise_cost(line), 0) for line, cost in zip(lines, as_text, strict=True))
        yield Cut(scope_of(spans), segments.cost_of_ends(spans) - log(share), sum(as_text), unread, _ZIPF * log(rank))
