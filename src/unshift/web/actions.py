"""What each route does: a request's body in, its answer out."""

from typing import Any

from unshift.alphabets import LATIN
from unshift.catalog import from_options
from unshift.ciphers.base import Cipher
from unshift.cracking import crack_with
from unshift.cracking.hints import Hints
from unshift.errors import UnshiftError
from unshift.solvers.workers import Workers
from unshift.streams.decoding import Text
from unshift.streams.source import Source
from unshift.utf8 import to_text
from unshift.web import evidence
from unshift.web.commands import command
from unshift.web.fields import Shape, checked, read_fields

_HINTS: Shape = {
    **dict.fromkeys(["cipher", "language", "alphabet", "crib", "advance"], (str,)),
    "pin": (str, dict),
    "top": (int,),
    "key_length": (int,),
}
_STEP: Shape = {**dict.fromkeys(["cipher", "alphabet", "advance", "digits", "scope"], (str,)), "key": (str, int)}
_MOST_STEPS = 16
_MOST_CHARACTERS = 32 << 20  # In all of an answer's plaintexts, which are held at once.


def crack(body: bytes, workers: Workers) -> dict[str, Any]:
    text, fields = read_fields(body, _HINTS)
    hints = Hints(**fields)
    if hints.top * len(text) > _MOST_CHARACTERS:
        raise UnshiftError(
            f'the answer would be too large: for this text, keep "top" to {_MOST_CHARACTERS // len(text)}'
        )
    return crack_with(text, hints, workers).to_dict()


def encrypt(body: bytes, workers: Workers) -> dict[str, Any]:
    return _with_key(body, decrypt=False)


def decrypt(body: bytes, workers: Workers) -> dict[str, Any]:
    return _with_key(body, decrypt=True)


def explain(body: bytes, workers: Workers) -> dict[str, Any]:
    """The evidence for one of `crack`'s candidates."""
    text, fields = read_fields(body, {"steps": (list,), "language": (str,)})
    if len(fields.setdefault("steps", [])) > _MOST_STEPS:
        raise UnshiftError(f'the field "steps" is too long: give {_MOST_STEPS} at most')
    steps = [_cipher(checked(step, _STEP, "a step")) for step in fields["steps"]]
    # Readable text is shown as a shift of 0, so that it too has a wheel and a chart.
    *outer, last = steps or [from_options("caesar", "0", alphabet=(evidence.alphabet_of(text) or LATIN).name)]
    inner = text
    for step in outer:
        inner = step.decrypt(inner)
    return {
        "command": command("decrypt", text, steps or [last]),
        "wheel": None if outer else evidence.wheel(last),
        "chart": evidence.chart(last, inner, fields.get("language", "auto"), decrypt=True),
        "alignment": evidence.alignment(last, inner),
    }


def decode(body: bytes, workers: Workers) -> dict[str, Any]:
    """A file's bytes as text, read as `crack` reads them."""
    rivals: list[str] = []
    reader = Text(Source("the file", data=body), None, lambda _, others: rivals.extend(others))
    text = to_text(b"".join(reader.chunks()))
    return {"text": text, "encoding": reader.encoding or "utf-8", "rivals": rivals}


def _with_key(body: bytes, decrypt: bool) -> dict[str, Any]:
    text, fields = read_fields(body, {**_STEP, "language": (str,)})
    language = fields.pop("language", "auto")
    cipher = _cipher(fields)
    return {
        "text": cipher.decrypt(text) if decrypt else cipher.encrypt(text),
        "step": cipher.options(),
        "command": command("decrypt" if decrypt else "encrypt", text, [cipher]),
        "wheel": evidence.wheel(cipher),
        "chart": evidence.chart(cipher, text, language, decrypt),
        "better_alphabet": evidence.better_alphabet(cipher, text),
    }


def _cipher(options: dict[str, Any]) -> Cipher:
    return from_options(**{"cipher": "caesar", **{name: str(value) for name, value in options.items()}})
