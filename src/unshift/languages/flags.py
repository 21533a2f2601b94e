"""The forms that flags take in capture-the-flag contests."""

import re

from unshift import priors

BRACED = re.compile(r"(?<![A-Za-z])([A-Za-z]+[0-9]*)\{([^{}\s]{3,})\}")
DASHED = re.compile(r"\b(?:NCL|SKY)-[A-Z]{4}-[0-9]{4}\b")
_ANY_DASHED = re.compile(r"\b[A-Z]{3}-[A-Z]{4}-[0-9]{4}\b")


def has_flag(text: str) -> bool:
    """Whether the text has a flag's shape, even with its letters encrypted."""
    return "{" in text or ("-" in text and _ANY_DASHED.search(text) is not None)


def is_well_known(name: str) -> bool:
    """Whether the word before a brace is one that flags often have."""
    name = name.lower().rstrip("0123456789")
    return name in priors.FLAG_PREFIXES or name.endswith(("ctf", "flag"))


def is_random_flag(text: str) -> bool:
    """Whether the text is just a well-known flag that holds one token like a password, of both cases."""
    if "{" not in text or not (flag := BRACED.fullmatch(text.strip())):
        return False
    name, held = flag.groups()
    return is_well_known(name) and held.isalnum() and not (held.islower() or held.isupper() or held.istitle())


def opened(text: str) -> str:
    """The text with each well-known flag replaced by the words that it holds."""
    if not has_flag(text):
        return text
    return BRACED.sub(
        lambda flag: flag[2].replace("_", " ") if is_well_known(flag[1]) else flag[0], DASHED.sub("", text)
    )
