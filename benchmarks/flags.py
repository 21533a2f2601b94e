"""Flags in leetspeak, and coordinates. Each must come out exactly, or else not be confident."""

import re
from collections.abc import Callable, Iterator
from random import Random
from string import ascii_lowercase, digits

import unshift
from benchmarks.bench import Bench, print_table, share
from benchmarks.puzzles import Puzzle, attempts
from benchmarks.texts import Texts

LOOK_ALIKES = {"a": "44444@", "e": "3", "i": "1", "o": "0", "s": "55555$", "t": "7", "l": "1", "g": "96", "b": "8"}


def leetspeak(words: list[str], chance: Random) -> list[str]:
    """Each writer has some letters that they replace, always or now and then."""
    letters, rate = chance.choice(["aeio", "aeio", "aeios", "aeiost", "aeiost", "aeiostlgb"]), chance.uniform(0.5, 1.2)
    signs = {letter: chance.choice(LOOK_ALIKES[letter]) for letter in letters}
    return ["".join(signs.get(c, c) if chance.random() < rate else c for c in word) for word in words]


def flag(run: str, chance: Random) -> str:
    """The run's words, with a name, a case, a mark between them and perhaps a random ending."""
    words = re.findall("[a-z]+", run.lower().replace("'", ""))
    initials = "".join(chance.choices(ascii_lowercase, k=chance.randint(2, 4)))
    name = chance.choice(["flag", "flag", "FLAG", "CTF", "picoCTF", "HTB", f"{initials}ctf", f"{initials.upper()}CTF"])
    case = chance.choice([str.lower, str.lower, str.lower, str.upper, str.capitalize])
    ending = [chance.randbytes(chance.randint(2, 4)).hex()] if chance.random() < 0.2 else []
    held = chance.choice(["_"] * 8 + ["-", ""]).join([*map(case, leetspeak(words, chance)), *ending])
    return f"{initials if chance.random() < 0.1 else name}{{{held}}}"


def place(chance: Random) -> str:
    def half(letters: str, most: int) -> str:
        letter, degrees, minutes = chance.choice(letters), chance.randrange(most), chance.uniform(0, 59.9)
        angle = form.format(f"{degrees:0{len(str(most)) * is_padded}}", minutes, int(minutes), chance.randrange(60))
        return f"{letter}{gap}{angle}" if letter_first else f"{angle}{gap}{letter}"

    form = chance.choice(["{0}° {1:06.3f}", "{0}°{1:06.3f}'", "{0} {1:06.3f}", "{0}°{2}'{3}\"", "{0}.{2:02}{3:02}7°"])
    gap, letter_first, is_padded = chance.choice(["", " "]), chance.random() < 0.7, chance.random() < 0.5
    return half("NNS", 80) + chance.choice([" ", " ", ", ", "\n"]) + half("EW", 180)


KEYS: dict[str, Callable[[Random], unshift.Cipher]] = {
    "A shift": lambda chance: unshift.Caesar(chance.randrange(1, 26)),
    "ROT18": lambda chance: unshift.Rot18(),
    "Digits shifted as far": lambda chance: unshift.Caesar(chance.randrange(1, 26), digits="shift"),
    "A shift over a-z0-9": lambda chance: unshift.Caesar(chance.randrange(1, 36), ascii_lowercase + digits),
    "A repeating key of 5 letters": lambda chance: unshift.Vigenere("".join(chance.choices(ascii_lowercase, k=5))),
}


def flags(texts: Texts, kind: str, count: int) -> list[Puzzle]:
    chance = Random(f"{texts.half} flags {kind}")
    plaintexts = [flag(run, chance) for run in texts.runs("en", 24, 2 * count) if run.isascii()][:count]
    return [Puzzle(KEYS[kind](chance).encrypt(text), text, "en", {}) for text in plaintexts]


def places(texts: Texts, kind: str, count: int) -> list[Puzzle]:
    chance = Random(f"{texts.half} places {kind}")
    plaintexts = [f"{run} {place(chance)}" for run in texts.runs("en", 24, count)]
    return [Puzzle(KEYS[kind](chance).encrypt(text), text, "en", {}) for text in plaintexts]


def targets(bench: Bench) -> None:
    def rows(make: Callable[[Texts, str, int], list[Puzzle]], kinds: list[str]) -> Iterator[list[str]]:
        for kind in kinds:
            outcomes = attempts(make(bench.texts, kind, bench.count(200)))
            wrong = share(each.confident and not each.exact for each in outcomes)
            yield [kind, share(each.exact for each in outcomes), share(each.confident for each in outcomes), wrong]

    header = ["Cipher", "Exactly right", "Confident", "Confident and wrong"]
    print_table("Leetspeak flags of 24 letters", header, rows(flags, list(KEYS)))
    print_table("Coordinates after 24 letters", header, rows(places, list(KEYS)[:3]))
