"""Tries every start and step of a growing shift, over the letters and over ASCII."""

from collections import Counter
from collections.abc import Iterator
from math import inf, log

from unshift import priors
from unshift.alphabets import ASCII
from unshift.families.progressive import Progressive
from unshift.languages.frequencies import coincidence
from unshift.languages.model import UNIT, model_of
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.frames import Frame, frames
from unshift.search.layers import Layer, Proposal
from unshift.solvers.prices import packed, prose_or_flag_prices, totals
from unshift.solvers.trials import EXCERPT, Trial, best_trials, likeliest_by_script, may_hide_layout

_FEWEST_LETTERS = 6
_LETTERS_PRICED = 60
_UNEVEN, _ENOUGH_TO_TELL = 0.058, 60  # A growing shift evens the letters out, as prose never is.
_SHORTLIST, _MOST_WITH_A_CRIB = 24, 400
_MARGIN = 9.0  # Nats. Words seldom overturn more of the single letters' verdict than this.
_BASE_DIGITS = "abcdefghijklmnopqrstuvwxyz0123456789+/=_-"
_RAREST = 1e-4


def doubt(layer: Layer, constraints: Constraints) -> float:
    if constraints.is_named:
        return 0.0
    text = "".join(layer.focus[:EXCERPT].lower().split())
    if not text.isprintable() or (layer.layout.is_data and not text.strip(_BASE_DIGITS)):
        return inf
    letters = Counter(filter(str.isalpha, text))
    is_uneven = letters.total() >= _ENOUGH_TO_TELL and coincidence(letters.values()) > _UNEVEN
    return inf if is_uneven or len(set(text)) < _FEWEST_LETTERS else 0.0


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    text = layer.focus[:EXCERPT]
    trials = []
    for frame in _frames(layer, constraints, text):
        cost = constraints.ciphers[Progressive.name] + frame.cost - constraints.languages[frame.language]
        for start, step, advance, more in _likely_keys(frame, constraints):
            cipher = Progressive(start, step, frame.alphabet, advance=advance)
            trials.append(Trial(cipher, cipher.decrypt(text), cost + more))
    return best_trials(trials, layer, constraints)


def _frames(layer: Layer, constraints: Constraints, text: str) -> list[Frame]:
    """The likeliest alphabet, the one that fits the text's letters most closely, and perhaps ASCII."""
    coded = sorted(frames(layer, constraints, text), key=lambda frame: frame.cost)
    closest = min(coded, key=lambda frame: (-len(frame.letters), frame.size), default=None)
    chosen = [*coded[:1], *([closest] if closest and closest.alphabet != coded[0].alphabet else [])]
    language = likeliest_by_script(constraints).get("latin")
    if language and not constraints.alphabet and _may_be_over_ascii(layer, text):
        cost = constraints.languages[language] - log(priors.PROGRESSIVE_OVER_ASCII)
        chosen.append(Frame(layer, language, ASCII, cost, text))
    return chosen


def _may_be_over_ascii(layer: Layer, text: str) -> bool:
    visible = "".join(text.split())
    return visible.isascii() and visible.isprintable() and may_hide_layout(layer)


def _likely_keys(frame: Frame, constraints: Constraints) -> list[tuple[int, int, str, float]]:
    """The starts, steps and advance rules that single letters favour, each with its cost."""
    size, prices = frame.size, _prices(frame)
    # A row has what one letter costs after each start.
    rows = [packed(bytes(prices[letter - start] for start in range(size))) for letter in range(size)]
    letters = frame.letters[:_LETTERS_PRICED]
    every = [place for place, code in enumerate(frame.characters) if code < size][: len(letters)]
    places = {"letters": list(range(len(letters))), "all": every}
    rules = [rule for rule in places if constraints.advance in (None, rule)]
    if places["letters"] == every and len(frame.letters) == len(letters):
        del rules[1:]
    priced = []
    for rule in rules:
        cost = log(size) - log(priors.ADVANCE[rule]) * (len(rules) - 1)
        for step in range(1, size):
            unstepped = (rows[(letter - step * at) % size] for letter, at in zip(letters, places[rule], strict=True))
            priced.append((totals(unstepped, size), step, rule, cost + _step_cost(step, size)))
    is_filtered = bool(constraints.cribs or constraints.pins)
    most = inf if is_filtered else _MARGIN + min(min(costs) / UNIT + cost for costs, _, _, cost in priced)
    if not constraints.is_named:
        most = min(most, 2 * _MARGIN + len(letters) * log(size))
    keys = sorted(
        (price / UNIT + cost, start, step, rule, cost)
        for costs, step, rule, cost in priced
        if min(costs) / UNIT + cost <= most
        for start, price in enumerate(costs)
        if price / UNIT + cost <= most
    )
    return [key[1:] for key in keys[: _MOST_WITH_A_CRIB if is_filtered else _SHORTLIST]]


def _prices(frame: Frame) -> bytes:
    if frame.alphabet == ASCII:
        return ASCII.letters.encode().translate(prose_or_flag_prices(frame.language))
    shares = model_of(frame.language).frequencies(frame.alphabet.letters)
    return bytes(round(-UNIT * log(max(share, _RAREST))) for share in shares)


def _step_cost(step: int, size: int) -> float:
    of_one = priors.PROGRESSIVE_STEP_OF_ONE
    return -log(of_one / 2 * (step in (1, size - 1)) + (1 - of_one) / (size - 1))
