"""What each route does: a request's body in, its answer out."""

from collections.abc import Iterator, Sequence
from itertools import repeat
from random import Random
from typing import Any

from unshift.alphabets import LATIN
from unshift.analysis import description
from unshift.analysis.report import analyze
from unshift.catalog import CATALOG, from_options
from unshift.cipher_names import known_name
from unshift.ciphers.base import DEFAULTS, Cipher
from unshift.ciphers.keys import random_key, random_keys
from unshift.cracking import crack_with
from unshift.errors import InvalidKey, UnshiftError, in_pieces
from unshift.languages.layout import layout_of, tidy
from unshift.search.constraints import Constraints
from unshift.search.sampling import WINDOW
from unshift.search.workers import Workers
from unshift.utf8 import to_bytes, to_text
from unshift.web import evidence, files
from unshift.web.board import alignment, blank_board
from unshift.web.commands import command
from unshift.web.fields import Shape, checked, read_fields, read_object
from unshift.web.lanes import QUICK_BYTES
from unshift.web.notices import alphabet_of, better_alphabet, notices, with_a_cure_that_fits
from unshift.web.pictures import picture
from unshift.web.recipe import MOST_STEPS, NOT_TEXT, Stage, StepFailed, in_step, recipe, stages

_HINTS: Shape = {
    **dict.fromkeys(["cipher", "language", "alphabet", "advance"], (str,)),
    **dict.fromkeys(["top", "key_length", "effort"], (int,)),
    "crib": (str, list),
    "keys": (list,),
    "pin": (str, dict),
}
_STEP: Shape = {**dict.fromkeys(["cipher", *DEFAULTS], (str,)), "key": (str, int)}
_CHAIN: Shape = {"steps": (list,), "focus": (int,), "language": (str,)}
_QUICKLY_SPACED = 5000  # Characters. Restoring the word breaks of more is slow work.
_GLANCE = 300
_MOST_PUZZLES = 500
_MOST_CHARACTERS = 32 << 20  # In all of an answer's plaintexts, which are held at once.


def crack(body: bytes, workers: Workers) -> dict[str, Any]:
    text, fields = read_fields(body, _HINTS)
    constraints = Constraints(**fields)
    if constraints.top * len(text) > _MOST_CHARACTERS:
        raise UnshiftError(
            f'the answer would be too large: for this text, keep "top" to {_MOST_CHARACTERS // len(text)}'
        ).about("top")
    result = crack_with(text, constraints, workers)
    if any(_is_slow_to_space(candidate.plaintext) for candidate in result.candidates):
        workers.announce("word breaks")
    return result.to_dict()


def encrypt(body: bytes, workers: Workers) -> dict[str, Any]:
    return _with_keys(*read_fields(body, {**_CHAIN, "groups": (int,)}), workers, decrypt=False)


def decrypt(body: bytes, workers: Workers) -> dict[str, Any]:
    return _with_keys(*read_fields(body, _CHAIN), workers, decrypt=True)


def explain(body: bytes, workers: Workers) -> dict[str, Any]:
    """The evidence for one of `crack`'s candidates."""
    text, fields = read_fields(body, {**_CHAIN, "unsettled": (list,)})
    language = fields.get("language", "auto")
    # Readable text is shown as a shift of 0, so that it too has a wheel and a chart.
    steps = fields.get("steps") or [{"key": 0, "alphabet": (alphabet_of(text) or LATIN).name}]
    done = _run(steps, text, workers, decrypt=True)
    return {
        **_evidence(done, text, fields),
        "spaced_command": command(text, done, spaced_in=language),
        "alignment": alignment(done, language, fields.get("unsettled", [])),
    }


def describe(body: bytes, workers: Workers) -> dict[str, Any]:
    """What a text looks like, its likeliest ciphers, and a board of its own letters or symbols to work on."""
    text, fields = read_fields(body, {"language": (str,)})
    return {
        "description": description.describe(text),
        "ciphers": analyze(text[:WINDOW]).ciphers,
        "alignment": blank_board(text, fields.get("language", "auto")),
    }


def key(body: bytes, workers: Workers) -> dict[str, Any]:
    """A random key."""
    fields = read_object(body, {"cipher": (str,), "alphabet": (str,)})
    row = CATALOG[known_name(fields.get("cipher", "caesar"), CATALOG)]
    return {"key": random_key(row.kind, fields.get("alphabet"))}


def sheets(body: bytes, workers: Workers) -> dict[str, Any]:
    """A puzzle for each line of the text, with random keys in place of those of the steps."""
    text, fields = read_fields(body, {"steps": (list,), "groups": (int,)})
    lines = [line for line in text.splitlines() if line.strip()]
    if not 0 < len(lines) <= _MOST_PUZZLES:
        raise UnshiftError(f"the text has {len(lines)} lines: give one for each pupil, from 1 to {_MOST_PUZZLES}")
    ciphers = _ciphers(fields.get("steps"), text)
    keyed = zip(*map(_with_random_keys, ciphers), strict=True)
    puzzles = []
    for number, (line, steps) in enumerate(zip(lines, keyed, strict=False), 1):
        workers.announce("puzzles")
        try:
            *_, last = stages(steps, to_bytes(line), False, fields.get("groups"))
        except StepFailed as failure:
            raise StepFailed(failure.index, UnshiftError(f"line {number}: {failure}")) from None
        if not _is_text(secret := to_text(last.left)):
            raise UnshiftError(f"line {number} gives bytes that cannot be printed: add a Hex step")
        puzzles.append({"plaintext": line, "ciphertext": secret, "steps": [step.options() for step in steps]})
    return {"puzzles": puzzles}


def decode(body: bytes, workers: Workers, encoding: str | None = None) -> dict[str, Any]:
    return files.opened(body, encoding)


def _with_random_keys(cipher: Cipher) -> Iterator[Cipher]:
    options = cipher.options()
    if type(cipher).random_key(Random(0), LATIN) is None:
        return repeat(cipher)
    return (from_options(**{**options, "key": key}) for key in random_keys(type(cipher), options.get("alphabet")))


def _with_keys(text: str, fields: dict[str, Any], workers: Workers, decrypt: bool) -> dict[str, Any]:
    steps = fields.get("steps", [])
    done = _run(steps, text, workers, decrypt, fields.get("groups"))
    result = to_text(done[-1].left)
    return {
        "text": result,
        "is_text": _can_be_copied(done[-1], result),
        **_evidence(done, text, fields),
        "better_alphabet": better_alphabet(done[0]),
        "notices": [
            {"step": index, "pieces": in_pieces(notice)}
            for index, (stage, step) in enumerate(zip(done, steps, strict=True))
            for notice in notices(stage, None if step.get("key") is None else str(step["key"]))
        ],
    }


def _is_slow_to_space(text: str) -> bool:
    middle = len(text) // 2  # Clear of any heading.
    return len(text) > _QUICKLY_SPACED and not layout_of(tidy(text[middle : middle + _GLANCE])).spaced


def _is_text(text: str) -> bool:
    """Whether it would come back unchanged from a text box, which turns CR into LF."""
    return not NOT_TEXT.search(text) and text.count("\r") == text.count("\r\n")


def _can_be_copied(last: Stage, result: str) -> bool:
    """To a cipher over bytes, the CR that a text box drops from CRLF is part of the ciphertext."""
    return _is_text(result) and not (last.cipher.takes_bytes and not last.decrypt and "\r" in result)


def _run(steps: list[object], text: str, workers: Workers, decrypt: bool, groups: int | None = None) -> list[Stage]:
    done, work = [], 0
    for stage in stages(_ciphers(steps, text), to_bytes(text), decrypt, groups):
        done.append(stage)
        # Each code lengthens the text, so a short request can be long work.
        if (work := work + len(stage.left)) > 2 * QUICK_BYTES:
            workers.announce("steps")
    return done


def _ciphers(steps: list[object] | None, text: str) -> list[Cipher]:
    if not steps:
        raise UnshiftError('there are no "steps": give a list such as [{"cipher": "caesar", "key": 3}]')
    if len(steps) > MOST_STEPS:
        raise UnshiftError(f'the field "steps" is too long: give {MOST_STEPS} at most')
    return [_cipher(index, step, text) for index, step in enumerate(steps)]


def _cipher(index: int, step: object, text: str) -> Cipher:
    with in_step(index):
        options = {name: str(value) for name, value in checked(step, _STEP, "a step").items()}
        try:
            return from_options(**{"cipher": "caesar", **options})
        except InvalidKey as error:
            raise with_a_cure_that_fits(error, text) from None


def _evidence(done: Sequence[Stage], text: str, fields: dict[str, Any]) -> dict[str, Any]:
    """The pictures are of the step in `focus`: unless it is given, the last that has a key."""
    keyed = [index for index, stage in enumerate(done) if "key" in stage.cipher.options()]
    focus = fields.get("focus", keyed[-1] if keyed else len(done) - 1)
    if not 0 <= focus < len(done):
        raise UnshiftError(f'the field "focus" must be the number of a step, from 0 to {len(done) - 1}')
    stage = done[focus]
    return {
        "command": command(text, done, fields.get("groups")),
        "recipe": recipe(done),
        "focus": focus,
        "wheel": evidence.wheel(stage.cipher),
        "chart": evidence.chart(stage, fields.get("language", "auto")),
        "picture": picture(stage),
    }
