"""What puzzles say far more often than prose does: places in words, hiding places, and talk of ciphers.

A model wrote this grammar. Its sentences are mixed into the English words and pairs.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise
from random import Random

from tools.models.english_pairs import Pairs

SHARE = 0.002  # Of running words. It is less than their share of puzzles, so that prose loses next to nothing.
SENTENCES = 100_000

# A word in capitals stands for one of its rule's alternatives.
GRAMMAR = {
    "SENTENCE": "PLACE | PLACE | LEAD PLACE | LEAD PLACE | OFFSET | HINT | HINT | PRAISE ANSWER | ANSWER | CIPHERS",
    "LEAD": "the cache is at | the final is at | the final cache is located at | the coordinates are | the geocache "
    "can be found at | go to | the next waypoint is at | PRAISE the final coordinates are",
    "PLACE": "LATITUDE ANGLE LONGITUDE ANGLE | LATITUDE ANGLE and LONGITUDE ANGLE | ANGLE LATITUDE ANGLE LONGITUDE",
    "LATITUDE": "north | north | north | south | n | s | latitude",
    "LONGITUDE": "west | west | east | east | w | e | longitude",
    "ANGLE": "PAIR degrees PAIR POINT THREE | PAIR degrees PAIR POINT THREE minutes | PAIR PAIR POINT THREE "
    "| PAIR PAIR THREE | DIGIT PAIR PAIR POINT THREE | one hundred PAIR degrees PAIR minutes PAIR seconds",
    "POINT": "point | point | decimal | dot",
    "THREE": "DIGIT DIGIT DIGIT | DIGIT DIGIT DIGIT | DIGIT DIGIT DIGIT | DIGIT hundred PAIR",
    "PAIR": "DIGIT DIGIT | DIGIT DIGIT | TENS DIGIT | TENS DIGIT | TENS | TEENS",
    "DIGIT": "zero | one | two | three | four | five | six | seven | eight | nine",
    "TEENS": "ten | eleven | twelve | thirteen | fourteen | fifteen | sixteen | seventeen | eighteen | nineteen",
    "TENS": "twenty | thirty | forty | fifty | twenty | thirty | forty | fifty | sixty | seventy | eighty | ninety",
    "OFFSET": "add NUMBER to AXIS | subtract NUMBER from AXIS | walk PAIR UNITS at a bearing of THREE degrees",
    "NUMBER": "THREE | POINT THREE",
    "AXIS": "the LATITUDE | the LONGITUDE | the posted coordinates | latitude | longitude",
    "UNITS": "feet | meters | metres | paces | steps",
    "HINT": "WHERE the THING | look WHERE a THING | the cache is hidden WHERE the THING | CONTAINER WHERE the THING",
    "WHERE": "under | behind | inside | beneath | at the base of | on top of | next to",
    "THING": "rock | stump | log | fence post | bench | oak tree | bridge | sign | ivy | roots | guardrail | boulder",
    "CONTAINER": "magnetic nano | micro | ammo can | bison tube | film canister | small container | logbook",
    "PRAISE": "congratulations | congrats | well done | good job | you solved the puzzle | you cracked the code",
    "ANSWER": "the SECRET is | your SECRET is | here is your SECRET | submit the SECRET "
    "| the SECRET for the next level is",
    "SECRET": "flag | flag | password | key | keyword | answer | secret message | passphrase | clue",
    "CIPHERS": "the CIPHER cipher is | DEAL this CIPHER cipher | DEAL the TEXT with the SECRET "
    "| this TEXT was DONE with",
    "CIPHER": "caesar | vigenere | substitution | transposition | playfair | atbash | affine | shift | rail fence",
    "DEAL": "decrypt | decode | decipher | encrypt | crack | solve",
    "DONE": "encrypted | encoded | enciphered | decrypted",
    "TEXT": "ciphertext | plaintext | message | cryptogram",
}


def mixed_in(words: dict[str, float], pairs: Pairs) -> tuple[dict[str, float], Pairs]:
    """The words, commonest first, and the pairs of a text of which this talk is a small share."""
    chance = Random(0)
    talk = [word for _ in range(SENTENCES) for word in _expanded("SENTENCE", chance)]
    own = {word: SHARE * count / len(talk) for word, count in Counter(talk).items()}
    both = {word: (1 - SHARE) * words.get(word, 0.0) + own.get(word, 0.0) for word in words | own}
    following: dict[str, Counter[str]] = defaultdict(Counter)
    for first, second in pairwise(talk):
        following[first][second] += 1

    mixed = dict(pairs)
    for first, counts in following.items():
        usual, weight = pairs.get(first, {}), own[first] / both[first]
        backoff = max(1 - sum(usual.values()), 0) / (1 - sum(words[second] for second in usual))
        mixed[first] = {
            second: (1 - weight) * usual.get(second, backoff * words.get(second, 0.0))
            + weight * counts[second] / counts.total()
            for second in usual | counts
        }
    return dict(sorted(both.items(), key=lambda entry: (-entry[1], entry[0]))), mixed


def _expanded(symbol: str, chance: Random) -> Iterator[str]:
    if symbol in GRAMMAR:
        for each in chance.choice(GRAMMAR[symbol].split("|")).split():
            yield from _expanded(each, chance)
    else:
        yield symbol
