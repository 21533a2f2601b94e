"""Messages that are hidden in other text."""

import base64
import re
from itertools import cycle

import pytest
from samples import LONG, SENTENCES, SHORT, shift

import unshift
from unshift import Acrostic, Bits, Capitals, NthLetter, UnshiftError
from unshift.catalog import CATALOG, HIDDEN, from_options

MESSAGE = "thekeyisunderthestone"
SAME_AT_BOTH_ENDS = "tent hush edge kick yearly iambi seas unau noon dead river outdo"
WORDS = {word[0]: word for word in SAME_AT_BOTH_ENDS.split()}
BACON = "".join(f"{ord(letter) - 97:05b}" for letter in MESSAGE)
BINARY = "".join(f"{ord(letter):08b}" for letter in MESSAGE)
PROSE = f"{LONG} {SHORT} " * 5
OPENINGS = cycle(["by the mill", "was all we saw", "came to mind", "in the dark", "for a while"])
LINES = [f"{WORDS[letter].title()} {rest}" for letter, rest in zip(MESSAGE, OPENINGS, strict=False)]


def marked(pattern, bits, one):
    stream = iter(bits)
    return re.sub(pattern, lambda found: one(found[0]) if next(stream, "0") == "1" else found[0], PROSE.lower())


def in_capitals():
    letters, at = list(PROSE.lower()), 0
    for letter in MESSAGE:
        at = letters.index(letter, at + 3)
        letters[at] = letter.upper()
    return "".join(letters)


def invisible(bits, marks="\u200b\u200c"):
    return "Nothing" + bits.translate(str.maketrans("01", marks)) + " to see here."


COVERS = {
    "lines": "\n".join(LINES),
    "numbered lines from Windows": "".join(f"{n}. {line}\r\n" for n, line in enumerate(LINES, 1)),
    "lines under a title": "Quiet\n\n" + "\n".join(LINES),
    "ends of lines": "\n".join(f"{next(OPENINGS)} {WORDS[letter]}," for letter in MESSAGE),
    "sentences": ". ".join(LINES) + ".",
    "words": "Ten happy elves kept every yellow ink safe until nine, doing each room, "
    "though he even sent them one new egg",
    "capitals": in_capitals(),
    "third letters": "".join(a + b + c for a, b, c in zip(cycle("qwzrbkp"), cycle("moxjv"), MESSAGE)),
    "case": marked("[a-z]", BACON, str.upper),
    "bold": marked("[a-zA-Z]", BACON, lambda letter: chr(0x1D41A + ord(letter.lower()) - 97)),
    "double spaces": marked(" ", BINARY, lambda _: "  "),
    "tabs after lines": "".join(
        f"{line}{bits.translate(str.maketrans('01', ' ' + chr(9)))}\n"
        for line, bits in zip(LINES, re.findall(".{8}", BINARY), strict=True)
    ),
    "zero width": invisible(BINARY),
    "zero width, swapped": invisible(BACON, "\u2060\u200d"),
    "zero width, after a digit of base36": "Begins at" + BACON.translate(str.maketrans("01", "\u200d\u200b")) + " noon",
    "zero width, parted": invisible("\u200d".join(f"{ord(letter):b}" for letter in MESSAGE)),
    "zero width, spread": "".join(c + chr(0x200B + int(bit)) for c, bit in zip(PROSE, BINARY, strict=False)),
    "two kinds of word": " ".join(
        next(word for word in words if (word[0] > "m") == (bit == "1"))
        for words in [cycle(LONG.lower().split())]
        for bit in BACON
    ),
    "under base64": base64.b64encode("\n".join(LINES).encode()).decode(),
    "shifted first": marked("[a-z]", "".join(f"{ord(letter):08b}" for letter in shift(MESSAGE, 13)), str.upper),
}


@pytest.mark.parametrize("name", COVERS)
def test_it_is_found_with_no_options_and_the_steps_replay(name):
    result = unshift.crack(text := COVERS[name])
    assert (result.best.plaintext.lower(), result.confident) == (MESSAGE, True)
    for step in result.to_dict()["candidates"][0]["steps"]:
        text = from_options(**step).decrypt(text)
    assert text == result.best.plaintext


@pytest.mark.parametrize(
    ("way", "cover", "message"),
    [
        (Acrostic(), "ab\ncd\nef\n\n gh\n'ij\nkl", "ACE GIK"),
        (Acrostic(dialect="titled"), "\nTitle\n\nab\ncd", "AC"),
        (Acrostic(-1), "ab.\ncd!\n12\n", "BD"),
        (Acrostic(2, dialect="words"), "Apparently neutral's protest is a thoroughly", "PERSH"),
        (Acrostic(dialect="sentences"), 'One 1.5 x. "Two?" Three\nlines', "OTT"),
        (Acrostic(dialect="paragraphs"), "One\ntwo\n\nThree", "OT"),
        (Capitals(), "So I saW Émile. Then", "SIWÉT"),
        (Capitals(dialect="stray"), "So I saW Émile. Then", "WÉ"),
        (Capitals(dialect="inside"), "So I saW Émile. Then", "W"),
        (NthLetter(2), "a-b c, def", "BDF"),
        (NthLetter(3, 1, dialect="characters"), "f..{..x..}\n", "f{x}"),
        (Bits(), "aB, cD", "0101"),
        (Bits(3), "aB, cD", "010"),
        (Bits(dialect="letters"), "am nz", "0011"),
        (Bits(dialect="initials", marks="AEIOU"), "An owl's beak", "110"),
        (Bits(dialect="word-case"), "An owl", "10"),
        (Bits(dialect="word-length"), "An owl", "10"),
        (Bits(dialect="gaps"), " a b  c\td \ne", "011"),
        (Bits(dialect="line-ends"), "a b \t\r\n\t\nc ", "0110"),
        (Bits(dialect="invisible"), "\ufeffa\u200c\u200bb\u200c", "101"),
        (Bits(dialect="invisible"), "a" + "\u200c\u200d\u202c\ufeff" * 3, "00011011" * 3),
    ],
)
def test_each_way_reads_what_it_says(way, cover, message):
    assert way.decrypt(cover) == message
    assert from_options(**way.options()) == way


@pytest.mark.parametrize(
    "text",
    [
        *SENTENCES.values(),
        PROSE,
        "\n".join(SENTENCES.values()),
        "Please note that THE DOOR MUST STAY LOCKED AT NIGHT, and that the key is with the porter.",
        "M e e t m e a t t h e o l d b r i d g e",
        "\n".join(f"{letter} is for something else" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"),
        "And so it was\n" * 30,
        "We went as a family " + "👨\u200d👩\u200d👧\u200d👦" * 9,
    ],
    ids=lambda text: ascii(text[:20]),
)
def test_ordinary_text_hides_nothing(text):
    assert [step for step in unshift.crack(text).best.steps if CATALOG[step.name].family == HIDDEN] == []


def test_a_transposition_is_read_whole():
    plain = re.sub("[^a-z]", "", LONG.lower())[:120]
    assert unshift.crack("".join(plain[start::30] for start in range(30))).best.plaintext == plain


def test_naming_the_way_finds_a_message_too_short_to_prove_itself():
    cover = "Have everyone leave promptly"
    assert unshift.crack(cover).best.steps == ()
    assert unshift.crack(cover, "acrostic").best.plaintext == "HELP"


@pytest.mark.parametrize(
    ("attempt", "reason"),
    [
        (lambda: Acrostic().encrypt("hello"), "can only be read"),
        (lambda: Capitals().decrypt("hello"), "finds nothing"),
        (lambda: Acrostic(0), "no key for acrostic"),
        (lambda: NthLetter(-2), "no key for nth-letter"),
        (lambda: from_options("nth-letter", "1,2,3"), "more than a step and a start"),
        (lambda: Bits(marks="ab"), "only with --dialect letters"),
        (lambda: Bits(dialect="letters", marks="01"), "letters that count as 1"),
    ],
)
def test_what_cannot_be_done_is_refused(attempt, reason):
    with pytest.raises(UnshiftError, match=reason):
        attempt()


def test_the_picture_marks_the_carriers():
    assert Capitals().picture("aB cD", "BD").parts[0]["places"] == [1, 4]


def test_a_plain_ending_is_no_run_of_as():
    cover = re.match("(?:[^a-zA-Z]*[a-zA-Z]){140}", COVERS["case"])[0]
    assert unshift.crack(cover).best.plaintext.lower() == MESSAGE
