"""Reads a cover's letters in each way that might spell a message."""

from collections.abc import Iterator
from functools import cache
from itertools import groupby
from math import log

from unshift import priors
from unshift.hidden.base import WORD
from unshift.hidden.chance import by_chance, letter_shares
from unshift.hidden.cover import GLANCE, Cover, Find
from unshift.hidden.letters import Acrostic, Capitals, NthLetter
from unshift.languages.layout import character_cost

_FEWEST_SPACED_OUT = 10  # Letters. So many steps and starts are tried that fewer could prove nothing.
_LONGEST_STEP, _LONGEST_STEP_FROM_ANYWHERE = 50, 10
_SHORT_RUN = 3  # Capitals that may stand together inside a word by chance.


def acrostics(cover: Cover) -> Iterator[Find]:
    for way, cost in _acrostic_ways():
        yield from cover.spelled((way,), cost, way.read(cover.text), way.key if abs(way.key) == 1 else 0)


@cache
def _acrostic_ways() -> list[tuple[Acrostic, float]]:
    return [
        (Acrostic(place, dialect=dialect), -log(share * place_share))
        for dialect, share in priors.ACROSTIC_OF.items()
        for place, place_share in priors.ACROSTIC_LETTER.items()
    ]


def capitals(cover: Cover) -> Iterator[Find]:
    """Words that are written in capitals read as well as any message, and so are no evidence of one."""
    shouted = ""
    for word in WORD.findall(cover.text):
        runs = ("".join(run) for is_upper, run in groupby(word, str.isupper) if is_upper)
        shouted += "".join(run for run in runs if len(run) > _SHORT_RUN or (word.isupper() and len(word) > 1))
    for dialect, share in priors.CAPITALS.items():
        way = Capitals(dialect=dialect)
        for find in cover.spelled((way,), -log(share), way.read(cover.text)):
            unearned = by_chance(shouted, letter_shares(cover.language)) - cover.meant(shouted)
            is_all_shouted = 2 * len(shouted) > len(way.read(cover.text)) and not cover.is_named
            yield from [] if is_all_shouted else [find._replace(chance=find.chance - max(unearned, 0.0))]


def nth_letters(cover: Cover) -> Iterator[Find]:
    letters, characters = "".join(filter(str.isalpha, cover.text)), cover.text.rstrip("\n")
    yield from _spaced_out(cover, letters, "usual")
    if characters != letters:
        yield from _spaced_out(cover, characters, "characters")


def _spaced_out(cover: Cover, counted: str, dialect: str) -> Iterator[Find]:
    for step in range(2, min(len(counted) // (3 if cover.is_named else _FEWEST_SPACED_OUT), _LONGEST_STEP) + 1):
        finds = []
        for start in range(1, step + 1) if step <= _LONGEST_STEP_FROM_ANYWHERE else (1, step):
            if not cover.may_spell(_letters_of(counted[start - 1 : step * GLANCE : step])):
                continue
            start_share = 0.4 if start in (1, step) else 0.2 / (step - 2)
            cost = -log(priors.NTH_COUNTS[dialect] * start_share / (step * (step - 1)))
            message = counted[start - 1 :: step]
            for find in cover.spelled((), cost, _letters_of(message)):
                others = sum(character_cost(character) for character in message if not character.isalpha())
                way = NthLetter(step, start, dialect=dialect)
                finds.append(Find((way,), cost, find.chance + others, find.meant + others))
        # Where another start reads too, every letter belongs to the text, which has only been transposed.
        if cover.is_named or sum(find.gain > 0 for find in finds) == 1:
            yield from finds


def _letters_of(text: str) -> str:
    return "".join(filter(str.isalpha, text)).upper()
