"""Proposes that a layer needs no more steps."""

from collections.abc import Iterator

from unshift.languages.costs import is_other_writing, text_cost
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal

_EXCERPT = 300  # Characters enough to shortlist the languages.
_SHORTLIST = 3


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    if layer.is_cut or layer.was_replaced:
        return iter(())
    languages = list(languages_of(layer, constraints))
    if is_other_writing(layer.focus):  # It costs the same in any language.
        languages = [(next(iter(constraints.languages)), 0.0)]
    if len(layer.focus) > _EXCERPT:
        languages.sort(key=lambda entry: entry[1] + text_cost(layer.focus[:_EXCERPT], entry[0]))
        del languages[_SHORTLIST:]
    return (Proposal((), language, cost + layer.cost_as_it_stands) for language, cost in languages)
