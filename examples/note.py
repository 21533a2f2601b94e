"""Judge submission: print the plaintext of an English letter under an unknown Caesar key."""

import re
import sys
from collections import Counter
from math import log

LETTERS = b"abcdefghijklmnopqrstuvwxyz"
PER_THOUSAND = [82, 15, 28, 43, 127, 22, 20, 61, 70, 2, 8, 40, 24, 67, 75, 19, 1, 60, 63, 91, 28, 10, 24, 2, 20, 1]
COMMON = b"""a about all am an and are as at be been but by can come day dear did do for from get go good had has have
he hello her here hi him his how i if in is it just know like love me meet miss more much my no not now of on one or
our out please see she so soon thank thanks that the their them then there they this time to up us very was we were
what when who will with would yes you your yours"""
COMMON_WORDS = set(COMMON.split())


def decryption(key):
    cipher = LETTERS[key:] + LETTERS[:key]
    return bytes.maketrans(cipher + cipher.upper(), LETTERS + LETTERS.upper())


text = sys.stdin.buffer.read()
# Each word counts once, and not at all beside a digit, so a repeated name or a table cannot outvote the prose.
tokens = set(re.findall(rb"[a-z0-9]+", text.lower()))
words = {token for token in tokens if token.isalpha()} or tokens
counts = Counter(b"".join(words))


def likeness(key):
    """Letter frequencies settle a long text, and common words a short one."""
    table, back = decryption(key), decryption(-key)
    by_letters = sum(counts[letter] * log(PER_THOUSAND[table[letter] - LETTERS[0]]) for letter in LETTERS)
    return by_letters + sum(2 * len(word) for word in COMMON_WORDS if word.translate(back) in words)


sys.stdout.buffer.write(text.translate(decryption(max(range(26), key=likeness))))
