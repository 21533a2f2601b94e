"""Estimates of how often each kind of puzzle turns up. Languages and their alphabets have theirs in their table."""

WRAPPER = 0.03  # For each one.
ALREADY_READABLE = 0.03
ASCII_ALPHABET = 0.015
ROT47 = 0.9  # Of the shifts over that alphabet.
BRACES_ONLY = 0.5  # Of the texts that have braces.
WRONG_CRIB = 0.02
ANOTHER_KEY = 0.002  # For each line or sentence.
ADVANCE = {"letters": 0.75, "all": 0.25}
KEY_WORDS = {"random": 0.4, "word": 0.5, "digits": 0.1}
LONGEST_KEY = 40
