"""Crack, encrypt and decrypt the Caesar cipher and the other pencil-and-paper ciphers.

>>> import unshift
>>> unshift.Caesar(3).encrypt("Meet me at noon")
'Phhw ph dw qrrq'
>>> unshift.crack("Phhw ph dw qrrq").best.steps
(Caesar(3),)
"""

from unshift.alphabets import Alphabet
from unshift.catalog import CATALOG as _CATALOG
from unshift.ciphers.base import Cipher
from unshift.errors import InvalidKey, UnshiftError

__version__ = "0.2.0"

# Each of these is loaded on first use, so that a command pays only for what it needs.
_MODULES = {
    **{row.class_name: row.module for row in _CATALOG.values()},
    **dict.fromkeys(["Candidate", "Result", "crack"], "cracking"),
    "analyze": "analysis.report",
    "score": "analysis.scoring",
    "from_options": "options",
}

TYPE_CHECKING = False  # Importing it from `typing` would add a tenth to the start-up of `encrypt`.
if TYPE_CHECKING:
    from unshift.analysis.report import analyze
    from unshift.analysis.scoring import score
    from unshift.codes.bases import Base36, Base45, Base58, Base62, Base85, Base91, Integer
    from unshift.codes.charset import Charset
    from unshift.codes.compression import Bzip2, Gzip, Xz, Zlib
    from unshift.codes.escapes import Html, Url
    from unshift.codes.keyboards import T9, Baudot, Keyboard
    from unshift.codes.leet import Leet
    from unshift.codes.letter_codes import A1Z26, Bacon, Braille, Multitap, Nato, Polybius
    from unshift.codes.merged import Merged
    from unshift.codes.morse import Morse
    from unshift.codes.number_codes import Binary, Decimal, Octal
    from unshift.codes.printed import Escapes, Hexdump, Jwt, QuotedPrintable, Uuencode
    from unshift.codes.programs import Brainfuck
    from unshift.codes.science import Dna, Elements
    from unshift.codes.wrappers import Base32, Base32Hex, Base64, Hex, Reverse
    from unshift.cracking import Candidate, Result, crack
    from unshift.families.bytewise.codepoint import Codepoint
    from unshift.families.bytewise.xor import Xor
    from unshift.families.hill.cipher import Hill
    from unshift.families.morse import FractionatedMorse, Morbit, Pollux
    from unshift.families.playfair.cipher import Playfair
    from unshift.families.progressive import Progressive
    from unshift.families.shifts.ciphers import Affine, Atbash, Caesar, Rot5, Rot13, Rot18, Rot47, Substitution
    from unshift.families.squares.adfgx import Adfgvx, Adfgx
    from unshift.families.squares.bifid import Bifid, Trifid
    from unshift.families.squares.checkerboard import Checkerboard
    from unshift.families.squares.nihilist import Nihilist
    from unshift.families.squares.two_keys import FourSquare, TwoSquare
    from unshift.families.symbols.cipher import Symbols
    from unshift.families.transpositions.ciphers import Columnar, Permutation, RailFence
    from unshift.families.transpositions.routes import Route, Skip
    from unshift.families.transpositions.uneven import Amsco, Myszkowski
    from unshift.families.vigenere.ciphers import Autokey, Beaufort, Vigenere
    from unshift.families.vigenere.porta import Porta
    from unshift.families.vigenere.quagmire import Quagmire
    from unshift.hidden.bits import Bits
    from unshift.hidden.letters import Acrostic, Capitals, NthLetter
    from unshift.options import from_options
else:
    __all__ = ["Alphabet", "Cipher", "InvalidKey", "UnshiftError"]
    __all__ += _MODULES

    def __getattr__(name):
        from importlib import import_module

        if name not in _MODULES:
            raise AttributeError(f"module 'unshift' has no attribute {name!r}")
        return getattr(import_module(f"unshift.{_MODULES[name]}"), name)

    def __dir__():
        return [*__all__, "__version__"]
