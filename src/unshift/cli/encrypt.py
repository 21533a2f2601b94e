"""`unshift encrypt` and `unshift decrypt`."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from unshift.alphabets import Alphabet, best_fitting, composed
from unshift.catalog import CATALOG, from_options
from unshift.ciphers.base import DEFAULTS
from unshift.ciphers.keys import random_key
from unshift.ciphers.letters import LetterCipher
from unshift.cli import DONE
from unshift.cli.inputs import final_newline, open_text, watch, write_result, writes_to_terminal
from unshift.cli.terminal import ProgressBar, say, show
from unshift.errors import UnshiftError

_GLIMPSE = 2000
_ENDING = 4
_NOT_LETTERS = bytes(range(ord("0")))


def run(options: Namespace) -> int:
    decrypt = options.command == "decrypt"
    key = options.key if decrypt else _key_to_encrypt(options)
    cipher = from_options(options.cipher, key, **{name: getattr(options, name) for name in DEFAULTS})
    transform: Callable[[Iterable[bytes]], Iterator[bytes]] = partial(cipher.stream, decrypt=decrypt)
    ending, advice = final_newline(options), None
    if is_grouped := not decrypt and options.groups is not None:
        from unshift.ciphers.groups import Groups

        groups = Groups(cipher, options.groups)
        transform, ending, advice = groups.encrypt, [b"\n"], groups.advice
    text = open_text(options, raw=cipher.takes_bytes)
    if key != options.key:
        show(f"key: {key}\n")  # Before the result, which may replace the only copy of the text.
    elif key is not None and (warning := cipher.key_warning(key)):
        say(warning, "yellow")
    witness = _Witness()
    # A bar would garble a result that is scrolling past on the same terminal.
    with ProgressBar(not writes_to_terminal(options)) as bar:
        watch(text, bar, f"{options.command}ing")
        write_result(options, text, chain(witness.after(transform(witness.before(text.chunks()))), ending))
    if isinstance(cipher, LetterCipher) and (is_grouped or not witness.changed):
        outcome = "nothing was encrypted" if is_grouped else "nothing changed"
        warn_of_alphabet(cipher.alphabet, witness.glimpse.decode("utf-8", "ignore"), outcome)
    if decrypt and (warning := cipher.ending_warning(witness.ending)):
        say(warning, "yellow")
    if advice:
        say(advice)
    return DONE


def _key_to_encrypt(options: Namespace) -> str | None:
    given: str | None = options.key
    if options.random_key and given is not None:
        raise UnshiftError("there are two keys: give --key or --random-key, not both")
    return random_key(CATALOG[options.cipher].kind, options.alphabet) if options.random_key else given


def warn_of_alphabet(alphabet: Alphabet, text: str, outcome: str) -> bool:
    """Say so if the text has no letter of the alphabet but has some of another."""
    text = composed(text)
    if any(alphabet.find(character) >= 0 for character in text) or not any(map(str.isalpha, text)):
        return False
    from unshift.languages import LANGUAGES

    letters = "a-z" if alphabet.name == "latin" else f"of the alphabet {alphabet.name}"
    if fitting := best_fitting(text):
        language = LANGUAGES.get(fitting.name)
        cure = f"For {language.name if language else 'a-z'}, add --alphabet {fitting.name}"
    else:
        cure = "Give its letters, in order, with --alphabet"
    say(f"{outcome}: the text has no letters {letters}. {cure}", "yellow")
    return True


class _Witness:
    """Notices whether a stream came out as it went in, and keeps a glimpse of it if so, and how it ended."""

    def __init__(self) -> None:
        self.changed = False
        self.glimpse = b""
        self.ending = b""
        self._unmatched = b""

    def before(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            self.ending = (self.ending + chunk[-_ENDING:])[-_ENDING:]
            if not self.changed and len(self._unmatched) < 1 << 20:
                self._unmatched += chunk
            yield chunk

    def after(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            if not self.changed:
                self.changed = not self._unmatched.startswith(chunk)
                self._unmatched = self._unmatched[len(chunk) :]
                if len(self.glimpse) < _GLIMPSE:
                    self.glimpse += chunk.translate(None, _NOT_LETTERS)[:_GLIMPSE]
            yield chunk
