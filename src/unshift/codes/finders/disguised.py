"""Takes off a code such as base64 whose digits were shifted afterwards."""

from collections.abc import Iterator
from math import log

from unshift import priors
from unshift.alphabets import ASCII
from unshift.ciphers.base import Cipher
from unshift.codes.base import is_text, may_be_cut, shortness_cost, unquoted
from unshift.codes.wrappers import Hex
from unshift.errors import MESSAGE_LIMIT, UnshiftError
from unshift.families.shifts.ciphers import Atbash, Caesar
from unshift.languages.costs import noise_cost
from unshift.search.budget import Budget
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal
from unshift.utf8 import to_bytes, to_text

_PROBE = 240  # Characters: a whole number of groups in every base.
_KEPT = 3  # A shift that is off by one often opens to printable rubbish.
_FEWEST_BYTES = 6
_DISGUISES: dict[Cipher, float] = {
    **{Caesar(key): priors.CODE_DISGUISED_BY["shift"] for key in range(1, 26)},
    Atbash(): priors.CODE_DISGUISED_BY["atbash"],
    Caesar(47, "ascii"): priors.CODE_DISGUISED_BY["rot47"],
}
_BASE64 = frozenset(b"+/=" + bytes(filter(lambda byte: chr(byte).isalnum(), range(128))))


def propose(layer: Layer, constraints: Constraints, budget: Budget) -> Iterator[Proposal]:
    has_words = layer.spaced and not layer.layout.is_data and " " in layer.focus.strip()
    if has_words or not layer.spans or layer.message.size > MESSAGE_LIMIT:
        return iter(())
    probe = _probe(layer)
    # Hardly any shift leaves hex as hex. And some shift opens any few letters to something.
    if not probe.translate(None, Hex.digits) or len(probe) <= _FEWEST_BYTES + 1:
        return iter(())
    codes = [(row.kind(), constraints.ciphers[row.name]) for row in constraints.rows_for("codes.finders.disguised")]
    found = []
    for disguise, share in (_shifts_onto_digits(to_text(probe)) | (_DISGUISES if probe.isascii() else {})).items():
        digits = disguise.decrypt(probe)
        for code, cost in codes:
            if data := _text_under(code, digits):
                stated = cost - log(share) + shortness_cost(len(data), _FEWEST_BYTES)
                found.append((stated + noise_cost(to_text(data)), Proposal((disguise, code), None, stated)))
    return (proposal for _, proposal in sorted(found, key=lambda entry: entry[0])[:_KEPT])


def _shifts_onto_digits(text: str) -> dict[Cipher, float]:
    """The shifts of every character, over ASCII or of code points, that leave nothing but digits of base64."""
    points = set(map(ord, text))
    if points <= _BASE64:
        return {}
    from unshift.families.bytewise.codepoint import Codepoint

    first, size = ord(ASCII.letters[0]), len(ASCII)
    turns = range(1, size) if text.isascii() else ()
    turned = (key for key in turns if all(first + (point - first - key) % size in _BASE64 for point in points))
    moves = range(max(points) - max(_BASE64), min(points) - min(_BASE64) + 1)
    moved = (key for key in moves if all(point - key in _BASE64 for point in points))
    shifts = [*map(Codepoint, moved), *(Caesar(key, ASCII) for key in turned)]
    return dict.fromkeys(shifts, priors.CODE_DISGUISED_BY["codepoint"])


def opens_to_text(code: Cipher, layer: Layer) -> bool:
    return bool(_text_under(code, _probe(layer)))


def _probe(layer: Layer) -> bytes:
    text = layer.opening[slice(*layer.spans[0])]
    return to_bytes(to_text(b"".join(to_bytes(unquoted(text, may_be_cut(text))).split()))[:_PROBE])


def _text_under(code: Cipher, digits: bytes) -> bytes:
    """Empty unless the digits open to text."""
    try:
        data = code.decrypt(digits)
    except UnshiftError:
        return b""
    return data if is_text(data) else b""
