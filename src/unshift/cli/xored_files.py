"""Tells a text under XOR from a binary file, and from a text in an old encoding."""

from unshift.ciphers.codes import is_text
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
    if not found or not found[0].steps or found[0].confidence < CONFIDENT:
        return False
    # A short header before many zeros would otherwise pass for a word before many spaces.
    plaintext = found[0].decrypt(data[:_EVIDENCE])
    text = plaintext.decode(errors="ignore")
    return is_text(plaintext) and 2 * sum(map(str.isalnum, text)) > len(text)
