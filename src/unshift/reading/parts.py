"""Cuts a message that is partly plain, or that has several keys, so that the other solvers see one part at a time."""

import re
from collections.abc import Iterator
from itertools import islice
from math import inf, log

from unshift import priors
from unshift.ciphers.scopes import Span, outside, scope_of, spans_in
from unshift.languages import Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.layout import layout_of, tidy
from unshift.reading.segments import ENDS, Division, Tokens
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Cut, Layer
from unshift.search.sampling import WINDOW

# The kinds of gap that parts may meet at, and how far each token is presumed to be ciphertext.
_WAYS = ((tuple(ENDS), 0.0), (tuple(ENDS), 2.0), (("line", "stop"), 0.0), (("line",), 0.0))
_STAND_IN = "the"
_QUOTED, _MOST_QUOTED = re.compile(r"(?<!\w)([\"'])((?:(?!\1)[^\n]){12,})\1(?!\w)"), 3
_CLEARLY_WORDS = 8.0  # Nats cheaper than noise.
_SHORTEST_PART, _USUAL_LENGTH = 5, 400  # Characters.
_BRACES, _BRACKETS = re.compile(r"\{[^{}]*\w[^{}]*\}"), re.compile(r"\[[^\[\]]*[^\W\d_]{2}[^\[\]]*\]")


def doubt(layer: Layer, constraints: Constraints) -> float:
    is_open = layer.has_ranges or layer.scope == "all"
    return 0.0 if is_open and not layer.is_cut else inf


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Cut]:
    tokens = Tokens(layer.opening, layer.spans)
    language = tokens.plainest_language(constraints.languages)
    yield from _marked(layer, language)
    yield from _cuts(layer, language, _in_quotes(layer, language), priors.QUOTED_PART)
    if len(tokens.spans) > 1:
        divisions = [*_divisions(tokens, language), *_after_a_heading(layer, tokens, language)]
        parts = [(division.unread, division.cost) for division in divisions if division.plain]
        yield from _cuts(layer, language, parts, _unmarked(layer, priors.PLAIN_BESIDE))


def where_it_reads(layer: Layer, plaintext: str, language: Language) -> Iterator[Cut]:
    """The parts of the layer in which a key has made sense of it. `plaintext` has the opening's length."""
    divisions = _divisions(Tokens(plaintext, layer.spans), language)
    parts = [(division.plain, division.cost) for division in divisions if division.unread]
    return _cuts(layer, language, parts, _unmarked(layer, priors.PLAIN_BESIDE))


def still_unread(layer: Layer, language: Language) -> Iterator[Cut]:
    """What one key has left for others: all of it, and its first line or sentence by itself."""
    parts = []
    tokens = Tokens(layer.opening, [(0, len(layer.opening))])
    for division in _divisions(tokens, language):
        if division.plain and division.unread:
            start, end = division.unread[0]
            parts.append((division.unread, division.cost))
            for kind in ("line", "stop"):
                ends = (span[1] for span, gap in zip(tokens.spans, tokens.gaps[1:], strict=False) if gap == kind)
                if first := next((at for at in ends if start < at <= end), None):
                    parts.append(([(start, first)], 2 * ENDS[kind]))
    return _cuts(layer, language, parts, _unmarked(layer, priors.ANOTHER_KEY))


def _marked(layer: Layer, language: Language) -> Iterator[Cut]:
    """Braces and brackets mark their own parts."""
    braces_only = priors.BRACES_ONLY_INSIDE if layer.steps else priors.BRACES_ONLY
    for scope, pattern, share in (("braces", _BRACES, braces_only), ("unbracketed", _BRACKETS, priors.UNBRACKETED)):
        if pattern.search(layer.focus):
            spans = spans_in(layer.text, scope)
            # A word stands in for each stretch, so that a flag keeps its form.
            rest = _STAND_IN.join(outside(layer.text, spans))
            yield Cut(scope, -log(share), text_cost(rest, language) - len(spans) * text_cost(_STAND_IN, language))


def _in_quotes(layer: Layer, language: Language) -> list[tuple[list[Span], float]]:
    """Strings that are no words. In source code and JSON, no space parts them from the rest."""
    strings = (found for start, end in layer.spans for found in _QUOTED.finditer(layer.opening, start, end))
    inside = ((found.span(2), tidy(found[2])) for found in strings if found[0] != layer.opening.strip())
    odd = (span for span, text in inside if text_cost(text, language) > least_noise_cost(text) - _CLEARLY_WORDS)
    return [([span], 0.0) for span in islice(odd, _MOST_QUOTED)]


def _unmarked(layer: Layer, share: float) -> float:
    """The chance of a part that nothing marks. A long text has more places where a name may look like one."""
    share *= min(_USUAL_LENGTH / len(layer.text), 1) ** 2  # For each of its two ends.
    return share * priors.PART_OF_A_PROGRAM if layout_of(layer.text).is_source_code else share


def _divisions(tokens: Tokens, language: Language) -> Iterator[Division]:
    oddness = tokens.oddness(language)
    for ends, bias in _WAYS if oddness else ():
        division = tokens.divided(oddness, ends, bias)
        yield division
        if len(division.unread) > 1:  # A name or a number in the plain part may have been taken for ciphertext.
            start, end = max(division.unread, key=lambda span: span[1] - span[0])
            yield tokens.division([start <= span[0] < end for span in tokens.spans])


def _after_a_heading(layer: Layer, tokens: Tokens, language: Language) -> Iterator[Division]:
    """Some codes are made of plain words, and a heading may have few, so the usual places are always tried."""
    text, start = layer.opening, tokens.spans[0][0]
    for mark in (r":\s", r"\n", r"\n\s*\n", r"[.!?]\s"):
        for found in islice(re.compile(mark).finditer(text, start), 2):
            heading = tidy(text[start : found.start()])
            if text_cost(heading, language) < least_noise_cost(heading):
                yield tokens.division([span[0] >= found.end() for span in tokens.spans])


def _cuts(layer: Layer, language: Language, parts: list[tuple[list[Span], float]], share: float) -> Iterator[Cut]:
    text, seen = layer.opening, set()
    for spans, cost in parts:
        if sum(end - start for start, end in spans) < _SHORTEST_PART or tuple(spans) in seen:
            continue
        seen.add(tuple(spans))
        lines = [line for piece in outside(text, spans) for line in tidy(piece).splitlines(keepends=True)]
        as_text = [text_cost(line, language) if layout_of(line).letters else layout_of(line).cost for line in lines]
        unread = sum(max(cost - least_noise_cost(line), 0) for line, cost in zip(lines, as_text, strict=True))
        if layer.message.size > WINDOW and not text[spans[-1][1] :].strip():
            spans = [*spans[:-1], (spans[-1][0], layer.end)]
        yield Cut(scope_of(spans), cost - log(share), sum(as_text), unread)
