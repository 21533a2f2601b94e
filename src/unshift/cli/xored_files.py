"""Tells a text under XOR from a binary file, and from a text in an old encoding."""

from unshift.codes.base import is_text
from unshift.cracking.results import Result
from unshift.cracking.verdict import answers
from unshift.search.constraints import Constraints
from unshift.search.sampling import WINDOW
from unshift.search.workers import Workers
from unshift.utf8 import Message

_EVIDENCE = 600


def opening_answers(message: Message, given: Constraints, workers: Workers) -> Result:
    """For more bytes than a search can hold. No code is so long, and the key shows at the start."""
    return answers(Message.of(message.read(0, WINDOW)), _only_xor(given, given.cribs), workers)


def is_xored(data: bytes, given: Constraints) -> bool:
    """Whether some key surely reads the start of these bytes. A crib may lie beyond it."""
    cribs = given.cribs if len(data) <= _EVIDENCE else ()
    found = answers(Message.of(data[:_EVIDENCE]), _only_xor(given, cribs), Workers())
    if not found.confident or not found.steps:
        return False
    # A short header before many zeros would otherwise pass for a word before many spaces.
    plaintext = found.best.decrypt(data[:_EVIDENCE])
    text = plaintext.decode(errors="ignore")
    return is_text(plaintext) and 2 * sum(map(str.isalnum, text)) > len(text)


def _only_xor(given: Constraints, cribs: tuple[str, ...]) -> Constraints:
    named = Constraints("xor", top=given.top, crib=cribs, key_length=given.key_length)
    return named.by_itself().in_languages(given.languages)
