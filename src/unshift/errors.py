"""What goes wrong, in one line that names the cause and the cure.

A message marks an option by writing it as the command does: `--key-length`, or `add --alphabet ru` where one value
is the cure. The command prints that as it is, and the page puts its own words in each such place.
"""

from collections.abc import Collection

# Whatever must hold a whole message refuses a longer one.
MESSAGE_LIMIT = 16 << 20


class UnshiftError(ValueError):
    """An option or a text that unshift cannot work with."""

    _at_fault: str | None = None

    @property
    def option(self) -> str | None:
        """The option to change, such as `key_length`, if there is one."""
        named = [piece["option"] for piece in in_pieces(str(self)) if isinstance(piece, dict)]
        return named[0] if named else self._at_fault

    def about(self, option: str) -> "UnshiftError":
        """Marks the option to change, when the message does not name it."""
        self._at_fault = option
        return self


class InvalidKey(UnshiftError):
    """A key that is malformed, or that could not be undone."""

    _at_fault = "key"


class InputKept(UnshiftError):
    """An unsure result was not written, since it would have replaced its input."""


def in_pieces(message: str) -> list[str | dict[str, str]]:
    """The message's plain stretches, and between them each `option` that it names, with any `value` that cures it."""
    import re

    pieces: list[str | dict[str, str]] = []
    done = 0
    # The first choice skips what the user typed, which is always in quotes.
    for found in re.finditer(r'"[^"]*"|\b[Aa]dd --([a-z-]+) ([\w-]+)|(?<![\w-])--([a-z][a-z-]*)', message):
        if name := found[1] or found[3]:
            value = {"value": found[2]} if found[2] else {}
            pieces += [message[done : found.start()], {"option": name.replace("-", "_"), **value}]
            done = found.end()
    return [piece for piece in [*pieces, message[done:]] if piece]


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
