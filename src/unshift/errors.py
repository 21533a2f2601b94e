"""What goes wrong, in one line that names the cause and the cure."""

from collections.abc import Collection

# Whatever must hold a whole message refuses a longer one.
MESSAGE_LIMIT = 16 << 20


class UnshiftError(ValueError):
    """An option or a text that unshift cannot work with."""


class InvalidKey(UnshiftError):
    """A key that is malformed, or that could not be undone."""


class InputKept(UnshiftError):
    """An unsure result was not written, since it would have replaced its input."""


def quoted(text: object, most: int = 60) -> str:
    """A user's text as it appears in a message: short, and on one line."""
    whole = str(text)
    return f'"{printable(whole[:most])}{"..." if len(whole) > most else ""}"'


def printable(text: str) -> str:
    """The text with its control characters spelled out, so that they cannot drive a terminal."""
    if text.isprintable():
        return text
    return "".join(character if character.isprintable() else ascii(character)[1:-1] for character in text)


def one_of(choices: Collection[str], value: str, what: str) -> str:
    if not isinstance(value, str) or value not in choices:
        raise UnshiftError(f"unknown {what} {quoted(value)}: choose from {', '.join(choices)}")
    return value


def too_long(needed_by: str, cure: str, limit: int = MESSAGE_LIMIT) -> UnshiftError:
    size = f"{limit >> 20} MiB" if limit >> 20 else f"{limit >> 10} KiB"
    return UnshiftError(f"{needed_by} must hold the whole message, and it is over {size}: {cure}")
