from itertools import permutations

import pytest

import unshift
from unshift.languages import LANGUAGES
from unshift.languages.model import model_of
from unshift.solvers.beam_search import beam_keys

MODEL = model_of(LANGUAGES["en"])
SYMBOLS = MODEL.symbols.encode("aehnrst")
CODES = bytes([0, 1, 2, 3, 2, 4, 0, 2, 2, 0, 1, 4, 0])


@pytest.mark.parametrize("symbols", [SYMBOLS, b"\0" + SYMBOLS[1:]], ids=["known letters", "a foreign letter"])
@pytest.mark.parametrize("fixed", [{}, {1: 2}, {0: 3, 1: 2, 2: 0, 4: 5}])
def test_a_wide_enough_beam_ranks_every_key_as_the_model_does(fixed, symbols):
    keys = [bytes(key) for key in permutations(range(7), 5) if all(key[at] == plain for at, plain in fixed.items())]
    cost = dict(zip(keys, MODEL.run_on.key_costs(CODES, b"".join(keys), 5, symbols, bytes(256), 10**6), strict=True))
    found = beam_keys(MODEL.run_on, CODES, symbols, 7, 5, fixed, 3000, 3000)
    assert [cost[key] for key in found] == sorted(cost.values())


@pytest.mark.parametrize("text", ["PLEASEBRINGYOUROWNFOODANDWATER", "NOBODYKNEWWHYTHEKINGHADLEFTTOWN"])
def test_a_short_cryptogram_without_breaks(text):
    best = unshift.crack(unshift.Substitution("zebras").encrypt(text), "substitution", "en").best
    assert sum(map(str.__eq__, best.plaintext, text)) >= 0.9 * len(text)
