"""An analysis as the library gives it, and as `analyze --json` prints it."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

from unshift.analysis import findings, statistics
from unshift.languages import language_named
from unshift.search.sampling import passage
from unshift.utf8 import Message, as_bytes, to_bytes
from unshift.values import Value

_SAMPLE = 1 << 18  # Bytes. A longer text's periods are measured on this much of it.


class Report(Value):
    """What `analyze` found. Each field of `to_dict()` is also an attribute, as in `report.summary`."""

    letters: int
    index_of_coincidence: float
    language: str
    family: str
    ciphers: list[dict[str, Any]]
    code: str | None
    key_length: int | None
    summary: str

    def __init__(self, analysis: statistics.Analysis) -> None:
        found = analysis.resemblance
        self._freeze(
            letters=analysis.letters,
            counts=dict(analysis.counts),
            index_of_coincidence=analysis.index_of_coincidence,
            language=found.language.code,
            alphabet=found.alphabet.name,
            expected={letter: round(share, 5) for letter, share in analysis.expected.items()},
            shifts=[shift._replace(score=round(shift.score, 3))._asdict() for shift in analysis.shifts],
            periods=[period._asdict() for period in analysis.periods],
            sampled_letters=analysis.sampled_letters,
            family=found.family,
            ciphers=[{"cipher": name, "chance": round(chance, 3)} for name, chance in found.ciphers.items()],
            code=found.code.name if found.code else None,
            key_length=found.key_length,
            summary=findings.conclusion(analysis),
        )

    def to_dict(self) -> dict[str, Any]:
        """The object that `unshift analyze --json` prints."""
        return deepcopy(vars(self))

    def __hash__(self) -> int:
        return hash((self.letters, self.summary))

    def __repr__(self) -> str:
        return f"<Report: {self.summary}>"


def analyze(text: str | bytes, language: str = "auto") -> Report:
    """Count a text's letters, and say which ciphers or which code it resembles.

    Args:
        text: The message. Bytes are read as UTF-8.
        language: The code or name of the language to compare it with, if that is known.

    Raises:
        UnshiftError: A `ValueError`, for an argument that makes no sense.
    """
    message = Message.of(to_bytes(text) if isinstance(text, str) else as_bytes(text))
    return Report(analysis_of(message, message.chunks(), language))


def analysis_of(message: Message, chunks: Iterable[bytes], language: str) -> statistics.Analysis:
    """`chunks` is the whole message, to be read once."""
    offset, prose = passage(message)
    sample = message.read(max(min(offset, message.size - _SAMPLE), 0), _SAMPLE).decode("utf-8", "replace")
    return statistics.analyze(chunks, sample, prose, None if language == "auto" else language_named(language))
