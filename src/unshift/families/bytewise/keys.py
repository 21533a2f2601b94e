"""The keys of XOR and of a code-point shift."""

import re
from array import array
from collections.abc import Iterator, Mapping
from functools import cache, partial
from math import log
from string import ascii_letters, ascii_lowercase

from unshift import priors
from unshift.ciphers.base import Cipher
from unshift.ciphers.keys import shortest_period
from unshift.ciphers.line_ends import final_line_end
from unshift.errors import MESSAGE_LIMIT
from unshift.families.bytewise.codepoint import BYTES, CIRCLES, Codepoint, turned_bytes
from unshift.families.bytewise.reader import (
    CAPITAL_LETTER,
    EXCERPT,
    SMALL_LETTER,
    STRANGER,
    ByteReader,
    ByteSpace,
    ciphertext_of,
    likeliest_by_script,
    may_hide_layout,
)
from unshift.families.bytewise.xor import Xor, xored
from unshift.languages import LANGUAGES
from unshift.languages.model import UNIT
from unshift.native.kernels import Tableau
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer
from unshift.search.parts import Numbers, Part, Shifts
from unshift.search.sampling import WINDOW
from unshift.utf8 import to_bytes

_EVERY_BYTE = bytes(range(256))
_BYTES_A_KEY_BYTE = 3  # With fewer, some key makes sense of any text.
# What XOR keys are made of, and how often.
_POOLS = {ascii_lowercase.encode(): 0.35, ascii_letters.encode(): 0.15, _EVERY_BYTE[32:127]: 0.25, _EVERY_BYTE: 0.25}
# What each way of taking a final line end costs. Editors and shells add one, but not inside a code.
_BARE, _INSIDE_A_CODE = {"usual": 2.0, "line": 0.0}, {"usual": 0.0, "line": 5.0}

_LOWEST_IMAGES = (range(128), range(0x391, 0x460))  # A text's lowest character is ASCII, Greek or Cyrillic.
_USUAL_SHIFT = 5
# A line end beside a lone space is seldom a real one, but a comma or a bracket in disguise.
_ODD_LINE_END, _ODD_LINE_END_COST = re.compile(r"\S \n|\n \S"), 5.0


def one_number(layer: Layer, constraints: Constraints) -> Iterator[ByteSpace]:
    """The two are rivals: XOR with one bit is a shift up for some characters, and down for the others."""
    if not may_hide_layout(layer, constraints):
        return
    if Codepoint.name in constraints.ciphers:
        yield from _codepoint_spaces(layer, constraints)
        yield from _byte_shift_spaces(layer, constraints)
    if Xor.name in constraints.ciphers and constraints.key_length in (None, 1):
        cost = log(255) - (0 if constraints.key_length else log(priors.XOR_ONE_BYTE))
        yield from _xor_spaces(layer, constraints, {1: Numbers(_EVERY_BYTE[1:], 1, lambda key: cost)}, 0.0)


def long_xor(layer: Layer, constraints: Constraints) -> Iterator[ByteSpace]:
    if constraints.key_length == 1 or not may_hide_layout(layer, constraints):
        return
    longest = constraints.longest_key(len(_xored_bytes(layer)) / _BYTES_A_KEY_BYTE, priors.LONGEST_XOR_KEY)
    periods, cases = constraints.key_lengths(range(2, longest + 1)), (_EVERY_BYTE, _EVERY_BYTE.upper())
    parts = {period: Shifts(period, _byte_costs(), _xor_key_cost, cases) for period in periods}
    yield from _xor_spaces(layer, constraints, parts, log(len(periods) / (1 - priors.XOR_ONE_BYTE)))


def _xor_spaces(layer: Layer, constraints: Constraints, parts: Mapping[int, Part], cost: float) -> Iterator[ByteSpace]:
    """For the part of each period."""
    data, cost = _xored_bytes(layer), cost + constraints.ciphers[Xor.name]
    rows, steps = array("i", list(data)), array("i", range(len(data)))
    for language in likeliest_by_script(constraints).values() if data and layer.message.size <= MESSAGE_LIMIT else ():
        reader = ByteReader(language, constraints.languages[language], len(data))
        for period, part in parts.items():
            kernel = Tableau(_xor_table(), 256, rows, steps, period)
            yield ByteSpace(layer, constraints, reader, part, kernel, partial(_xor_ciphers, layer), cost)


def _xored_bytes(layer: Layer) -> bytes:
    """The opening of the scope, without a final line end, which may be no part of the ciphertext."""
    data = to_bytes(ciphertext_of(layer)[:EXCERPT])
    return data.removesuffix(final_line_end(data)) or data


def _xor_ciphers(layer: Layer, key: bytes) -> Iterator[tuple[Cipher, float]]:
    shortest = shortest_period(key)
    return ((Xor(shortest, dialect=dialect), cost) for dialect, cost in _dialects(layer).items() if any(key))


def _dialects(layer: Layer) -> dict[str, float]:
    """With a final line end taken as ciphertext, and with it left alone."""
    if layer.scope == "all" and final_line_end(layer.message.read(max(layer.message.size - 2, 0), 2)):
        return _INSIDE_A_CODE if layer.steps else _BARE
    return {"usual": 0.0}


def _byte_shift_spaces(layer: Layer, constraints: Constraints) -> Iterator[ByteSpace]:
    """While the bytes are still ASCII, another wrap reads them the same."""

    def ciphers(key: bytes) -> Iterator[tuple[Cipher, float]]:
        return ((Codepoint(key[0], wrap=BYTES, dialect=each), cost) for each, cost in _dialects(layer).items())

    data, key_cost = _xored_bytes(layer), log(255 / priors.CODEPOINT_WRAPS[BYTES])
    if data.isascii() or layer.message.size > MESSAGE_LIMIT:
        return
    kernel = Tableau(_subtraction_table(), 256, array("i", list(data)), array("i", range(len(data))), 1)
    for language in likeliest_by_script(constraints).values():
        reader = ByteReader(language, constraints.languages[language], len(data))
        part = Numbers(_EVERY_BYTE[1:], 1, lambda key: key_cost)
        yield ByteSpace(layer, constraints, reader, part, kernel, ciphers, constraints.ciphers[Codepoint.name])


@cache
def _subtraction_table() -> bytes:
    descending = turned_bytes(1)[::-1] * 2  # 0, 255, 254 and so on.
    return b"".join(descending[-byte % 256 :][:256] for byte in range(256))


@cache
def _xor_table() -> bytes:
    return b"".join(xored(_EVERY_BYTE, bytes([byte])) for byte in range(256))


def _xor_key_cost(key: bytes) -> float:
    return min(len(key) * log(len(pool)) - log(share) for pool, share in _POOLS.items() if not key.strip(pool))


@cache
def _byte_costs() -> bytes:
    return bytes(round(UNIT * min(log(len(pool)) for pool in _POOLS if byte in pool)) for byte in range(256))


def _codepoint_spaces(layer: Layer, constraints: Constraints) -> Iterator[ByteSpace]:
    language = next(iter(likeliest_by_script(constraints).values()))
    body = ciphertext_of(layer).removesuffix("\r\n").removesuffix("\n")[:EXCERPT]
    dialects = {"usual": body.replace("\r\n", "\n")} | ({"line": body} if "\n" in body else {})
    for dialect, text in dialects.items():
        reader = ByteReader(language, constraints.languages[language], len(text), of_code_points=True)
        points = sorted(map(ord, set(text) - {"\n" * (dialect == "usual")}))
        row_of = {chr(point): row for row, point in enumerate(points)}
        rows = array("i", [row_of.get(character, ord("\n")) for character in text])
        steps = array("i", [0 if character in row_of else -1 for character in text])
        cost = constraints.ciphers[Codepoint.name] + log(len(dialects))
        for wrap, shifts, table in _shift_tables(points) if points else ():
            values = bytes(value for value, shift in enumerate(shifts) if shift)
            part = Numbers(values, 1, partial(_shift_cost, wrap, shifts))
            ciphers = partial(_codepoint_ciphers, layer, wrap, dialect, shifts)
            yield ByteSpace(
                layer, constraints, reader, part, Tableau(table, len(shifts), rows, steps, 1), ciphers, cost
            )


def _shift_tables(points: list[int]) -> Iterator[tuple[str, list[int], bytes]]:
    """For each wrap, its keys, and a table of what each makes of each of these code points."""
    codes = _codes_of_points()
    for images in _LOWEST_IMAGES:
        rows = (codes[point - points[0] + images.start :][: len(images)] for point in points)
        yield (
            "none",
            [points[0] - image for image in images],
            b"".join(row.ljust(len(images), codes[-1:]) for row in rows),
        )
    for wrap, circle in CIRCLES.items():
        size, twice = len(circle), codes[circle.start : circle.stop] * 2
        rows = (
            twice[point - circle.start :][:size] if point in circle else (codes[point : point + 1] or codes[-1:]) * size
            for point in points
        )
        if any(point in circle for point in points):
            yield wrap, [-back % size for back in range(size)], b"".join(rows)


@cache
def _codes_of_points() -> bytes:
    """The reader's code for each code point, up to just past the last letter."""
    letters = {letter for language in LANGUAGES.values() for letter in language.letters if not letter.isascii()}
    codes = bytearray(_EVERY_BYTE[:128].ljust(ord(max(letters)) + 2, bytes([STRANGER])))
    for letter in letters:
        codes[ord(letter)] = SMALL_LETTER
        if not (capital := letter.upper()[0]).isascii() and ord(capital) < len(codes) - 1:
            codes[ord(capital)] = CAPITAL_LETTER
    return bytes(codes)


def _shift_cost(wrap: str, shifts: list[int], key: bytes) -> float:
    """Without a circle there is no last key, and small ones are likelier."""
    choices = len(CIRCLES[wrap]) if wrap in CIRCLES else 2 * (abs(shifts[key[0]]) + _USUAL_SHIFT) ** 2 / _USUAL_SHIFT
    return log(choices / priors.CODEPOINT_WRAPS[wrap])


def _codepoint_ciphers(
    layer: Layer, wrap: str, dialect: str, shifts: list[int], key: bytes
) -> Iterator[tuple[Cipher, float]]:
    text, shift = ciphertext_of(layer), shifts[key[0]]
    point = ord("\n") - shift
    hides_line_ends = wrap != "95" and (point % 128 if wrap == "128" else point) in CIRCLES["95"]
    is_one_long_line = "\n" not in text and layer.message.size > WINDOW
    cipher = Codepoint(shift, wrap=wrap, dialect="line" if hides_line_ends and is_one_long_line else dialect)
    odd = len(_ODD_LINE_END.findall(cipher.decrypt(text))) if dialect == "usual" and hides_line_ends else 0
    yield cipher, _ODD_LINE_END_COST * odd
