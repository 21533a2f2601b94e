"""One row a cipher. The command, the page, the search and the tests all read it.

A row only names its class and its solvers, so that nothing is imported until it is needed.
"""

from __future__ import annotations

from importlib import import_module

from unshift.cipher_names import known_name
from unshift.ciphers.base import DEFAULTS, Cipher
from unshift.errors import InvalidKey, UnshiftError

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Method:
    """A function that proposes keys: `propose` in this module, or another after a colon.

    `usual_ms` is about what it takes on one language and a short text. It starts no new round of attempts after
    `most_ms`, and with none it tries every key.
    The classifier says how likely its rows' ciphers are, or else the chain of two that it names as `chain`.
    """

    def __init__(
        self,
        place: str,
        usual_ms: int,
        most_ms: int = 0,
        *,
        chain: str = "",
        other_keys: str = "",
        reads_symbols: bool = False,
        picks_language: bool = False,
        moves_letters: bool = False,
        reads_covers: bool = False,
    ) -> None:
        self.module, _, function = place.partition(":")
        self.function = function or "propose"
        self.usual_ms = usual_ms
        self.most_ms = most_ms
        self.first_ms = 2 * usual_ms if most_ms >= 5 * usual_ms else most_ms  # Until the others have had a turn.
        self.exhaustive = not most_ms  # It cannot miss the right key.
        self.chain = chain
        self.other_keys = other_keys  # The module whose `other_keys` can fill a list of candidates.
        self.reads_symbols = reads_symbols  # Whether it needs no letters, and so may find any script.
        self.picks_language = picks_language  # Whether it can tell the likely ones, and so is given them all at once.
        self.moves_letters = moves_letters  # Whether what it looks for leaves a layout that means nothing.
        self.reads_covers = reads_covers  # Whether a text that reads as it stands is where it looks.

    def key_lister(self) -> Any:
        return import_module(f"unshift.{self.other_keys}").other_keys if self.other_keys else None


class Search(Method):
    """A function that declares spaces of keys, `spaces` unless another is named, for the shared search to look in.

    With `by_words`, the search tries the keys that words make.
    """

    def __init__(self, place: str, usual_ms: int, most_ms: int = 0, *, by_words: bool = False, **traits: Any) -> None:
        super().__init__(place if ":" in place else f"{place}:spaces", usual_ms, most_ms, **traits)
        self.by_words = by_words


def _searches(place: str, words: tuple[int, int], keys: tuple[int, int], **traits: Any) -> tuple[Search, Search]:
    """By words, and among all the keys, each with its `usual_ms` and `most_ms`."""
    return Search(place, *words, by_words=True, **traits), Search(place, *keys, **traits)


class Row:
    """`share` is the prior: how often a puzzle uses the cipher. With none, it is tried only when it is named."""

    def __init__(
        self,
        name: str,
        family: str,
        place: str,
        solvers: tuple[Method, ...],
        share: float,
        example_key: str | None = None,
        *,
        title: str | None = None,
        relatives: tuple[str, ...] = (),
        has_key_length: bool = False,
        has_homophones: bool = False,
    ) -> None:
        self.name = name
        self.family = family
        self.module, _, self.class_name = place.rpartition(".")
        self.solvers = solvers
        self.share = share
        self.example_key = example_key
        self.title = title or self.class_name
        self.relatives = relatives  # Simpler ciphers, searched with it so that a key is reported at its simplest.
        self.has_key_length = has_key_length
        self.has_homophones = has_homophones  # Two pins may then give the same plain letter.
        self.is_wrapper = family in (WRAPPERS, HIDDEN)  # It has no secret, and may lie around any cipher.

    @property
    def kind(self) -> type[Cipher]:
        kind: type[Cipher] = getattr(import_module(f"unshift.{self.module}"), self.class_name)
        return kind


SHIFTS, ALPHABETS, REPEATING_KEYS, BYTES = "Shifts", "Other alphabets", "Repeating keys", "Bytes"
TRANSPOSITIONS, BLOCKS, WRAPPERS = "Transpositions", "Pairs and blocks", "Codes"
HIDDEN = "Hidden messages"
SIGNS = "Digits and marks"

# These two serve every cipher.
AS_IT_STANDS = Method("reading.plain", 1, other_keys="families.shifts.keys")
PARTS = Method("reading.parts", 2)
_SHIFTS = (Method("families.shifts.keys", 1, other_keys="families.shifts.keys"),)
_ASCII_SHIFTS = (Method("families.shifts.ascii_keys", 3),)
_AFFINE = (Method("families.shifts.affine_keys", 3),)
_LISTED = (Method("families.shifts.listed_keys", 1),)
_PROGRESSIVE = (Search("families.progressive", 8), Search("families.progressive:over_ascii", 10, reads_symbols=True))
_CODEPOINT = (Search("families.bytewise.keys:one_number", 2, reads_symbols=True),)
_XOR = (*_CODEPOINT, *_searches("families.bytewise.keys:long_xor", (30, 60), (10, 40), reads_symbols=True))
_REPEATING = (
    Search("families.vigenere.keys:for_words", 50, 120, by_words=True),
    Search("families.vigenere.keys", 40, 60),
)
_PORTA = _searches("families.vigenere.porta", (30, 60), (20, 30))
_QUAGMIRE = (
    Method("families.vigenere.quagmire:by_words", 200, 1600),
    Method("families.vigenere.quagmire:shuffled", 450, 3000),
)
_CRYPTOGRAM = _searches("families.shifts.cryptogram_keys", (50, 200), (40, 150))
_SYMBOLS = (
    Method("families.symbols.keys:one_to_one", 40, 150, reads_symbols=True),
    Method("families.symbols.keys:homophonic", 80, 500, reads_symbols=True),
)
_MOVES: dict[str, Any] = {"moves_letters": True, "picks_language": True}
_CHAINS = (
    Method("families.transpositions.chains:into_a_flag", 6, chain="shift+transposition", **_MOVES),
    Method("families.transpositions.chains:around_a_shift", 6, chain="shift+transposition", **_MOVES),
    Method(
        "families.transpositions.chains:around_a_cryptogram", 150, 150, chain="substitution+transposition", **_MOVES
    ),
    Method(
        "families.transpositions.chains:under_a_repeating_key",
        100,
        10,
        chain="vigenere+transposition",
        moves_letters=True,
    ),
)
_RAIL_FENCE = (Search("families.transpositions.keys:fences", 6, **_MOVES), *_CHAINS)
_SKIPS = (Search("families.transpositions.routes:skips_and_narrow_orders", 10, 30, **_MOVES),)
_ORDERS = (
    *_SKIPS,
    Search("families.transpositions.keys:long_words", 30, 60, by_words=True, **_MOVES),
    Method("families.transpositions.keys:wide_orders", 80, 400, **_MOVES),
    *_CHAINS,
)
_COLUMNAR = (
    *_ORDERS,
    Search("families.transpositions.double", 300, 2000, chain="columnar", **_MOVES),
    Method(
        "families.transpositions.chains:around_a_repeating_key", 1500, 300, chain="vigenere+transposition", **_MOVES
    ),
)
_MYSZKOWSKI = _searches("families.transpositions.uneven:myszkowski", (30, 80), (60, 200), **_MOVES)
_AMSCO = _searches("families.transpositions.uneven:amsco", (40, 100), (30, 150), **_MOVES)
_ROUTES = (Search("families.transpositions.routes:routes", 20, **_MOVES),)
_PLAYFAIR = _searches("families.playfair.keys", (30, 100), (120, 3000))
_HILL = (Search("families.hill.keys", 20, 60),)
_BIFID = _searches("families.squares.bifid:bifid", (100, 700), (600, 3000))
_TRIFID = _searches("families.squares.bifid:trifid", (100, 700), (800, 2000))
_FOUR_SQUARE = (Method("families.squares.two_keys:four_square", 200, 1500),)
_TWO_SQUARE = (Method("families.squares.two_keys:two_square", 200, 1500),)
_NIHILIST = (Method("families.squares.nihilist", 100, 600, reads_symbols=True),)
_ADFGX = (Method("families.squares.adfgx", 300, 600, reads_symbols=True),)
_CHECKERBOARD = _searches("families.squares.checkerboard", (60, 300), (80, 300), reads_symbols=True)
_FRACTIONATED_MORSE = _searches("families.morse:fractionated", (60, 200), (300, 1000))
_MORBIT = _searches("families.morse:morbit", (30, 20), (20, 100), reads_symbols=True)
_POLLUX = (Search("families.morse:pollux", 40, reads_symbols=True),)
_CODES = (Method("codes.finders.declared", 1, reads_symbols=True),)
_BASES = (*_CODES, Method("codes.finders.disguised", 4, reads_symbols=True))
_REVERSAL = (Method("codes.finders.reversal", 1, moves_letters=True),)
_LEET = (Method("codes.finders.leet", 1),)
_COVERS = (Method("hidden.finding", 2, reads_symbols=True, reads_covers=True),)

_ROWS = [
    Row("caesar", SHIFTS, "families.shifts.ciphers.Caesar", _SHIFTS + _ASCII_SHIFTS, 0.60, "3"),
    Row("rot13", SHIFTS, "families.shifts.ciphers.Rot13", _SHIFTS, 0, title="ROT13"),
    Row("rot5", SHIFTS, "families.shifts.ciphers.Rot5", _LISTED, 0, title="ROT5"),
    Row("rot18", SHIFTS, "families.shifts.ciphers.Rot18", _LISTED, 0, title="ROT18"),
    Row("rot47", SHIFTS, "families.shifts.ciphers.Rot47", _ASCII_SHIFTS, 0, title="ROT47"),
    Row("progressive", SHIFTS, "families.progressive.Progressive", _PROGRESSIVE, 0.01, "0,1", relatives=("caesar",)),
    Row("codepoint", BYTES, "families.bytewise.codepoint.Codepoint", _CODEPOINT, 0.02, "3", title="Code-point shift"),
    Row("xor", BYTES, "families.bytewise.xor.Xor", _XOR, 0.02, "key", title="XOR", has_key_length=True),
    Row("atbash", ALPHABETS, "families.shifts.ciphers.Atbash", _SHIFTS, 0.04),
    Row("affine", ALPHABETS, "families.shifts.ciphers.Affine", _AFFINE, 0.03, "5,8", relatives=("caesar", "atbash")),
    Row(
        "substitution",
        ALPHABETS,
        "families.shifts.ciphers.Substitution",
        _CRYPTOGRAM,
        0.15,
        "zebras",
        relatives=("caesar", "atbash", "affine"),
    ),
    Row(
        "symbols",
        ALPHABETS,
        "families.symbols.cipher.Symbols",
        _SYMBOLS,
        0.02,
        "e=12 e=45 t=20 m=13 a=1 n=14 o=15",
        has_homophones=True,
    ),
    Row(
        "vigenere",
        REPEATING_KEYS,
        "families.vigenere.ciphers.Vigenere",
        _REPEATING,
        0.14,
        "lemon",
        title="Vigenère",
        relatives=("caesar",),
        has_key_length=True,
    ),
    Row(
        "beaufort", REPEATING_KEYS, "families.vigenere.ciphers.Beaufort", _REPEATING, 0.02, "lemon", has_key_length=True
    ),
    Row("autokey", REPEATING_KEYS, "families.vigenere.ciphers.Autokey", _REPEATING, 0.02, "lemon", has_key_length=True),
    Row("porta", REPEATING_KEYS, "families.vigenere.porta.Porta", _PORTA, 0.005, "maple", has_key_length=True),
    Row(
        "quagmire",
        REPEATING_KEYS,
        "families.vigenere.quagmire.Quagmire",
        _QUAGMIRE,
        0.01,
        "maple,garden,garden",
        has_key_length=True,
    ),
    Row(
        "railfence",
        TRANSPOSITIONS,
        "families.transpositions.ciphers.RailFence",
        _RAIL_FENCE,
        0.03,
        "3",
        title="Rail fence",
        has_key_length=True,
    ),
    Row(
        "columnar",
        TRANSPOSITIONS,
        "families.transpositions.ciphers.Columnar",
        _COLUMNAR,
        0.03,
        "zebra",
        has_key_length=True,
    ),
    Row(
        "permutation",
        TRANSPOSITIONS,
        "families.transpositions.ciphers.Permutation",
        _ORDERS,
        0.02,
        "3,1,2",
        title="Block permutation",
        has_key_length=True,
    ),
    Row(
        "myszkowski",
        TRANSPOSITIONS,
        "families.transpositions.uneven.Myszkowski",
        _MYSZKOWSKI,
        0.003,
        "banana",
        has_key_length=True,
    ),
    Row(
        "amsco",
        TRANSPOSITIONS,
        "families.transpositions.uneven.Amsco",
        _AMSCO,
        0.003,
        "maple",
        title="AMSCO",
        has_key_length=True,
    ),
    Row(
        "route", TRANSPOSITIONS, "families.transpositions.routes.Route", _ROUTES, 0.008, "5,spiral", has_key_length=True
    ),
    Row("skip", TRANSPOSITIONS, "families.transpositions.routes.Skip", _SKIPS, 0.004, "17"),
    Row("playfair", BLOCKS, "families.playfair.cipher.Playfair", _PLAYFAIR, 0.02, "monarchy"),
    Row("hill", BLOCKS, "families.hill.cipher.Hill", _HILL, 0.01, "3,3,2,5", has_key_length=True),
    Row("bifid", BLOCKS, "families.squares.bifid.Bifid", _BIFID, 0.01, "garden,5", has_key_length=True),
    Row("trifid", BLOCKS, "families.squares.bifid.Trifid", _TRIFID, 0.004, "garden,5", has_key_length=True),
    Row(
        "foursquare",
        BLOCKS,
        "families.squares.two_keys.FourSquare",
        _FOUR_SQUARE,
        0.004,
        "maple,garden",
        title="Four-square",
    ),
    Row(
        "twosquare",
        BLOCKS,
        "families.squares.two_keys.TwoSquare",
        _TWO_SQUARE,
        0.002,
        "maple,garden",
        title="Two-square",
    ),
    Row("nihilist", SIGNS, "families.squares.nihilist.Nihilist", _NIHILIST, 0.004, "maple,garden", has_key_length=True),
    Row(
        "adfgx",
        SIGNS,
        "families.squares.adfgx.Adfgx",
        _ADFGX,
        0.003,
        "maple,garden",
        title="ADFGX",
        has_key_length=True,
    ),
    Row(
        "adfgvx",
        SIGNS,
        "families.squares.adfgx.Adfgvx",
        _ADFGX,
        0.004,
        "maple,garden",
        title="ADFGVX",
        has_key_length=True,
    ),
    Row("checkerboard", SIGNS, "families.squares.checkerboard.Checkerboard", _CHECKERBOARD, 0.004, "garden,2,6"),
    Row(
        "fractionated-morse",
        SIGNS,
        "families.morse.FractionatedMorse",
        _FRACTIONATED_MORSE,
        0.003,
        "garden",
        title="Fractionated Morse",
    ),
    Row("morbit", SIGNS, "families.morse.Morbit", _MORBIT, 0.002, "314926587"),
    Row("pollux", SIGNS, "families.morse.Pollux", _POLLUX, 0.002, "x.-x.-x.-x"),
    Row("base64", WRAPPERS, "codes.wrappers.Base64", _BASES, 0.03),
    Row("base32", WRAPPERS, "codes.wrappers.Base32", _BASES, 0.03),
    Row("hex", WRAPPERS, "codes.wrappers.Hex", _BASES, 0.03),
    Row("reverse", WRAPPERS, "codes.wrappers.Reverse", _REVERSAL, 0.03),
    Row("morse", WRAPPERS, "codes.morse.Morse", _CODES, 0.03),
    Row("a1z26", WRAPPERS, "codes.letter_codes.A1Z26", _CODES, 0.03),
    Row("polybius", WRAPPERS, "codes.letter_codes.Polybius", _CODES, 0.01),
    Row("bacon", WRAPPERS, "codes.letter_codes.Bacon", _CODES, 0.01),
    Row("multitap", WRAPPERS, "codes.letter_codes.Multitap", _CODES, 0.01, title="Phone keys"),
    Row("nato", WRAPPERS, "codes.letter_codes.Nato", _CODES, 0.01, title="NATO words"),
    Row("braille", WRAPPERS, "codes.letter_codes.Braille", _CODES, 0.01),
    Row("binary", WRAPPERS, "codes.number_codes.Binary", _CODES, 0.03),
    Row("octal", WRAPPERS, "codes.number_codes.Octal", _CODES, 0.01),
    Row("decimal", WRAPPERS, "codes.number_codes.Decimal", _CODES, 0.03),
    Row("base58", WRAPPERS, "codes.bases.Base58", _CODES, 0.01),
    Row("base85", WRAPPERS, "codes.bases.Base85", _CODES, 0.01),
    Row("url", WRAPPERS, "codes.escapes.Url", _CODES, 0.01, title="URL escapes"),
    Row("html", WRAPPERS, "codes.escapes.Html", _CODES, 0.01, title="HTML entities"),
    Row("base32hex", WRAPPERS, "codes.wrappers.Base32Hex", _CODES, 0.003),
    Row("base36", WRAPPERS, "codes.bases.Base36", _CODES, 0.003),
    Row("base45", WRAPPERS, "codes.bases.Base45", _CODES, 0.003),
    Row("base62", WRAPPERS, "codes.bases.Base62", _CODES, 0.005),
    Row("base91", WRAPPERS, "codes.bases.Base91", _CODES, 0.005),
    Row("integer", WRAPPERS, "codes.bases.Integer", _CODES, 0.01, title="One large number"),
    Row("escapes", WRAPPERS, "codes.printed.Escapes", _CODES, 0.01, title="String escapes"),
    Row("quoted-printable", WRAPPERS, "codes.printed.QuotedPrintable", _CODES, 0.003, title="Quoted-printable"),
    Row("uuencode", WRAPPERS, "codes.printed.Uuencode", _CODES, 0.003),
    Row("hexdump", WRAPPERS, "codes.printed.Hexdump", _CODES, 0.005, title="Hex dump"),
    Row("jwt", WRAPPERS, "codes.printed.Jwt", _CODES, 0.005, title="Web token"),
    Row("gzip", WRAPPERS, "codes.compression.Gzip", _CODES, 0.01),
    Row("zlib", WRAPPERS, "codes.compression.Zlib", _CODES, 0.01),
    Row("bzip2", WRAPPERS, "codes.compression.Bzip2", _CODES, 0.005),
    Row("xz", WRAPPERS, "codes.compression.Xz", _CODES, 0.005),
    Row("brainfuck", WRAPPERS, "codes.programs.Brainfuck", _CODES, 0.01),
    Row("baudot", WRAPPERS, "codes.keyboards.Baudot", _CODES, 0.005),
    Row("t9", WRAPPERS, "codes.keyboards.T9", _CODES, 0.003),
    Row("keyboard", WRAPPERS, "codes.keyboards.Keyboard", _CODES, 0.01),
    Row("leet", WRAPPERS, "codes.leet.Leet", _LEET, 0.01, title="Leetspeak"),
    Row("merged", WRAPPERS, "codes.merged.Merged", _CODES, 0.01, "ij,uv", title="Merged letters"),
    Row("elements", WRAPPERS, "codes.science.Elements", _CODES, 0.003),
    Row("dna", WRAPPERS, "codes.science.Dna", _CODES, 0.003, title="DNA"),
    Row("charset", WRAPPERS, "codes.charset.Charset", _CODES, 0.02, "utf-16-le", title="Text encoding"),
    Row("acrostic", HIDDEN, "hidden.letters.Acrostic", _COVERS, 0.005),
    Row("capitals", HIDDEN, "hidden.letters.Capitals", _COVERS, 0.002),
    Row("nth-letter", HIDDEN, "hidden.letters.NthLetter", _COVERS, 0.002, "3", title="Every nth letter"),
    Row("bits", HIDDEN, "hidden.bits.Bits", _COVERS, 0.003, title="Hidden bits"),
]
CATALOG = {row.name: row for row in _ROWS}


def by_family() -> dict[str, list[Row]]:
    """As a list shows them: the best known first, but the many codes by name."""
    families: dict[str, list[Row]] = {}
    for row in _ROWS:
        families.setdefault(row.family, []).append(row)
    families[WRAPPERS].sort(key=lambda row: row.name)
    return families


def from_options(cipher: str, key: str | None = None, **options: str | None) -> Cipher:
    """The cipher that the options of `encrypt` describe: the reverse of `Cipher.options`."""
    kind = CATALOG[cipher := known_name(cipher, CATALOG)].kind
    given = {name: value for name, value in options.items() if value is not None}
    for name, value in given.items():
        if name not in kind.settings and value != DEFAULTS[name]:
            raise UnshiftError(f"--{name} does not apply to {cipher}: leave it out")
    settings = {name: value for name, value in given.items() if name in kind.settings}
    if key is None and kind.key_hint:
        raise InvalidKey(f"{cipher} needs a key: give --key {kind.key_hint}, or let `unshift crack` find it")
    if key is not None and not kind.key_hint and not kind.key_is_optional:
        raise InvalidKey(f"{cipher} takes no key: leave out --key")
    return kind(*([] if key is None else kind.key_arguments(key)), **settings)
