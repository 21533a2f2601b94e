"""The strategies and scorers, against the plain letter model and brute force."""

from array import array
from collections import Counter
from itertools import permutations, product
from math import log

import pytest

import unshift
from unshift.languages import LANGUAGES
from unshift.languages.model import model_of
from unshift.native.annealing import Annealer
from unshift.native.beam import BARRED, Beam
from unshift.native.grids import Grid
from unshift.native.judges import NGrams
from unshift.native.kernels import Tableau
from unshift.native.scorers import Decrypting, Relabelling

MODEL = model_of(LANGUAGES["en"])
SYMBOLS = MODEL.symbols.encode("aehnrst")
CODES = bytes([0, 1, 2, 3, 2, 4, 0, 2, 2, 0, 1, 4, 0])
LABELLED = Tableau(bytes(range(7)), 7, array("i", [0] * len(CODES)), array("i", list(CODES)), 5)
NO_MARGIN = 10**6


def judge(symbols=SYMBOLS):
    return NGrams(MODEL.run_on, 5, symbols, bytes(256))


def model_costs(keys, symbols=SYMBOLS):
    costs = MODEL.run_on.key_costs(CODES, b"".join(keys), 5, symbols, bytes(256), NO_MARGIN)
    return dict(zip(keys, costs, strict=True))


@pytest.mark.parametrize("symbols", [SYMBOLS, b"\0" + SYMBOLS[1:]], ids=["known letters", "a foreign letter"])
@pytest.mark.parametrize("fixed", [{}, {1: 2}, {0: 3, 1: 2, 2: 0, 4: 5}])
def test_a_wide_beam_ranks_arrangements_as_the_model_does(fixed, symbols):
    keys = [bytes(key) for key in permutations(range(7), 5) if all(key[at] == plain for at, plain in fixed.items())]
    cost = model_costs(keys, symbols)
    barred = bytes(BARRED * (fixed.get(place, value) != value) for place in range(5) for value in range(7))
    order = bytes([*fixed, *(place for place in range(5) if place not in fixed)])
    found, _ = Beam(LABELLED, judge(symbols), 99, barred, True, 3000).search(order, 6)
    assert [cost[bytes(list(key))] for key in found] == sorted(cost.values())[:6]


def test_a_wide_beam_finds_the_best_shifts():
    table = bytes((letter - shift) % 7 for letter in range(7) for shift in range(7))
    kernel = Tableau(table, 7, array("i", list(CODES)), array("i", range(len(CODES))), 3)

    def cost(key):
        plain = bytes((code - key[at % 3]) % 7 for at, code in enumerate(CODES))
        return MODEL.run_on.key_costs(plain, bytes(range(7)), 7, SYMBOLS, bytes(256), NO_MARGIN)[0]

    found, _ = Beam(kernel, judge(), 99, bytes(21), False, 343).search(b"\0\1\2", 5)
    assert list(map(cost, found)) == sorted(map(cost, product(range(7), repeat=3)))[:5]


@pytest.mark.parametrize("scorer", [Decrypting(LABELLED, judge(), 99, []), Relabelling(LABELLED, judge(), 99, True, 0)])
def test_each_scorer_costs_as_the_model_does_and_annealing_finds_its_best_key(scorer):
    cost = model_costs(list(map(bytes, permutations(range(7), 5))))
    assert scorer.cheapest(b"".join(cost), 5, NO_MARGIN)[0] == cost
    key, _ = Annealer(["swap"], bytes(range(5)), bytes(range(7))).anneal(scorer, bytes(range(7)), 1, 30_000, 60, 20)
    assert cost[key[:5]] == min(cost.values())


def test_homophones_pay_for_the_choice_among_them():
    key, scorer = bytes([1, 1, 6, 2, 1]), Relabelling(LABELLED, judge(), 99, False, 10)
    symbols, letters = Counter(CODES), Counter(key[code] for code in CODES)
    choice = sum(10 * count * log(letters[key[code]] / count) for code, count in symbols.items())
    assert scorer.cheapest(key, 5, 0)[0][key] == pytest.approx(model_costs([key])[key] + choice, abs=3)


@pytest.mark.parametrize("kind", ["swap", "swap runs", "slide", "rotate"])
def test_every_move_keeps_an_order_an_order(kind):
    places = bytes(range(9))
    keys = {Annealer([kind], places, places).scrambled(places, seed) for seed in range(40)}
    assert {bytes(sorted(key)) for key in keys} == {places}
    assert len(keys) > 5


def test_a_plaintext_pays_for_each_pair_and_triple_of_a_crib_that_it_lacks():
    def cost(crib):
        scorer = Decrypting(Grid(CODES, in_blocks=True), judge(), 99, [bytes([code]) for code in crib])
        return scorer.cheapest(b"\0", 1, 0)[0][b"\0"]

    assert [cost(crib) - cost([]) for crib in ([1, 2, 3], [1, 2, 2], [1, 2, 6])] == [0, 30, 45]


@pytest.mark.parametrize("text", ["PLEASEBRINGYOUROWNFOODANDWATER", "NOBODYKNEWWHYTHEKINGHADLEFTTOWN"])
def test_a_short_cryptogram_without_breaks(text):
    best = unshift.crack(unshift.Substitution("zebras").encrypt(text), "substitution", "en").best
    assert sum(map(str.__eq__, best.plaintext, text)) >= 0.9 * len(text)
