"""A picture of how a step works on the opening of a message, as data."""

from typing import Any

from unshift.ciphers.pictures import OPENING
from unshift.web.recipe import Stage


def picture(stage: Stage) -> dict[str, Any] | None:
    secret, plain = stage.opening(OPENING)
    drawn = stage.cipher.within("all").picture(secret, plain)
    if drawn is None:
        return None
    is_whole = max(len(secret), len(plain)) < OPENING and all(part.get("whole", True) for part in drawn.parts)
    return {"caption": drawn.caption, "parts": drawn.parts, "whole": is_whole}
