"""What holds for every row of the catalog. A new cipher is covered here without a line being added."""

import pickle
import re

import pytest
from samples import LONG, SHORT

import unshift
from unshift.catalog import CATALOG, HIDDEN, from_options

# Long enough for the hardest of them.
PLAIN = (
    f"{LONG} {SHORT} We shall wait for you behind the chapel, where the path turns down towards the river, "
    "and if the weather holds we can reach the harbour before the others have noticed that we are gone."
)
SPELL_SOME_WORDS = {
    "elements": "no one can pass this barn in such panic so be cautious",
    "t9": "we will meet at the station tomorrow morning",
}
every_row = pytest.mark.parametrize("row", CATALOG.values(), ids=CATALOG)
WRITTEN = [row for row in CATALOG.values() if row.family != HIDDEN]  # test_hidden.py has the others.
every_written_row = pytest.mark.parametrize("row", WRITTEN, ids=lambda row: row.name)


def example(row, **options):
    return from_options(row.name, row.example_key, **options)


def letters(text):
    """What every cipher keeps. Some have one cell for I and J, and add an X."""
    return re.sub("[^a-wyz]", "", text.lower().replace("j", "i"))


def message_for(row):
    """The example key of `symbols` spells only a few letters, ROT5 needs digits, and some codes have none."""
    if row.name in SPELL_SOME_WORDS:
        return SPELL_SOME_WORDS[row.name]
    return "meet me at noon" if row.has_homophones else PLAIN + " 10" * (row.name == "rot5")


@every_row
def test_it_is_public_under_its_name(row):
    assert getattr(unshift, row.class_name) is row.kind
    assert (row.kind.name, row.class_name in unshift.__all__) == (row.name, True)


@every_written_row
def test_it_works_both_ways_on_text_bytes_and_streams(row):
    cipher, plain = example(row), message_for(row)
    secret = cipher.encrypt(plain.encode())
    assert secret != plain.encode()
    assert letters(cipher.decrypt(secret).decode()) == letters(plain)
    assert cipher.decrypt(cipher.encrypt(plain)) == cipher.decrypt(secret).decode()
    chunks = [secret[start : start + 7] for start in range(0, len(secret), 7)]
    assert b"".join(cipher.stream(chunks, decrypt=True)) == cipher.decrypt(secret)


@every_written_row
def test_a_scope_leaves_the_rest_alone(row):
    inside = "no one can pass" if row.name == "elements" else "meet me at noon"
    secret = example(row, scope="6:21").encrypt(f"Note: {inside}. Bye")
    assert secret == f"Note: {example(row).encrypt(inside)}. Bye"


@every_row
def test_it_is_a_value_that_its_options_rebuild(row):
    for cipher in (example(row), example(row, scope="braces")):
        copies = [from_options(**cipher.options()), pickle.loads(pickle.dumps(cipher))]
        assert copies == [cipher, cipher]
        assert {hash(copy) for copy in copies} == {hash(cipher)}


@every_row
@pytest.mark.parametrize("key", ["", None])
def test_a_missing_or_needless_key_is_refused(row, key):
    if key is None and not row.kind.key_hint:
        assert from_options(row.name, key).name == row.name
    else:
        with pytest.raises(unshift.InvalidKey):
            from_options(row.name, key)


@every_row
@pytest.mark.parametrize("key", ["-", "0", "1,1,1", "é", "9" * 5000, "a=", "\0"], ids=range(7))
def test_an_odd_key_works_or_is_refused_in_one_line(row, key):
    try:
        cipher = from_options(row.name, key)
        back = cipher.decrypt(cipher.encrypt(b"meet me"))
    except unshift.UnshiftError as error:
        assert len(str(error).splitlines()) == 1 and len(str(error)) < 400
    else:
        assert letters(back.decode()) == "meetme"


@pytest.mark.parametrize("row", [row for row in WRITTEN if not row.has_homophones], ids=lambda row: row.name)
@pytest.mark.parametrize("is_named", [True, False], ids=["named", "no options"])
def test_crack_finds_it_and_the_steps_replay(row, is_named):
    plain = SPELL_SOME_WORDS.get(row.name, PLAIN)
    secret = example(row).encrypt(plain.encode())
    is_named = is_named or not row.share or row.name == "merged"  # Unasked, it only follows another code.
    result = unshift.crack(secret, row.name if is_named else "auto")
    assert (letters(result.best.plaintext), result.confident) == (letters(plain), True)
    for candidate in result.to_dict()["candidates"]:
        text = secret
        for step in candidate["steps"]:
            text = from_options(**step).decrypt(text)
        assert text.decode("utf-8", "surrogateescape") == candidate["plaintext"]
