"""Crack, encrypt and decrypt the Caesar cipher and its relatives.

>>> import unshift
>>> unshift.Caesar(3).encrypt("Meet me at noon")
'Phhw ph dw qrrq'
>>> unshift.crack("Phhw ph dw qrrq").best.steps
(Caesar(3),)
"""

from unshift.alphabets import Alphabet
from unshift.ciphers.base import Cipher
from unshift.ciphers.keyword import Autokey, Beaufort, Vigenere
from unshift.ciphers.simple import Affine, Atbash, Caesar, Rot5, Rot13, Rot18, Rot47, Substitution
from unshift.ciphers.wrappers import Base32, Base64, Hex, Reverse
from unshift.errors import InvalidKey, UnshiftError

__version__ = "0.1.0"
__all__ = [
    "Affine",
    "Alphabet",
    "Atbash",
    "Autokey",
    "Base32",
    "Base64",
    "Beaufort",
    "Caesar",
    "Candidate",
    "Cipher",
    "Hex",
    "InvalidKey",
    "Result",
    "Reverse",
    "Rot5",
    "Rot13",
    "Rot18",
    "Rot47",
    "Substitution",
    "UnshiftError",
    "Vigenere",
    "crack",
]

TYPE_CHECKING = False  # Importing it from `typing` would add a tenth to the start-up of `encrypt`.
if TYPE_CHECKING:
    from unshift.cracking import Candidate, Result, crack
else:

    def __getattr__(name):
        """Load the cracker on first use, so that encrypting does not pay for it."""
        if name not in __all__:
            raise AttributeError(f"module 'unshift' has no attribute {name!r}")
        from unshift import cracking

        return getattr(cracking, name)

    def __dir__():
        return [*__all__, "__version__"]
