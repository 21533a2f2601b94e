"""Setting a puzzle: `--random-key` and `--groups`."""

import re
from random import Random

import pytest
from samples import A_TO_Z, LONG, RUSSIAN, SENTENCES, shift

from unshift import Alphabet, Caesar, Substitution, UnshiftError
from unshift.catalog import CATALOG, HIDDEN, from_options
from unshift.ciphers.groups import Groups

KEYED = [name for name, row in CATALOG.items() if row.kind.key_hint and not row.is_wrapper]


def grouped(cipher, text, size=5):
    return b"".join(Groups(cipher, size).encrypt([text.encode()])).decode()


@pytest.mark.parametrize("name", KEYED)
def test_random_keys_vary_change_the_text_and_can_be_undone(name):
    text = "thegardenerkeptanotebokinwhichshewrote"  # Playfair and Hill add nothing to it.
    keys = {CATALOG[name].kind.random_key(Random(seed), Alphabet()) for seed in range(30)}
    assert len(keys) > 5
    for key in keys:
        cipher = from_options(name, key)
        assert cipher.decrypt(cipher.encrypt(text)).lower() == text != cipher.encrypt(text)


@pytest.mark.parametrize("alphabet", ["ab", "abc", "ru", "ascii"])
@pytest.mark.parametrize("name", ["caesar", "affine", "substitution", "vigenere", "beaufort", "autokey"])
def test_a_random_key_suits_the_alphabet(name, alphabet):
    letters = Alphabet(alphabet).letters
    for seed in range(20):
        key = CATALOG[name].kind.random_key(Random(seed), Alphabet(alphabet))
        assert from_options(name, key, alphabet=alphabet).encrypt(letters * 2) != letters * 2


def test_a_random_substitution_leaves_no_letter_standing_for_itself():
    for seed in range(200):
        key = Substitution.random_key(Random(seed), Alphabet())
        assert sorted(key) == list(A_TO_Z)
        assert all(secret != plain for secret, plain in zip(key, A_TO_Z, strict=True))


def test_the_command_names_the_key_that_it_used(cli):
    done = cli("encrypt", "--random-key", "-a", "ru", input=SENTENCES["ru"])
    key = int(re.fullmatch(r"key: (\d+)\n", done.message)[1])
    assert done.stdout.decode() == shift(SENTENCES["ru"], key, RUSSIAN) != SENTENCES["ru"]


@pytest.mark.parametrize(
    ("options", "text", "expected"),
    [
        ({"cipher": "caesar", "key": "1"}, "Meet me at 9,\r\nTom!\n", "NFFUN FBU9U PN"),
        ({"cipher": "caesar", "key": "1"}, "a b c d e", "BCDEF"),
        ({"cipher": "caesar", "key": "1"}, "?!", ""),
        ({"cipher": "caesar", "key": "1", "alphabet": "tr"}, "hı i", "IİJ"),
        ({"cipher": "caesar", "key": "1", "alphabet": "de"}, "u\u0308ß", "ẞA"),
        ({"cipher": "vigenere", "key": "lemon"}, "Attack at dawn", "LXFOP VEFRN HR"),
        ({"cipher": "railfence", "key": "3"}, "We are discovered. Flee at once!", "WECRL TEERD SOEEF EAOCA IVDEN"),
        ({"cipher": "playfair", "key": "playfair example"}, "Hide the gold", "BMODZ BXDNA GE"),
        ({"cipher": "hex"}, "No, no", "4E4F4 E4F"),
    ],
)
def test_groups(options, text, expected):
    assert grouped(from_options(**options), text) == expected


def test_groups_run_on_from_chunk_to_chunk():
    data = (LONG + " é").encode()
    pieces = [data[at : at + 1] for at in range(len(data))]
    assert b"".join(Groups(Caesar(3), 4).encrypt(pieces)).decode() == grouped(Caesar(3), LONG + " é", 4)


@pytest.mark.parametrize("name", [name for name, row in CATALOG.items() if row.family != HIDDEN])
def test_groups_decrypt_or_are_refused(name):
    kind = CATALOG[name].kind
    key = kind.random_key(Random(1), Alphabet()) if name in KEYED else CATALOG[name].example_key
    plain, bare = ("Bacon snack!", "BACONSNACK") if name == "elements" else ("Hold the bridge!", "HOLDTHEBRIDGE")
    try:
        secret = grouped(from_options(name, key), plain)
    except UnshiftError as error:
        assert error.option == "groups"
    else:
        assert re.fullmatch(r"([A-Z0-9]{5} )*[A-Z0-9]{1,5}", secret)
        reader = from_options(name, key, moves="letters" if "moves" in kind.settings else None)
        assert "".join(reader.decrypt(secret).upper().split()).removesuffix("X") == bare


def test_the_command_ends_the_groups_with_one_line_end_and_says_how_to_decrypt(cli):
    for given in (["-t", "Hold on"], []):
        done = cli("encrypt", "-c", "railfence", "-k", 2, "--groups", 4, *given, input="Hold on\n")
        assert (done.stdout, "--moves letters" in done.message) == (b"HLOO DN\n", True)


def test_groups_that_hide_nothing_get_a_warning(cli):
    assert "--alphabet ru" in cli("encrypt", "-k", 1, "--groups", 5, input=SENTENCES["ru"]).message


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-k", 3, "--random-key"], "not both"),
        (["-c", "rot13", "--random-key"], "no key"),
        (["--random-key", "missing.txt"], "cannot read"),
        (["-k", 3, "--groups", 0], "from 1"),
        (["-k", 3, "--groups", 5, "--scope", "braces"], "--scope"),
        (["-c", "vigenere", "-k", "oak", "--groups", 5, "--advance", "all"], "--advance"),
        (["-c", "rot47", "--groups", 5], "leave out --groups"),
        (["-c", "base64", "--groups", 5], "leave out --groups"),
    ],
)
def test_what_cannot_work_gets_one_line(cli, arguments, cause):
    done = cli("encrypt", *arguments, input="some words\n")
    assert (done.returncode, done.stdout, done.message.count("\n")) == (2, b"", 1)
    assert cause in done.message


def test_each_line_gets_a_key_of_its_own_named_in_order(cli):
    done = cli("encrypt", "--lines", "--random-key", input="Hold on\r\n\r\n" * 30)
    keys = [int(line.removeprefix("key: ")) for line in done.message.splitlines()]
    assert (len(keys), sorted(keys[:25])) == (30, list(range(1, 26)))
    assert done.stdout.decode() == "".join(f"{shift('Hold on', key)}\r\n\r\n" for key in keys)


@pytest.mark.parametrize(
    ("arguments", "secret"),
    [(["-c", "vigenere", "-k", "bcd"], "bddb\nbddb"), (["-c", "railfence", "-k", 2], "aaba\naaba")],
)
def test_a_key_starts_again_on_each_line(cli, arguments, secret):
    assert cli("encrypt", "--lines", *arguments, input="abaa\nabaa").stdout.decode() == secret
    assert cli("decrypt", "--lines", *arguments, input=secret).stdout == b"abaa\nabaa"


def test_each_line_is_grouped_by_itself(cli):
    assert cli("encrypt", "--lines", "-k", 1, "--groups", 3, input="ab cd\nef, gh\n").stdout == b"BCD E\nFGH I\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["-c", "xor", "-k", "0x68"], "line 2: its ciphertext has a line break"), (["-c", "morse"], "is kept as it was")],
)
def test_a_line_that_could_not_come_back_leaves_the_file_alone(cli, tmp_path, arguments, cause):
    (tmp_path / "class.txt").write_text("xyz\nabc\n")
    done = cli("encrypt", "--lines", *arguments, "class.txt", "-o", "class.txt")
    assert (done.returncode, cause in done.message) == (2, True)
    assert (tmp_path / "class.txt").read_text() == "xyz\nabc\n"


def test_a_handout_can_leave_the_answer_off(cli):
    secret = shift("The ferry leaves at six, so meet me at the harbour", 3)
    answered, unanswered = (cli("analyze", "--svg", "-", *more, input=secret).stdout for more in ([], ["--no-answer"]))
    for clue in (b"The ferry", b"key 3", b"Caesar"):
        assert (clue in answered, clue in unanswered) == (True, False)
    assert secret.encode() in unanswered
