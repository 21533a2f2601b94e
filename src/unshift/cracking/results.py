"""What cracking returns."""

from __future__ import annotations

from functools import lru_cache

from unshift.ciphers.base import Cipher, decrypted
from unshift.cracking.confidence import CONFIDENT
from unshift.errors import UnshiftError
from unshift.languages import LANGUAGES
from unshift.languages.layout import layout_of
from unshift.values import Value

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, AnyStr

_GLANCE = 4000
_options = lru_cache(maxsize=256)(Cipher.options)  # Many messages share a few keys.


@lru_cache(maxsize=8)
def _spaced(plaintext: str, language: str, last_step: tuple[Cipher, ...]) -> str | None:
    """Remembered here, since a candidate's own fields are what it is compared and pickled by."""
    from unshift.languages.spacing import with_word_breaks

    def without_fillers(text: str) -> str:
        return last_step[0].as_read(text)[0] if last_step else text

    return with_word_breaks(plaintext, LANGUAGES[language], without_fillers) if language in LANGUAGES else None


class Candidate(Value):
    """One reading of a message."""

    plaintext: str
    language: str
    """The language's code, such as `en`, or `und` for another script or for numbers alone."""
    confidence: float
    """The chance that at least nine in ten of the plaintext's letters are right, and all its flags and places."""
    steps: tuple[Cipher, ...]
    """Decrypting the message with each in turn gives the plaintext. Text that is already readable has none."""
    unsettled: tuple[int, ...]
    """The places in the last step's key, counted from 0, whose letters the text leaves in doubt."""
    keywords: tuple[str, ...]
    """The words that the steps' keys are made from, in small letters."""

    def __init__(
        self,
        plaintext: str,
        language: str,
        confidence: float,
        steps: tuple[Cipher, ...],
        unsettled: tuple[int, ...] = (),
        keywords: tuple[str, ...] = (),
    ) -> None:
        self._freeze(plaintext=plaintext, language=language, confidence=confidence, steps=steps, unsettled=unsettled)
        self._freeze(keywords=keywords)

    @property
    def spaced(self) -> str | None:
        """The plaintext with its word breaks restored, or None if it has them already or is over 1 MiB."""
        if not self.confidence and layout_of(self.plaintext[:_GLANCE]).spaced:
            return None  # The gaps are like word breaks, and no words say otherwise.
        return _spaced(self.plaintext, self.language, self.steps[-1:])

    def decrypt(self, text: AnyStr) -> AnyStr:
        """Another message, through the same steps."""
        return decrypted(self.steps, text)

    def encrypt(self, text: AnyStr) -> AnyStr:
        """A reply, through the same steps the other way."""
        for step in reversed(self.steps):
            text = step.encrypt(text)
        return text


def changed(candidate: Candidate, **fields: Any) -> Candidate:
    return Candidate(**vars(candidate) | fields)


class Result(Value):
    """The readings of a message, best first. No two have the same plaintext."""

    candidates: tuple[Candidate, ...]
    steps: tuple[Cipher, ...]
    """What `unshift crack` applies: the best candidate's steps, or under 10% only the codes that open cleanly."""
    note: str
    """Of a long message: how much was checked, if not all, and where it stops reading. Empty otherwise."""

    def __init__(self, candidates: tuple[Candidate, ...], steps: tuple[Cipher, ...] = (), note: str = "") -> None:
        self._freeze(candidates=candidates, steps=steps, note=note)

    @property
    def best(self) -> Candidate:
        """The first candidate. Raises `UnshiftError` if there is none."""
        if not self.candidates:
            raise UnshiftError("there is no candidate: no reading has letters, or none fits the options")
        return self.candidates[0]

    @property
    def confident(self) -> bool:
        """Whether the best candidate has a confidence of 0.9 or more."""
        return bool(self.candidates) and self.candidates[0].confidence >= CONFIDENT

    def _repr_html_(self) -> str:
        from unshift.cracking.notebook import html_table

        return html_table(self.candidates, self.confident)

    def to_dict(self) -> dict[str, Any]:
        """The object that `unshift crack --json` prints."""
        candidates = [
            {
                "plaintext": candidate.plaintext,
                **({"spaced": spaced} if (spaced := candidate.spaced) is not None else {}),
                "language": candidate.language,
                "confidence": candidate.confidence,
                "steps": [dict(_options(step)) for step in candidate.steps],
                **({"unsettled": list(candidate.unsettled)} if candidate.unsettled else {}),
                **({"keywords": list(candidate.keywords)} if candidate.keywords else {}),
            }
            for candidate in self.candidates
        ]
        return {"confident": self.confident, "candidates": candidates, **({"note": self.note} if self.note else {})}
