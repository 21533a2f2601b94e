"""Texts that the cracker should not be sure of: ciphers that it lacks, and languages that it lacks."""

import random

import wordfreq

import unshift
from benchmarks.puzzles import Puzzle, puzzles, random_cipher
from benchmarks.texts import Texts

# The two halves have no language in common.
OTHER_LANGUAGES = {"fit": ["fi", "cs", "id", "ro", "lt", "bg"], "measure": ["hu", "sl", "fil", "lv", "is", "mk"]}


def other_languages(texts: Texts, family: str, count: int, shortest: int, longest: int, **options: str) -> list[Puzzle]:
    """Words drawn by their frequency. Getting such a text right is no error: only a wrong answer is."""
    chance = random.Random(f"{texts.half} {family} languages")
    result = []
    for code in OTHER_LANGUAGES[texts.half]:
        words = {word: share for word, share in wordfreq.get_frequency_dict(code, "small").items() if word.isalpha()}
        alphabet = unshift.Alphabet("ru" if code in ("bg", "mk") else "latin")
        for _ in range(count // len(OTHER_LANGUAGES[texts.half])):
            text = " ".join(chance.choices(list(words), list(words.values()), k=chance.randint(shortest, longest) // 5))
            result.append(Puzzle(random_cipher(family, alphabet, chance).encrypt(text), text, code, options))
    return result


def not_shifts(texts: Texts, count: int) -> list[Puzzle]:
    """Cryptograms and Vigenère texts, given to a cracker that was told to look for a shift."""
    kinds = [(family, letters) for family in ("substitution", "vigenere") for letters in (20, 40, 100)]
    return [p for family, size in kinds for p in puzzles(texts, "en", family, size, count // 6, cipher="caesar")]


def twice_transposed(texts: Texts, count: int) -> list[Puzzle]:
    """A double transposition keeps a language's letter frequencies, which makes it the likeliest to mislead."""
    chance = random.Random(f"{texts.half} transposed")
    result = []
    for run in [run for size in (25, 50, 100) for run in texts.runs("en", size, count // 3, breaks=False)]:
        first, second = (unshift.Columnar(chance.sample(range(size), size)) for size in chance.sample(range(5, 10), 2))
        result.append(Puzzle(second.encrypt(first.encrypt(run)), run, "en", {}))
    return result
