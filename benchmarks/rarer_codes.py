"""Writes a text in the rarer codes, by the standard library or from their definitions, and never by unshift."""

import base64
import binascii
import bz2
import gzip
import lzma
import quopri
import re
import zlib
from random import Random
from string import ascii_lowercase, ascii_uppercase, digits, punctuation

import base58

_BASE_45 = digits + ascii_uppercase + " $%*+-./:"
_BASE_91 = ascii_uppercase + ascii_lowercase + digits + re.sub(r"""["'\\-]""", "", punctuation) + '"'
_Z85 = digits + ascii_lowercase + ascii_uppercase + ".-:+=^!/*?&<>()[]{}@%$#"
_ITA2 = "#E#A SIU#DRJNFCKTZLWHYPQOBG#MXV#"
_ROWS = ("qwertyuiop[", "asdfghjkl;", "zxcvbnm,")
_DVORAK = dict(zip("qwertyuiopasdfghjklzxcvbnm", "',.pyfgcrlaoeuidhtn;qjkxbm", strict=True))
_ELEMENTS = (
    "h he li be b c n o f ne na mg al si p s cl ar k ca sc ti v cr mn fe co ni cu zn ga ge as se br kr rb sr y zr nb "
    "mo tc ru rh pd ag cd in sn sb te i xe cs ba la ce pr nd pm sm eu gd tb dy ho er tm yb lu hf ta w re os ir pt au "
    "hg tl pb bi po at rn fr ra ac th pa u"
)
_CODONS = "aGCT cTGC dGAT eGAA fTTC gGGA hCAT iATC kAAG lCTG mATG nAAC pCCA qCAG rCGT sAGC tACC vGTG wTGG yTAC"


def _in_digits(data: bytes, alphabet: str) -> str:
    number, written = int.from_bytes(data), ""
    while number:
        number, digit = divmod(number, len(alphabet))
        written = alphabet[digit] + written
    return written


def _words(text: str) -> str:
    return " ".join(re.sub(r"[^a-z\s]", "", text.lower()).split())


def base32hex(text: str, chance: Random) -> str:
    return base64.b32hexencode(text.encode()).decode()


def base36(text: str, chance: Random) -> str:
    return _in_digits(text.encode(), digits + chance.choice([ascii_lowercase, ascii_uppercase]))


def base45(text: str, chance: Random) -> str:
    pairs = re.findall(b"(?s)..?", text.encode())
    return "".join(_in_digits(pair, _BASE_45)[::-1].ljust(len(pair) + 1, "0") for pair in pairs)


def other_base58(text: str, chance: Random) -> str:
    flickr = re.sub("[0OIl]", "", digits + ascii_lowercase + ascii_uppercase).encode()
    return base58.b58encode(text.encode(), chance.choice([flickr, base58.RIPPLE_ALPHABET])).decode()


def base62(text: str, chance: Random) -> str:
    return _in_digits(text.encode(), digits + "".join(chance.sample([ascii_uppercase, ascii_lowercase], 2)))


def base91(text: str, chance: Random) -> str:
    number, bits, written = int.from_bytes(text.encode(), "little"), 8 * len(text.encode()), ""
    while bits > 0:
        width = 13 if number % 8192 > 88 else 14
        high, low = divmod(number % (1 << width), 91)
        written += _BASE_91[low] + _BASE_91[high] * (bits > 7 or high > 0)
        number, bits = number >> width, bits - width
    return written


def z85(text: str, chance: Random) -> str:
    blocks = re.findall(b"(?s).{1,4}", text.encode())
    return "".join(_in_digits(block.ljust(4, b"\0"), _Z85).zfill(5)[: len(block) + 1] for block in blocks)


def large_number(text: str, chance: Random) -> str:
    return _in_digits(text.encode(), digits)


def uuencode(text: str, chance: Random) -> str:
    backtick = chance.random() < 0.5
    lines = b"".join(binascii.b2a_uu(line, backtick=backtick) for line in re.findall(b"(?s).{1,45}", text.encode()))
    return chance.choice(["begin 644 note.txt\n{}`\nend\n", "{}"]).format(lines.decode())


def escapes(text: str, chance: Random) -> str:
    return "".join(map(chance.choice(["\\u{:04x}", "%u{:04X}", "U+{:04X} "]).format, map(ord, text))).strip()


def bytes_literal(text: str, chance: Random) -> str:
    return chance.choice(["b'{}'", '"{}"', "{}"]).format("".join(f"\\x{byte:02x}" for byte in text.encode()))


def quoted_printable(text: str, chance: Random) -> str:
    if " " in text and chance.random() < 0.5:
        return quopri.encodestring(text.encode(), quotetabs=True).decode()
    return "".join(f"={byte:02X}" for byte in text.encode())


def hex_dump(text: str, chance: Random) -> str:
    is_xxd, lines = chance.random() < 0.5, []
    for number, row in enumerate(re.findall(b"(?s).{1,16}", text.encode())):
        shown = re.sub(b"[^ -~]", b".", row).decode()
        canonical = f"  {row[:8].hex(' '):23}  {row[8:].hex(' '):23}  |{shown}|"
        lines.append(f"{16 * number:08x}" + (f": {row.hex(' ', -2):39}  {shown}" if is_xxd else canonical))
    return "\n".join(lines + [f"{len(text.encode()):08x}"] * (not is_xxd)) + "\n"


def compressed(text: str, chance: Random) -> str:
    data = chance.choice([gzip, zlib, bz2, lzma]).compress(text.encode())
    return chance.choice([base64.b64encode(data).decode(), data.hex()])


def shifted_bytes(text: str, chance: Random) -> str:
    key = chance.randrange(1, 256)
    return bytes((byte + key) % 256 for byte in text.encode()).hex()


def brainfuck(text: str, chance: Random) -> str:
    program = "".join(f"{'+' * (byte // 10)}[>++++++++++<-]>{'+' * (byte % 10)}.[-]<" for byte in text.encode())
    if chance.random() < 0.7:
        return program
    marks = {">": ".?", "<": "?.", "+": "..", "-": "!!", ".": "!.", "[": "!?", "]": "?!"}
    return " ".join(f"Ook{mark}" for sign in program for mark in marks[sign])


def dna(text: str, chance: Random) -> str:
    bases = chance.choice(["ACGT", "ACGT", "AGCT", "ATCG"])
    return chance.choice(["", " "]).join(_in_digits(bytes([byte]), bases).rjust(4, "A") for byte in text.encode())


def baudot(text: str, chance: Random) -> str:
    order = chance.choice([1, -1])
    return chance.choice([" ", ""]).join(f"{_ITA2.index(letter):05b}"[::order] for letter in _words(text).upper())


def keyboard(text: str, chance: Random) -> str:
    moved = {key: row[at + 1] for row in _ROWS for at, key in enumerate(row[:-1])}
    return _words(text).translate(str.maketrans(chance.choice([moved, _DVORAK])))


def words_backwards(text: str, chance: Random) -> str:
    words = text.split() if chance.random() < 0.7 else re.findall(".{1,5}", _words(text).replace(" ", "").upper())
    return " ".join(word[::-1] for word in words)


def t9(text: str, chance: Random) -> str:
    return _words(text).translate(str.maketrans(ascii_lowercase, "22233344455566677778889999"))


def elements(text: str, chance: Random) -> str:
    symbols = _ELEMENTS.split()
    first = f"(?:{_ELEMENTS.replace(' ', '|')})(?={SPELLS[elements]}$|$)"
    return " / ".join(" ".join(str(symbols.index(x) + 1) for x in re.findall(first, word)) for word in text.split())


def codons(text: str, chance: Random) -> str:
    table = {entry[0]: entry[1:] for entry in _CODONS.split()} | {" ": "TAA"}
    return chance.choice(["", " "]).join(map(table.__getitem__, text))


BASES = (base32hex, base36, base45, other_base58, base62, base91, z85, large_number, uuencode)
FOR_BYTES = (*BASES, escapes, bytes_literal, quoted_printable, hex_dump, compressed, brainfuck, dna)
INNERMOST = (baudot, keyboard, words_backwards, shifted_bytes)
SPELLS = {elements: f"(?:{_ELEMENTS.replace(' ', '|')})+", codons: "[^bjouxz]+"}  # The words that each can write.
