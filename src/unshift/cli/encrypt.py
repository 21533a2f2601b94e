"""`unshift encrypt` and `unshift decrypt`."""

from argparse import Namespace
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain

from unshift.alphabets import Alphabet, best_fitting, composed
from unshift.catalog import CATALOG, from_options
from unshift.ciphers.base import DEFAULTS, Cipher, WholeCipher
from unshift.ciphers.keys import random_key
from unshift.ciphers.letters import LetterCipher
from unshift.cli import DONE
from unshift.cli.inputs import open_text, replaces_input, watch, with_final_newline, write_result, writes_to_terminal
from unshift.cli.terminal import ProgressBar, say, show
from unshift.errors import UnshiftError, quoted

_GLIMPSE = 2000
_NOT_LETTERS = bytes(range(ord("0")))

_Transform = Callable[[Iterable[bytes]], Iterator[bytes]]


def run(options: Namespace) -> int:
    decrypt = options.command == "decrypt"
    key = options.key if decrypt else _key_to_encrypt(options)
    if options.lines:
        from unshift.cli import encrypt_lines

        return encrypt_lines.run(options, key)
    cipher = from_options(options.cipher, key, **{name: getattr(options, name) for name in DEFAULTS})
    transform: _Transform = partial(cipher.stream, decrypt=decrypt)
    advice = None
    if is_grouped := not decrypt and options.groups is not None:
        from unshift.ciphers.groups import Groups

        groups = Groups(cipher, options.groups)
        transform, advice = lambda chunks: chain(groups.encrypt(chunks), [b"\n"]), groups.advice
    text = open_text(options, raw=cipher.takes_bytes)
    if CATALOG[cipher.name].is_wrapper and not decrypt:
        from unshift.codes.files import has_signature

        text.is_ciphertext = has_signature
    if key != options.key:
        show(f"key: {key}\n")  # Before the result, which may replace the only copy of the text.
    elif key is not None and (warning := cipher.key_warning(key)):
        say(warning, "yellow")
    if not decrypt and replaces_input(options, text):
        transform = partial(_only_if_reversible, transform, cipher, options.output)
    witness = _Witness(keeps_all=isinstance(cipher, WholeCipher) and not is_grouped)
    # A bar would garble a result that is scrolling past on the same terminal.
    with ProgressBar(not writes_to_terminal(options)) as bar:
        watch(text, bar, f"{options.command}ing")
        result = witness.after(transform(witness.before(text.chunks())))
        result = with_word_breaks(options, cipher, result) if decrypt else result
        write_result(options, text, result if is_grouped else with_final_newline(options, result))
    if isinstance(cipher, LetterCipher) and (is_grouped or not witness.changed):
        outcome = "nothing was encrypted" if is_grouped else "nothing changed"
        warn_of_alphabet(cipher.alphabet, witness.glimpse.decode("utf-8", "ignore"), outcome)
    for remark in cipher.remarks(b"".join(witness.kept), decrypt):
        say(remark, "yellow")
    if advice:
        say(advice)
    return DONE


def with_word_breaks(options: Namespace, cipher: Cipher, plaintext: Iterator[bytes]) -> Iterator[bytes]:
    """The plaintext, spaced as `crack --spaces` would space it, if that is asked for."""
    if not options.spaces:
        return plaintext
    from unshift.analysis.scoring import likeliest_language
    from unshift.cli.reports import spaced
    from unshift.cracking import Candidate
    from unshift.languages import language_named

    first = next(plaintext, b"")
    opening = first[:_GLIMPSE].decode("utf-8", "ignore")
    language = likeliest_language(opening) if options.language == "auto" else language_named(options.language)
    return iter([spaced(Candidate(opening, language.code, 1.0, (cipher,)), chain([first], plaintext))])


def _only_if_reversible(encrypt: _Transform, cipher: Cipher, path: str, plain: Iterable[bytes]) -> Iterator[bytes]:
    """The ciphertext, decrypted again as it passes. A difference ends it with an error, so no file is replaced."""
    from hashlib import sha256

    given, regained = sha256(), sha256()
    waiting: list[bytes] = []

    def passing(chunks: Iterable[bytes], notice: Callable[[bytes], None]) -> Iterator[bytes]:
        for chunk in chunks:
            notice(chunk)
            yield chunk

    kept = f"{quoted(path, 300)} is kept as it was"
    try:
        for chunk in cipher.stream(passing(encrypt(passing(plain, given.update)), waiting.append), decrypt=True):
            regained.update(chunk)
            yield from waiting
            waiting.clear()
    except UnshiftError as error:
        raise UnshiftError(f"{kept}: {error}") from None
    if given.digest() != regained.digest():
        raise UnshiftError(f"{kept}, since decrypting the result would not give it back: name another --output")
    yield from waiting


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
    """Notices whether a stream came out as it went in, and keeps a glimpse of it if so."""

    def __init__(self, keeps_all: bool) -> None:
        self.changed = False
        self.glimpse = b""
        self.kept: list[bytes] = []  # The input, if the cipher must hold all of it anyway.
        self._keeps_all = keeps_all
        self._unmatched = b""

    def before(self, chunks: Iterable[bytes]) -> Iterator[bytes]:
        for chunk in chunks:
            if self._keeps_all:
                self.kept.append(chunk)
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
