"""A candidate in words, for the terminal and the notebook alike."""

from collections.abc import Sequence
from itertools import groupby

from unshift.ciphers.base import Cipher


def percent(confidence: float) -> str:
    """Rounded down, so that it never claims certainty, nor shows an unsure result as 90%."""
    return f"{min(int(confidence * 1000), 999) / 10:.1f}%"


def recipe(steps: Sequence[Cipher]) -> str:
    """The steps on one line. A step that is repeated is named once, as in `base64 ×12`."""
    runs = ((step, len(list(same))) for step, same in groupby(map(_step, steps)))
    return ", then ".join(step if count == 1 else f"{step} ×{count}" for step, count in runs) or "already readable"


def _step(step: Cipher) -> str:
    options = step.options()
    return " ".join([options.pop("cipher"), *(f"{name} {value}" for name, value in options.items())])
