"""Runs in a peer's own environment: `peer.py PEER CIPHER` cracks a JSON list of texts with its default settings."""

import json
import random
import sys
from collections.abc import Callable


def lantern(cipher: str) -> Callable[[str], str]:
    from lantern import fitness
    from lantern.analysis import frequency
    from lantern.modules import shift, simplesubstitution, vigenere

    def crack(text: str) -> str:
        if cipher == "caesar":
            found = shift.crack(text, fitness.english.quadgrams)
        elif cipher == "vigenere":
            found = vigenere.crack(text, fitness.ChiSquared(frequency.english.unigrams))
        else:
            found = simplesubstitution.crack(text.upper(), fitness.english.quadgrams)
        return "".join(found[0].plaintext)

    return crack


def subbreaker(_: str) -> Callable[[str], str]:
    from importlib.resources import files

    from subbreaker.breaker import Breaker

    with (files("subbreaker") / "quadgram" / "EN.json").open() as quadgrams:
        breaker = Breaker(quadgrams)
    return lambda text: breaker.break_cipher(text).plaintext


if __name__ == "__main__":
    random.seed(0)
    solver = {"lantern": lantern, "subbreaker": subbreaker}[sys.argv[1]](sys.argv[2])
    json.dump([solver(text) for text in json.load(sys.stdin)], sys.stdout)
