"""`--lines` for `encrypt` and `decrypt`: each line is a message of its own, and may have a key of its own."""

from argparse import Namespace
from collections.abc import Iterator
from itertools import chain, repeat

from unshift.catalog import CATALOG, from_options
from unshift.ciphers.base import DEFAULTS, Cipher
from unshift.ciphers.groups import Groups
from unshift.ciphers.keys import random_keys
from unshift.cli import DONE
from unshift.cli.encrypt import warn_of_alphabet, with_word_breaks
from unshift.cli.inputs import open_text, replaces_input, with_final_newline, write_result
from unshift.cli.terminal import say, show
from unshift.errors import UnshiftError, quoted
from unshift.streams.lines import line_batches


def run(options: Namespace, first_key: str | None) -> int:
    decrypt = options.command == "decrypt"
    is_random = not decrypt and options.random_key
    size = None if decrypt else options.groups
    settings = {name: getattr(options, name) for name in DEFAULTS}
    first = from_options(options.cipher, first_key, **settings)
    keyed: Iterator[tuple[str | None, Cipher]] = repeat((first_key, first))
    if is_random:
        keys = random_keys(CATALOG[options.cipher].kind, options.alphabet)
        keyed = ((key, from_options(options.cipher, key, **settings)) for key in keys)
    elif first_key is not None and (warning := first.key_warning(first_key)):
        say(warning, "yellow")
    advice = None if size is None else Groups(first, size).advice
    text = open_text(options, raw=first.takes_bytes)
    must_come_back = not decrypt and replaces_input(options, text)

    def rewritten(number: int, line: bytes) -> bytes:
        message = line.rstrip(b"\r\n")
        if not message.strip():
            return line
        key, cipher = next(keyed)
        result = _applied(cipher, message, decrypt, size)
        if decrypt:
            result = b"".join(with_word_breaks(options, cipher, iter([result])))
        if not decrypt and (b"\n" in result or b"\r" in result):
            raise UnshiftError("its ciphertext has a line break: leave out --lines, or use another key")
        if must_come_back and cipher.decrypt(result) != message:
            kept = f"{quoted(options.output, 300)} is kept as it was"
            raise UnshiftError(f"{kept}, since decrypting the result would not give it back: name another --output")
        if is_random:
            show(f"key: {key}\n")
        if (result == message or size) and (alphabet := getattr(cipher, "alphabet", None)):
            warn_of_alphabet(alphabet, message.decode("utf-8", "ignore"), f"line {number} is as it was")
        for remark in [] if size else cipher.remarks(message, decrypt):
            say(f"line {number}: {remark}", "yellow")
        return result + line[len(message) :]

    def results() -> Iterator[bytes]:
        lines = chain.from_iterable(line_batches(text.chunks(), "each line under --lines", "leave out --lines"))
        for number, line in enumerate(lines, 1):
            try:
                yield rewritten(number, line)
            except UnshiftError as error:
                raise UnshiftError(f"line {number}: {error}") from None

    write_result(options, text, with_final_newline(options, results()))
    if advice:
        say(advice)
    return DONE


def _applied(cipher: Cipher, message: bytes, decrypt: bool, group_size: int | None) -> bytes:
    if group_size is not None:
        return b"".join(Groups(cipher, group_size).encrypt([message]))
    return cipher.decrypt(message) if decrypt else cipher.encrypt(message)
