"""Tells a text under XOR from a binary file, and from a text in an old encoding."""

from unshift.cracking.confidence import CONFIDENT
from unshift.cracking.verdict import answers
from unshift.solvers.constraints import Constraints
from unshift.solvers.workers import Workers
from unshift.utf8 import Message

_EVIDENCE = 600


def is_xored(data: bytes, given: Constraints) -> bool:
    """Whether some key surely reads the start of these bytes. A crib may lie beyond it."""
    cribs = given.cribs if len(data) <= _EVIDENCE else ()
    constraints = Constraints("xor", top=1, crib=cribs, key_length=given.key_length).by_itself()
    found = answers(Message.of(data[:_EVIDENCE]), constraints.in_languages(given.languages), Workers())
    return bool(found and found[0].steps) and found[0].confidence >= CONFIDENT
