"""A key that was found on a sample is a claim about the rest. This checks it, and mends the reading where it breaks."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from math import log

from unshift import priors
from unshift.ciphers.base import Cipher, decrypted, replay
from unshift.ciphers.scopes import NAMED_SCOPES, scope_of, spans_in
from unshift.cracking.confidence import CONFIDENT
from unshift.cracking.results import Candidate, changed
from unshift.languages import LANGUAGES, Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.layout import layout_of, tidy
from unshift.languages.model import UNIT
from unshift.reading.labels import PLAIN, UNREAD, Row, Stretch, joined, labelled
from unshift.reading.prices import Characters
from unshift.search.layers import Steps
from unshift.search.sampling import WINDOW, opening_of
from unshift.utf8 import Message, to_bytes, to_text

CHECKED_WHOLE = 4 << 20  # Bytes. Of a larger message, only some windows are checked.
_WINDOWS, _WINDOW_SIZE = 32, 2048
_MOST_SEARCHES = 24
_FEWEST_UNREAD_LETTERS = 50  # Fewer may be names or a reference.
_SHORTEST_SEARCHED, _LONG_DATA = 20, 200  # Characters.
_CHANCE_SAVING = 0.5  # Nats a character that some key saves on a hash.

# Cracks a piece of the message by itself: thoroughly, or with only the quick solvers.
CrackPiece = Callable[[str, bool], Candidate | None]


def has_plain_end(message: Message, languages: Iterable[Language]) -> bool:
    """Whether there is both plain text and ciphertext near the start or the end of a message that can be mended."""
    if message.size > CHECKED_WHOLE:
        return False
    characters = Characters(to_text(message.read(0, WINDOW) + message.read(message.size - WINDOW, WINDOW)))
    scripts = layout_of(characters.text[:WINDOW]).letters
    rows = [Row(PLAIN, characters.as_writing(each)[0]) for each in languages if each.script in scripts]
    return len(labelled(characters, rows, _change_cost(message.size))) > 1


def checked(message: Message, best: Candidate, crack_piece: CrackPiece) -> tuple[Candidate, str]:
    """The reading of the whole message, and a note of what was not checked or does not read."""
    if message.size > CHECKED_WHOLE:
        found, note = _checked_in_windows(message, best)
        if found.confidence < best.confidence and (headed := _after_a_header(message, crack_piece)):
            return max((found, note), _checked_in_windows(message, headed), key=lambda each: each[0].confidence)
        return found, note
    return _Mending(to_text(message.read(0, message.size)), best, crack_piece).result()


def _model_for(reading: Candidate) -> Language:
    """Writing in a script that has no model costs the same in any language."""
    return LANGUAGES.get(reading.language, LANGUAGES["en"])


class _Key:
    """Steps that replace characters where they stand, run over all of a text."""

    def __init__(self, steps: Steps, language: Language, text: str) -> None:
        self.steps = steps
        self.language = language
        self.plaintext = decrypted(steps, text)
        self.rows = Characters(self.plaintext).as_writing(language) if len(self.plaintext) == len(text) else []


class _Mending:
    """Labels the text by the keys known so far, cracks the longest unread stretch, and labels again.

    `text` is the message after `codes`, the steps that move characters. The first key has no steps.
    """

    def __init__(self, text: str, best: Candidate, crack_piece: CrackPiece) -> None:
        self.text, self.best, self.crack_piece = text, best, crack_piece
        self.codes: Steps = ()
        self.keys = [_Key((), language, text) for language in dict.fromkeys([_model_for(best), LANGUAGES["en"]])]
        self.confidences: list[float] = []
        self.searched: set[str] = set()
        self.readable: list[str] = []  # What a search has found to need no key, though it is no prose.
        self.has_failed = False
        self._adopt(best, 0, len(text))

    def result(self) -> tuple[Candidate, str]:
        best, stretches = self.best, self._labelled()
        if all(stretch.label == UNREAD for stretch in stretches):
            return best, ""
        if len(stretches) > 1 and best.confidence < CONFIDENT:  # The sample may have had a break in it.
            keyed = [each for each in stretches if each.label != UNREAD and self.keys[each.label].steps]
            self.keys = [key for key in self.keys if not key.steps]
            if keyed:
                self._crack(self._whole_tokens(max(keyed, key=lambda each: each.end - each.start)))
            stretches = self._labelled()
        else:
            self.confidences.append(best.confidence)
        while stretch := self._next_unread(stretches):
            if self._crack(stretch):
                stretches = self._labelled()
        unread = [each.start for each in stretches if each.label == UNREAD and self._is_gibberish(each)]
        keys = tuple(self._scoped_keys(joined(self._with_neighbours(stretches)), unread))
        confidence = min(self.confidences, default=best.confidence) * (priors.MEANT_AS_NOISE if unread else 1)
        note = f"It does not read from {_place(self.text, min(unread))}" if unread else ""
        plaintext = decrypted(keys, self.text)
        if plaintext == self._first_plaintext:
            return changed(best, confidence=round(confidence, 4)), note
        return Candidate(plaintext[:WINDOW], best.language, round(confidence, 4), self.codes + keys), note

    def _adopt(self, found: Candidate, start: int, end: int) -> None:
        """Takes the codes of a piece's reading off the text, and adds its keys to those that may read any stretch."""
        piece, language = self.text[start:end], _model_for(found)
        count = max((index for index, step in enumerate(found.steps, 1) if not step.in_place), default=0)
        for step in found.steps[:count]:
            spans = [(start + first, start + last) for first, last in spans_in(piece, step.scope)]
            self.codes += (step if found is self.best else step.within(scope_of(spans)),)
            piece = step.decrypt(piece)
        if count:
            self.text = self.text[:start] + piece + self.text[end:]
            self.keys = [_Key(key.steps, key.language, self.text) for key in self.keys]
        if found is self.best:
            self._first_plaintext = decrypted(found.steps[count:], piece)
        elif count == len(found.steps):
            self.readable.append(piece)
        for scope, steps in groupby(found.steps[count:], lambda step: step.scope):
            skipped = [to_bytes(self.text[: start + spans_in(piece, scope)[0][0]])]
            everywhere = tuple(step.within("all").from_the_start(skipped.copy) for step in steps)
            self.keys.append(_Key(everywhere, language, self.text))
        if not any(key.language is language and not key.steps for key in self.keys):
            self.keys.append(_Key((), language, self.text))

    def _labelled(self) -> list[Stretch]:
        """Keys with the same steps share a label, whatever their languages."""
        steps = [key.steps for key in self.keys]
        rows = [Row(steps.index(key.steps), prices) for key in self.keys for prices in key.rows]
        return labelled(Characters(self.text), rows, _change_cost(len(self.text)))

    def _next_unread(self, stretches: list[Stretch]) -> Stretch | None:
        unread = (self._whole_tokens(each) for each in stretches if each.label == UNREAD)
        fresh = [each for each in unread if self.text[each.start : each.end] not in self.searched]
        sizes = {each: len(_without_repeats(self.text[each.start : each.end][:WINDOW])) for each in fresh}
        longest = max(sizes, key=sizes.__getitem__, default=None)
        is_worth_it = longest and sizes[longest] >= _SHORTEST_SEARCHED
        return longest if is_worth_it and len(self.searched) < _MOST_SEARCHES else None

    def _whole_tokens(self, stretch: Stretch) -> Stretch:
        """Without the white space at its ends, and with the rest of any token that it cuts."""
        piece = self.text[stretch.start : stretch.end]
        start, end = stretch.end - len(piece.lstrip()), stretch.start + len(piece.rstrip())
        head = re.search(r"(?<!\S)\S{0,8}\Z", self.text[max(start - 9, 0) : start])
        tail = re.match(r"\S{0,8}(?!\S)", self.text[end : end + 9])
        return Stretch(start - len(head[0] if head else ""), end + len(tail[0] if tail else ""), stretch.label)

    def _crack(self, stretch: Stretch) -> bool:
        piece = self.text[stretch.start : stretch.end]
        self.searched.add(piece)
        # A search that fails takes seconds, so only one may.
        is_thorough = not self.has_failed and (len(piece) >= _LONG_DATA or self._is_gibberish(stretch))
        found = self.crack_piece(piece, is_thorough)
        if not found or found.confidence < CONFIDENT:
            self.has_failed |= is_thorough
            return False
        self.confidences.append(found.confidence)
        self._adopt(found, stretch.start, stretch.end)
        return True

    def _is_gibberish(self, stretch: Stretch) -> bool:
        pieces = (key.plaintext[stretch.start : stretch.end] for key in self.keys)
        return not self._is_readable(stretch) and all(map(_is_gibberish, pieces, (key.language for key in self.keys)))

    def _is_readable(self, stretch: Stretch) -> bool:
        return any(self.text[stretch.start : stretch.end].strip() in piece for piece in self.readable)

    def _with_neighbours(self, stretches: list[Stretch]) -> Iterator[Stretch]:
        """What is still unread is names or data. It goes with the stretch before, unless it is clearly otherwise."""
        label = next((each.label for each in stretches if each.label != UNREAD), PLAIN)
        for stretch in stretches:
            start, end, own = stretch
            if own == UNREAD:
                costs = [min((sum(row[start:end]) / UNIT for row in key.rows), default=1e9) for key in self.keys]
                costs[label] -= 2 * _change_cost(len(self.text)) + _CHANCE_SAVING * (end - start)
                own = PLAIN if self._is_readable(stretch) else costs.index(min(costs))
            yield Stretch(start, end, label := own)

    def _scoped_keys(self, stretches: list[Stretch], unread: list[int]) -> Iterator[Cipher]:
        """A repeating key moves on only inside its scope, so a later stretch needs it found again from there."""
        for label, key in enumerate(self.keys):
            spans = [(start, end) for start, end, own in stretches if own == label and key.steps]
            if spans and all(step.renames for step in key.steps):
                yield from (step.within(scope_of(spans)) for step in key.steps)
                continue
            for start, end in spans:
                steps = self._found_again(key, start, end) if start else key.steps
                unread += [start] * (not steps)
                yield from (step.within(scope_of([(start, end)])) for step in steps)

    def _found_again(self, key: _Key, start: int, end: int) -> Steps:
        piece = self.text[start:end]
        self.searched.add(piece)
        found = self.crack_piece(piece, True) if len(self.searched) <= 2 * _MOST_SEARCHES else None
        steps = found.steps if found and all(step.scope == "all" for step in found.steps) else ()
        return steps if steps and decrypted(steps, piece) == key.plaintext[start:end] else ()


def _checked_in_windows(message: Message, best: Candidate) -> tuple[Candidate, str]:
    offsets = [(message.size - _WINDOW_SIZE) * index // (_WINDOWS - 1) for index in range(_WINDOWS)]
    language, note = _model_for(best), ""
    for offset, plaintext in _plain_windows(message, best.steps, offsets):
        text = to_text(message.read(offset, _WINDOW_SIZE))
        if (place := _first_break(text if len(text) == len(plaintext) else plaintext, plaintext, language)) is not None:
            note = f". It does not read from about byte {offset + place:,}"
            break
    confidence = round(best.confidence * (priors.MEANT_AS_NOISE if note else 1), 4)
    amount = f"{_WINDOWS * _WINDOW_SIZE >> 10} KiB of {message.size >> 20:,} MiB"
    note = f"Checked {amount}, in {_WINDOWS} windows from the start to the end{note}"
    return changed(best, confidence=confidence), note


def _after_a_header(message: Message, crack_piece: CrackPiece) -> Candidate | None:
    """The reading of the opening by itself, with its last range going on to the end of the message."""
    found = crack_piece(opening_of(message)[: _WINDOW_SIZE // 4], True)
    if not found or len(found.steps) != 1 or not found.steps[0].in_place or found.steps[0].scope in NAMED_SCOPES:
        return None
    step = found.steps[0].within(f"{found.steps[0].scope.rpartition(':')[0]}:{message.size}")
    return Candidate(found.plaintext, found.language, found.confidence, (step,))


def _plain_windows(message: Message, steps: Steps, offsets: list[int]) -> Iterator[tuple[int, str]]:
    if all(step.renames and step.scope == "all" for step in steps):
        yield from ((offset, to_text(decrypted(steps, message.read(offset, _WINDOW_SIZE)))) for offset in offsets)
        return
    done, held = 0, b""
    for chunk in replay(steps, message.chunks()):
        held, done = held[-_WINDOW_SIZE:] + chunk, done + len(chunk)
        for offset in offsets:
            if done - len(chunk) < offset + _WINDOW_SIZE <= done:
                yield offset, to_text(held[offset - done + len(held) :][:_WINDOW_SIZE])


def _first_break(text: str, plaintext: str, language: Language) -> int | None:
    characters = Characters(plaintext)
    rows = [Row(1, prices) for prices in characters.as_writing(language)]
    rows += [Row(PLAIN, prices) for prices in Characters(text).as_writing(language)]
    for start, end, label in labelled(characters, rows, _change_cost(CHECKED_WHOLE)):
        piece = plaintext[start:end]
        if (label == PLAIN and piece != text[start:end]) or (label == UNREAD and _is_gibberish(piece, language)):
            return int(start)
    return None


def _is_gibberish(text: str, language: Language) -> bool:
    """Whether it has many letters in what look like words, and they are no likelier as writing than as noise."""
    text = _without_repeats(tidy(text[:WINDOW]))
    words = " ".join(word for word in layout_of(text).without_odd_tokens(text).split() if not word.istitle())
    letters = sum(layout_of(words).letters.values())
    return letters >= _FEWEST_UNREAD_LETTERS and text_cost(words, language) >= least_noise_cost(words)


def _without_repeats(text: str) -> str:
    """Some key makes a word of any token, however often it stands."""
    return " ".join(dict.fromkeys(text.split()))


def _change_cost(length: int) -> float:
    """A message has about one change of key at most, so the longer it is, the less likely one is at any place."""
    return log(max(length / priors.USUAL_LENGTH, 1)) - log(priors.ANOTHER_KEY)


def _place(text: str, at: int) -> str:
    at += len(text[at : at + 100]) - len(text[at : at + 100].lstrip())
    return f"line {text.count(chr(10), 0, at) + 1}, column {at - text.rfind(chr(10), 0, at)}"
