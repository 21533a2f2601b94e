"""The three contest formats. `docs/judges.md` describes them."""

from collections.abc import Iterable, Iterator

from unshift.errors import UnshiftError, quoted
from unshift.families.shifts.ciphers import Caesar
from unshift.streams.decoding import Text
from unshift.streams.lines import line_batches
from unshift.utf8 import Message, to_bytes, to_text

_BLOCKS_KEY = Caesar(5)
_COMMANDS_KEY = Caesar(2)
_NOTE_GLANCE = 300  # Characters. So much prose leaves no doubt of its shift.


def blocks(text: Text) -> Iterator[bytes]:
    """Data sets of START, a message and END. A message's place makes it one, whatever it says."""
    expected = b"START"
    number, message = 0, b""
    for lines in _lines(text):
        messages: list[bytes] = []
        for number, line in enumerate(lines, number + 1):  # noqa: B020
            if not expected:
                message, expected = line.rstrip(b"\r\n"), b"END"
            elif (marker := line.strip().upper()) == expected == b"START":
                expected = b""
            elif marker == expected:
                messages.append(message)
                expected = b"START"
            elif marker or expected == b"END":
                yield _BLOCKS_KEY.decrypt(_joined(messages))
                if marker.startswith(b"ENDOFINPUT") and expected == b"START":
                    return
                wanted = "END after the message" if expected == b"END" else "START or ENDOFINPUT"
                raise _stray(text, number, wanted, line)
        yield _BLOCKS_KEY.decrypt(_joined(messages))
    if expected != b"START":
        raise _stray(text, number + 1, "END after the message" if expected else "a message after START", None)


def commands(text: Text) -> Iterator[bytes]:
    """Lines of E or D, a space and a text."""
    number = 0
    for lines in _lines(text):
        # Shifting a batch whole, both ways, is far quicker than shifting each line by itself.
        whole = b"".join(lines)
        encrypted, decrypted = _COMMANDS_KEY.encrypt(whole).splitlines(), _COMMANDS_KEY.decrypt(whole).splitlines()
        results = []
        for index, line in enumerate(whole.splitlines()):
            command = line[:2]
            if command in (b"E ", b"e ", b"E", b"e"):
                results.append(encrypted[index][2:])
            elif command in (b"D ", b"d ", b"D", b"d"):
                results.append(decrypted[index][2:])
            elif line.strip():
                yield _joined(results)
                raise _stray(text, number + index + 1, "E or D, a space and a text", line)
        number += len(lines)
        yield _joined(results)


def note(text: Text) -> Iterator[bytes]:
    """English under an unknown Caesar key."""
    from unshift.ciphers.base import replay
    from unshift.cracking.search import search
    from unshift.search.constraints import Constraints
    from unshift.search.sampling import passage, prose_offset
    from unshift.search.workers import Workers

    _, sample = passage(text.message(prose_offset))
    constraints = Constraints("caesar", "en", "latin", top=1).by_itself()
    for size in (_NOTE_GLANCE, len(sample)):
        ranking = search(Message.of(to_bytes(sample[:size])), constraints, Workers())
        if ranking.best and ranking.best.is_like_prose and ranking.is_ahead():
            break
    return replay(ranking.best.steps if ranking.best else (), text.chunks())


PROBLEMS = {"blocks": blocks, "commands": commands, "note": note}


def _lines(text: Text) -> Iterator[list[bytes]]:
    return line_batches(text.chunks(), f"a line of {text.source.name}", "check that it is the problem's input")


def _joined(lines: Iterable[bytes]) -> bytes:
    return b"\n".join([*lines, b""])


def _stray(text: Text, number: int, wanted: str, line: bytes | None) -> UnshiftError:
    found = "the end of the input" if line is None else quoted(to_text(line[:200].rstrip(b"\r\n")))
    return UnshiftError(f"{text.source.name}, line {number}: expected {wanted}, found {found}")
