"""Writes a text in a code as people do, with separators and symbols picked at random.

Nothing here comes from unshift's own tables, so a slip in one of those shows as a miss.
"""

import base64
import re
from collections.abc import Callable
from random import Random
from string import ascii_uppercase
from urllib.parse import quote

import base58

_MORSE_TREE = "  ETIANMSURWDKGOHVF L PJBXCYZQ"  # A dot doubles a letter's place, and a dash adds one more.
_NATO = (
    "alpha bravo charlie delta echo foxtrot golf hotel india juliet kilo lima mike november oscar papa quebec romeo "
    "sierra tango uniform victor whiskey xray yankee zulu"
)
_KEYPAD = "2abc 3def 4ghi 5jkl 6mno 7pqrs 8tuv 9wxyz"
_BRAILLE_DOTS = (
    "1 12 14 145 15 124 1245 125 24 245 13 123 134 1345 135 1234 12345 1235 234 2345 136 1236 2456 1346 13456 1356"
)
_GAPS = [(" ", " / "), (" ", "   "), (" ", "\n"), (" ", " | "), (" ", " "), ("/", "//"), (",", " "), ("|", " ")]
_NUMBER_GAPS = [*_GAPS, ("-", " "), (".", " "), (", ", " / "), (":", " - "), (";", "; ")]
_SEPARATORS = [" ", " ", ",", ", ", "-", ":", ";", "\n", "/", "."]
_SYMBOLS = "01ABabxXoOQ*#+@^~<>▲■"


def _spelled(text: str, token: Callable[[str], str], gaps: tuple[str, str]) -> str:
    words = re.sub(r"[^A-Z\s]", "", text.upper()).split()
    return gaps[1].join(gaps[0].join(map(token, word)) for word in words)


def _two_symbols(chance: Random, *usual: str) -> dict[int, int]:
    return str.maketrans("01", chance.choice([*usual, "".join(chance.sample(_SYMBOLS, 2))]))


def morse(text: str, chance: Random) -> str:
    marks = _two_symbols(chance, ".-", ".-", "·−", "•—", "._", "·–")
    return _spelled(text, lambda letter: f"{_MORSE_TREE.index(letter):b}"[1:].translate(marks), chance.choice(_GAPS))


def a1z26(text: str, chance: Random) -> str:
    first, width = chance.choice([1, 1, 1, 0]), chance.choice([1, 1, 2])
    return _spelled(text, lambda letter: f"{ord(letter) - 65 + first:0{width}}", chance.choice(_NUMBER_GAPS))


def polybius(text: str, chance: Random) -> str:
    absent, stand_in = chance.choice(["JI", "JI", "KC"])
    square, marks = ascii_uppercase.replace(absent, ""), chance.choice(["12345", "12345", "ADFGX", "ABCDE"])
    inner, *gaps = chance.choice([("", *gaps) for gaps in [*_GAPS, ("", ""), ("", " ")]] + [(",", " ", "  ")] * 2)

    def token(letter: str) -> str:
        return inner.join(marks[place] for place in divmod(square.index(letter.replace(absent, stand_in)), 5))

    written = _spelled(text, token, (gaps[0], gaps[1]))
    return " ".join(re.findall(".{1,5}", written)) if gaps == ["", ""] and chance.random() < 0.5 else written


def bacon(text: str, chance: Random) -> str:
    letters, marks = ascii_uppercase, _two_symbols(chance, "AB", "ab", "01")
    if chance.random() < 0.5:
        letters, text = re.sub("[JV]", "", letters), text.upper().replace("J", "I").replace("V", "U")
    gaps = chance.choice([*_GAPS, ("", ""), ("", " ")])
    return _spelled(text, lambda letter: f"{letters.index(letter):05b}".translate(marks), gaps)


def multitap(text: str, chance: Random) -> str:
    presses = {letter.upper(): key[0] * key.index(letter) for key in _KEYPAD.split() for letter in key[1:]}
    return _spelled(text, presses.__getitem__, chance.choice([*_NUMBER_GAPS, *[(" ", " 0 "), ("-", "-0-")] * 3]))


def nato(text: str, chance: Random) -> str:
    case = chance.choice([str.lower, str.upper, str.title])
    return _spelled(text, lambda letter: case(_NATO.split()[ord(letter) - 65]), chance.choice(_NUMBER_GAPS))


def braille(text: str, chance: Random) -> str:
    cells = [chr(0x2800 + sum(1 << int(dot) - 1 for dot in dots)) for dots in _BRAILLE_DOTS.split()]
    return _spelled(
        text, lambda letter: cells[ord(letter) - 65], chance.choice([("", " "), ("", "\u2800"), *_GAPS[:2]])
    )


def binary(text: str, chance: Random) -> str:
    width, marks = chance.choice([8, 8, 7]) if text.isascii() else 8, _two_symbols(chance, "01", "01")
    return chance.choice([*_SEPARATORS, "", ""]).join(f"{byte:0{width}b}".translate(marks) for byte in text.encode())


def octal(text: str, chance: Random) -> str:
    form, separator = chance.choice([("{:o}", chance.choice(_SEPARATORS)), ("{:03o}", " "), ("\\{:o}", "")])
    return separator.join(map(form.format, text.encode()))


def decimal(text: str, chance: Random) -> str:
    separator = chance.choice([*_SEPARATORS, "", ""])
    return separator.join(map(str, map(ord, text) if separator else text.encode()))


def hexadecimal(text: str, chance: Random) -> str:
    form = chance.choice(["{:02x}", "{:02X}", "0x{:02x}"])
    return chance.choice([*_SEPARATORS, "", ""]).join(map(form.format, text.encode()))


def base(text: str, chance: Random) -> str:
    data = text.encode()
    encoders = [base64.b64encode, base64.b32encode, base58.b58encode, base64.a85encode, base64.b85encode]
    written = chance.choice([*(encode(data) for encode in encoders), base64.a85encode(data, adobe=True, wrapcol=20)])
    return repr(written) if chance.random() < 0.15 else written.decode()


def url(text: str, chance: Random) -> str:
    return quote(text) if " " in text and chance.random() < 0.5 else "".join(f"%{byte:02x}" for byte in text.encode())


def html(text: str, chance: Random) -> str:
    return "".join(map(chance.choice(["&#{};", "&#x{:x};"]).format, map(ord, text)))


LETTER_CODES = (morse, a1z26, polybius, bacon, multitap, nato, braille)
CODES = (*LETTER_CODES, binary, octal, decimal, hexadecimal, base, base, base, url, html)
