import json
import os
import pickle
import pty
import re
import select
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import LONG, SENTENCES, SHORT, shift

from unshift import Candidate, Playfair, crack

MILL = "BRING THE LANTERN TO THE OLD MILL"
GROUPS = "BRING THELA NTERN TOTHE OLDMI LL"


def spaced(text, language="en", steps=()):
    return Candidate(text, language, 1.0, steps).spaced


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("BRINGTHELANTERNTOTHEOLDMILL", MILL),
        (GROUPS + "\n", MILL + "\n"),
        ("br in gt he la nt er nt ot he ol dm il l", MILL.lower()),
        ("B R I N G T H E L A N T E R N T O T H E O L D M I L L", MILL),
        ("BR INGTH ELANTE RNT OTH EOLDMI LL", MILL),
        ("HELLO WORLD", None),
        ("HELLOWORLD", "HELLO WORLD"),
        ("WEASKEDWCBFORHELP", "WE ASKED WCB FOR HELP"),
        ("ATTAC KNOW", "ATTACK NOW"),
        ("IDONTTHINKTHATWELLEVERKNOW", "I DONT THINK THAT WELL EVER KNOW"),
        ("itmaybetruethatshedoesn'tcare", "it may be true that she doesn't care"),
        ("COMEATONCE,ANDBRINGTHEKEY.ILLWAIT!", "COME AT ONCE, AND BRING THE KEY. ILL WAIT!"),
        ("MEETM EAT10 30BYT HE2ND BRIDG E", "MEET ME AT 1030 BY THE 2ND BRIDGE"),
        ("BRING THELA\r\nNTERN TOTHE\r\nOLDMI LL\r\n", "BRING THE LANTERN\r\nTO THE\r\nOLD MILL\r\n"),
        ("BRINGTHELA\nNTERNTOTHE\nOLDMILL", "BRING THE LANTERN\nTO THE\nOLD MILL"),
        (f"Briefing 4:  The Nottawasaga file\n\n{GROUPS}\n", f"Briefing 4:  The Nottawasaga file\n\n{MILL}\n"),
        (f"Clue from Interwest: {GROUPS}", f"Clue from Interwest: {MILL}"),
        (f"{GROUPS}\n\n{GROUPS}", f"{MILL}\n\n{MILL}"),
        (f"{GROUPS} [bringyourownpen]", f"{MILL} [bringyourownpen]"),
        ("welldoneyouranswerisflag{underthemat}", "well done your answer is flag{underthemat}"),
    ],
)
def test_breaks_are_restored_and_the_rest_stays(text, expected):
    assert spaced(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        SHORT,
        LONG.upper(),
        "",
        "12345 67890",
        "lantern",
        "that they were here",
        "Come in to it",
        "picoCTF{crossingtherubicon}",
        "SKY-ABCD-1234",
        "https://example.org/bringthelanterntotheoldmill",
        "Yours sincerely,\nKowalczyk\nNottawasaga",
        "d41d8cd98f00b204e9800998ecf8427e",
    ],
)
def test_a_text_that_lacks_no_breaks_has_no_spaced_form(text):
    assert spaced(text) is None


@pytest.mark.parametrize("code", SENTENCES)
def test_every_language_is_split(code):
    words = re.findall(r"\w+", SENTENCES[code].replace("don't", "dont").lower().replace("i̇", "i"))
    found = spaced("".join(words), code).split()
    assert sum(word in found for word in words) >= len(words) - 2
    assert spaced(SENTENCES[code], code) is None


def test_playfairs_fillers_go_and_a_real_x_stays():
    cipher = Playfair("monarchy")
    assert spaced("WESEXETHEBALXLOONANDEXECUTEALXLTHREXEORDERSX", steps=(cipher,)) == (
        "WE SEE THE BALLOON AND EXECUTE ALL THREE ORDERS"
    )
    assert spaced("LOOKU NDERT HEFLO XORFO RTHEB OX\n", steps=(cipher,)) == "LOOK UNDER THE FLOOR FOR THE BOX\n"


@given(st.lists(st.sampled_from([*"ae'’ \n\r\t.:1{}[]Zя\u0301\udc80\0", "THELA", "NTERN ", "oldmill", "x" * 30])))
def test_only_white_space_and_fillers_ever_change(pieces):
    text = "".join(pieces)
    assert "".join((spaced(text) or text).split()) == "".join(text.split())
    without_fillers = spaced(text, steps=(Playfair("key"),)) or text
    assert re.sub(r"[\sx]", "", without_fillers) == re.sub(r"[\sx]", "", text)


def test_a_long_text_is_split_throughout():
    assert spaced("THEOLDMILLISBURNING" * 3000).split() == ["THE", "OLD", "MILL", "IS", "BURNING"] * 3000


def test_asking_for_the_breaks_leaves_a_result_as_it_was():
    result = crack(shift(GROUPS, 7), top=1)
    before = pickle.dumps(result)
    assert (result.best.plaintext, result.best.spaced) == (GROUPS, MILL)
    assert pickle.dumps(result) == before and pickle.loads(before) == result
    assert result.to_dict()["candidates"][0]["spaced"] == MILL
    assert "spaced" not in crack(shift(SHORT, 7)).to_dict()["candidates"][0]


def test_the_command_gives_breaks_only_when_asked(cli):
    ciphertext = shift(GROUPS, 7)
    plain = cli("crack", "-t", ciphertext)
    assert plain.stdout.decode() == GROUPS + "\n" and MILL not in plain.message
    assert cli("crack", "--spaces", "-t", ciphertext).stdout.decode() == MILL + "\n"
    assert MILL in cli("crack", "--spaces", "--top", 1, "-t", ciphertext).stdout.decode()
    lines = cli("crack", "--spaces", "--lines", input=f"{ciphertext}\r\n{shift(SHORT, 3)}\n")
    assert lines.stdout.decode() == f"{MILL}\r\n{SHORT}\n"
    best = json.loads(cli("crack", "--spaces", "--json", "-t", ciphertext).stdout)["candidates"][0]
    assert (best["plaintext"], best["spaced"]) == (GROUPS, MILL)


def test_too_long_a_text_is_refused_with_the_cure(cli):
    done = cli("crack", "--spaces", input=shift(LONG + "\n", 3) * 7000)
    assert (done.returncode, done.stdout) == (2, b"") and "1 MiB: leave it out" in done.message


def test_a_terminal_is_shown_the_breaks_unasked(command):
    ours, theirs = pty.openpty()
    done = subprocess.run([*command, "crack", "-t", shift(GROUPS, 7)], stdout=subprocess.PIPE, stderr=theirs)
    screen = b""
    while MILL.encode() not in screen and select.select([ours], [], [], 1)[0]:
        screen += os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert done.stdout.decode() == GROUPS + "\n" and MILL.encode() in screen
