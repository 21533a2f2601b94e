"""Runs in a peer's own environment: `peer.py PEER CIPHER` cracks a JSON list of texts with its default settings."""

import json
import random
import re
import sys
from collections.abc import Callable


def lantern(cipher: str) -> Callable[[str], str]:
    from lantern import fitness
    from lantern.analysis import frequency
    from lantern.modules import shift, simplesubstitution, vigenere

    def crack_vigenere(text: str) -> str:
        """It fails on curly quotes, so it gets only the letters. Quadgrams help it choose among key lengths."""
        found = vigenere.crack(re.sub("[^A-Za-z]", "", text).upper(), fitness.ChiSquared(frequency.english.unigrams))
        letters = iter(max((each.plaintext for each in found), key=fitness.english.quadgrams))
        return re.sub("[A-Za-z]", lambda old: next(letters).lower() if old[0].islower() else next(letters), text)

    def crack(text: str) -> str:
        if cipher == "caesar":
            found = shift.crack(text, fitness.english.quadgrams)
        else:
            found = simplesubstitution.crack(text.upper(), fitness.english.quadgrams)
        return "".join(found[0].plaintext)

    return crack_vigenere if cipher == "vigenere" else crack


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
