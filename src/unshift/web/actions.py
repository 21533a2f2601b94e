"""What each route does: a request's body in, its answer out."""

from collections.abc import Sequence
from typing import Any

from unshift.alphabets import LATIN
from unshift.analysis import description
from unshift.catalog import CATALOG, from_options
from unshift.ciphers.base import DEFAULTS, Cipher
from unshift.ciphers.keys import random_key
from unshift.cracking import crack_with
from unshift.errors import UnshiftError, in_pieces, one_of
from unshift.languages.layout import layout_of, tidy
from unshift.search.constraints import Constraints
from unshift.search.workers import Workers
from unshift.streams.decoding import Text
from unshift.streams.source import Source
from unshift.utf8 import to_bytes, to_text
from unshift.web import evidence
from unshift.web.board import alignment
from unshift.web.commands import command
from unshift.web.fields import Shape, checked, read_fields, read_object
from unshift.web.lanes import QUICK_BYTES
from unshift.web.notices import alphabet_of, better_alphabet, notices
from unshift.web.pictures import picture
from unshift.web.recipe import MOST_STEPS, NOT_TEXT, Stage, in_step, recipe, stages

_HINTS: Shape = {
    **dict.fromkeys(["cipher", "language", "alphabet", "advance"], (str,)),
    **dict.fromkeys(["top", "key_length", "effort"], (int,)),
    "crib": (str, list),
    "pin": (str, dict),
}
_STEP: Shape = {**dict.fromkeys(["cipher", *DEFAULTS], (str,)), "key": (str, int)}
_CHAIN: Shape = {"steps": (list,), "focus": (int,), "language": (str,)}
_QUICKLY_SPACED = 5000  # Characters. Restoring the word breaks of more is slow work.
_GLANCE = 300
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
    # Readable text is shown as a shift of 0, so that it too has a wheel and a chart.
    steps = fields.get("steps") or [{"key": 0, "alphabet": (alphabet_of(text) or LATIN).name}]
    done = _run(steps, text, workers, decrypt=True)
    return {
        **_evidence(done, text, fields),
        "alignment": alignment(done, fields.get("language", "auto"), fields.get("unsettled", [])),
    }


def describe(body: bytes, workers: Workers) -> dict[str, Any]:
    """What a text looks like, for when nothing was found."""
    text, _ = read_fields(body, {})
    return {"description": description.describe(text)}


def key(body: bytes, workers: Workers) -> dict[str, Any]:
    """A random key."""
    fields = read_object(body, {"cipher": (str,), "alphabet": (str,)})
    row = CATALOG[one_of(CATALOG, fields.get("cipher", "caesar"), "cipher")]
    return {"key": random_key(row.kind, fields.get("alphabet"))}


def decode(body: bytes, workers: Workers) -> dict[str, Any]:
    """A file's bytes as text, read as `crack` reads them."""
    rivals: list[str] = []
    reader = Text(Source("the file", data=body), None, lambda _, others: rivals.extend(others))
    text = to_text(b"".join(reader.chunks()))
    return {"text": text, "encoding": reader.encoding or "utf-8", "rivals": rivals}


def _with_keys(text: str, fields: dict[str, Any], workers: Workers, decrypt: bool) -> dict[str, Any]:
    if not (steps := fields.get("steps")):
        raise UnshiftError('there are no "steps": give a list such as [{"cipher": "caesar", "key": 3}]')
    done = _run(steps, text, workers, decrypt, fields.get("groups"))
    result = to_text(done[-1].left)
    return {
        "text": result,
        "is_text": _is_text(result) or not _is_text(text),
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


def _run(steps: list[object], text: str, workers: Workers, decrypt: bool, groups: int | None = None) -> list[Stage]:
    if len(steps) > MOST_STEPS:
        raise UnshiftError(f'the field "steps" is too long: give {MOST_STEPS} at most')
    done, work = [], 0
    for stage in stages([_cipher(*numbered) for numbered in enumerate(steps)], to_bytes(text), decrypt, groups):
        done.append(stage)
        # Each code lengthens the text, so a short request can be long work.
        if (work := work + len(stage.left)) > 2 * QUICK_BYTES:
            workers.announce("steps")
    return done


def _cipher(index: int, step: object) -> Cipher:
    with in_step(index):
        options = {name: str(value) for name, value in checked(step, _STEP, "a step").items()}
        return from_options(**{"cipher": "caesar", **options})


def _evidence(done: Sequence[Stage], text: str, fields: dict[str, Any]) -> dict[str, Any]:
    """The pictures are of the step in `focus`: unless it is given, the last that has a key."""
    keyed = [index for index, stage in enumerate(done) if "key" in stage.cipher.options()]
    focus = fields.get("focus", keyed[-1] if keyed else len(done) - 1)
    if not 0 <= focus < len(done):
        raise UnshiftError(f'the field "focus" must be the number of a step, from 0 to {len(done) - 1}')
    stage = done[focus]
    verb = "decrypt" if stage.decrypt else "encrypt"
    return {
        "command": command(verb, text, [each.cipher for each in done], fields.get("groups")),
        "recipe": recipe(done),
        "focus": focus,
        "wheel": evidence.wheel(stage.cipher),
        "chart": evidence.chart(stage, fields.get("language", "auto")),
        "picture": picture(stage),
    }
