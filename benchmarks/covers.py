"""Hides a message in other text, in each of the usual ways. It shares no code with the library."""

import re
from collections.abc import Callable
from functools import cache
from random import Random
from string import ascii_lowercase

from benchmarks.texts import Texts

Hide = Callable[[str, Texts, Random], str]


def in_lines(message: str, texts: Texts, chance: Random) -> str:
    lines = [_run_of_words(texts, chance, letter, 0) for letter in message]
    return "\n".join(line[0].upper() + line[1:] for line in lines) + "\n"


def in_line_ends(message: str, texts: Texts, chance: Random) -> str:
    return "\n".join(_run_of_words(texts, chance, letter, -1) + chance.choice(["", ",", "."]) for letter in message)


def in_sentences(message: str, texts: Texts, chance: Random) -> str:
    return " ".join(_run_of_words(texts, chance, letter, 0).capitalize() + "." for letter in message)


def in_words(message: str, texts: Texts, chance: Random) -> str:
    place = chance.choice([0, 0, 0, -1])
    return " ".join(_words(texts)[_word_with(texts, chance, letter, place)] for letter in message).capitalize() + "."


def in_capitals(message: str, texts: Texts, chance: Random) -> str:
    cover, at = list(_prose(texts, chance, 20_000).lower()), 0
    for letter in message:
        at = cover.index(letter, at + chance.randint(1, 12))
        cover[at] = letter.upper()
    return "".join(cover[: cover.index(" ", at + 20)])


def every_nth(message: str, texts: Texts, chance: Random) -> str:
    """Among random letters, or in words that are chosen to have the right letter at each place."""
    step = chance.randint(2, 7)
    if step < 4:
        start = chance.choice([0, step - 1])
        return "".join(
            each if at == start else chance.choice(ascii_lowercase) for each in message for at in range(step)
        )
    words, count = [], 0
    while count < step * len(message):
        for _ in range(100_000):
            word = chance.choice(_words(texts))
            due = word[(step - 1 - count) % step :: step]
            if due and message[count // step :].startswith(due):
                break
        else:
            word = "o" * ((step - 1 - count) % step) + message[count // step]
        words.append(word)
        count += len(word)
    return " ".join(words)


def in_case(message: str, texts: Texts, chance: Random) -> str:
    bits = _bits(message, chance)
    cover, stream = _prose(texts, chance, len(bits) * 3 // 2 + chance.randrange(80)), iter(bits)
    return re.sub("[A-Za-z]", lambda c: {"0": c[0].lower(), "1": c[0].upper(), "": c[0]}[next(stream, "")], cover)


def in_white_space(message: str, texts: Texts, chance: Random) -> str:
    bits = _bits(message, chance)
    if chance.random() < 0.5:
        wide, stream = chance.choice(["\t", "  "]), iter(bits)
        return re.sub(" ", lambda _: wide if next(stream, "") == "1" else " ", _prose(texts, chance, 8 * len(bits)))
    ends = re.findall(".{1,8}", bits.translate(str.maketrans("01", " \t")))
    return "".join(f"{_prose(texts, chance, 30)}{end}\n" for end in ends)


def in_zero_width(message: str, texts: Texts, chance: Random) -> str:
    marks = _bits(message, chance).translate(str.maketrans("01", "".join(chance.sample("\u200b\u200c\u200d\u2060", 2))))
    cover = list(_prose(texts, chance, chance.choice([30, 200])))
    places = sorted(chance.choices(range(1, len(cover)), k=len(marks))) if chance.random() < 0.5 else [7] * len(marks)
    for at, mark in zip(places, marks, strict=True):
        cover[at] += mark
    return "".join(cover)


def in_kinds_of_word(message: str, texts: Texts, chance: Random) -> str:
    kind: Callable[[str], bool] = chance.choice([lambda word: word[0] > "m", lambda word: len(word) % 2 == 0])
    pools = {bit: [word for word in _words(texts) if kind(word) == (bit == "1")] for bit in "01"}
    if chance.random() < 0.33:
        pools = {"0": _words(texts), "1": [word.title() for word in _words(texts)]}
    return " ".join(chance.choice(pools[bit]) for bit in _bits(message, chance))


WAYS: dict[str, Hide] = {
    "First letters of lines": in_lines,
    "Last letters of lines": in_line_ends,
    "First letters of sentences": in_sentences,
    "First or last letters of words": in_words,
    "Stray capitals": in_capitals,
    "Every nth letter": every_nth,
    "Bits in the case of letters": in_case,
    "Bits in spaces and tabs": in_white_space,
    "Bits in zero-width characters": in_zero_width,
    "Bits in two kinds of word": in_kinds_of_word,
}


def _bits(message: str, chance: Random) -> str:
    if chance.random() < 0.4:
        return "".join(f"{ord(letter):08b}" for letter in message)
    return "".join(f"{ascii_lowercase.index(letter):05b}" for letter in message)


@cache
def _words(texts: Texts) -> list[str]:
    return re.findall(r"\b[a-z]+\b", " ".join(texts.sentences["en"]).lower())


@cache
def _having(texts: Texts, letter: str, place: int) -> list[int]:
    return [at for at, word in enumerate(_words(texts)[:-9]) if at > 9 and word[place] == letter]


def _word_with(texts: Texts, chance: Random, letter: str, place: int) -> int:
    """Any word will do for a letter that none has there, as it must for a poet."""
    return chance.choice(_having(texts, letter, place) or [10])


def _run_of_words(texts: Texts, chance: Random, letter: str, place: int) -> str:
    at, count = _word_with(texts, chance, letter, place), chance.randint(4, 8)
    return " ".join(_words(texts)[at : at + count] if place == 0 else _words(texts)[at + 1 - count : at + 1])


def _prose(texts: Texts, chance: Random, characters: int) -> str:
    prose = ""
    while len(prose) <= characters:
        prose += re.sub("[^ -~]", "", chance.choice(texts.sentences["en"])).strip() + " "
    return " ".join(prose[: prose.index(" ", characters)].split())
