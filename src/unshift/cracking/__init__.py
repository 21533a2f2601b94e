"""Finds the cheapest explanation of a text. `docs/cracking.md` has the method."""

from collections.abc import Mapping, Sequence

from unshift.alphabets import Alphabet
from unshift.cracking.results import Candidate, Result, changed
from unshift.cracking.verdict import answers
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers
from unshift.utf8 import Message, as_bytes, to_bytes, to_text

__all__ = ["Candidate", "Result", "crack", "crack_with"]


def crack(
    text: str | bytes,
    cipher: str = "auto",
    language: str = "auto",
    *,
    alphabet: Alphabet | str | None = None,
    top: int = 5,
    crib: str | Sequence[str] | None = None,
    pin: Mapping[str, str] | str | None = None,
    key_length: int | None = None,
    advance: str | None = None,
    effort: int = 1,
    keys: str | Sequence[str] | None = None,
) -> Result:
    """Find the plaintext and key of a message. The same arguments always give the same result.

    Args:
        text: The message. Bytes are read as UTF-8.
        cipher: A cipher's name, such as `caesar`, if one of the steps is known to be that one.
        language: A language's code or name, such as `en` or `english`, to read only that one.
        alphabet: The alphabet that the key runs over, if it is known.
        top: The most candidates to return.
        crib: Words that the plaintext contains, in any case, or a list of such texts.
        pin: Cipher letters and the plain letters that they stand for: `{"x": "e"}` or `"x=e"`.
        key_length: The length of the repeating key.
        advance: `letters` or `all`: when the repeating key moves on.
        effort: Allows the searches this many times their usual work, from 1 to 100.
        keys: Words to try first, under every cipher, as the key or any part of it.

    Raises:
        UnshiftError: A `ValueError`, for an argument that makes no sense.
    """
    constraints = Constraints(cipher, language, alphabet, top, crib, pin, key_length, advance, effort, keys)
    return crack_with(text if isinstance(text, str) else to_text(as_bytes(text)), constraints, Workers())


def crack_with(text: str, constraints: Constraints, workers: Workers) -> Result:
    """`crack`, for callers that reuse their constraints or watch the progress."""
    data = to_bytes(text)
    candidates: dict[str, Candidate] = {}
    found = answers(Message.of(data), constraints, workers)
    for answer in found.candidates:
        # A sample of ASCII that is as long as the message is the message.
        is_whole = (
            len(answer.plaintext) == len(data)
            and text.isascii()
            and all(step.in_place for step in answer.steps)
            and "\r" not in text
        )
        whole = answer if is_whole else _replayed(answer, data)
        candidates.setdefault(whole.plaintext, whole)
    return Result(tuple(candidates.values()), found.steps, found.note)


def _replayed(answer: Candidate, data: bytes) -> Candidate:
    for step in answer.steps:
        data = step.decrypt(data)
    return changed(answer, plaintext=to_text(data))
