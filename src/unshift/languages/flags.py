"""The forms that flags take in capture-the-flag contests."""

import re

BRACED = re.compile(r"(?<![A-Za-z])([A-Za-z]+[0-9]*)\{([^{}\s]{3,})\}")
DASHED = re.compile(r"\b(?:NCL|SKY)-[A-Z]{4}-[0-9]{4}\b")
_ANY_DASHED = re.compile(r"\b[A-Z]{3}-[A-Z]{4}-[0-9]{4}\b")


def has_flag(text: str) -> bool:
    """Whether the text has a flag's shape, even with its letters encrypted."""
    return "{" in text or ("-" in text and _ANY_DASHED.search(text) is not None)
