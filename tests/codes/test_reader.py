"""The reader that all codes share: other ways of writing a token, and slips."""

import base64
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import LONG

from unshift import (
    A1Z26,
    Bacon,
    Base32,
    Base64,
    Binary,
    Charset,
    Decimal,
    Hex,
    Morse,
    Nato,
    Polybius,
    UnshiftError,
    crack,
)

PLAIN = "bring the lantern to the old mill"
BITS = [f"{byte:08b}" for byte in PLAIN.encode()]
MORSE = "-... .-. .. -. --. / - .... . / .-.. .- -. - . .-. -. / - --- / - .... . / --- .-.. -.. / -- .. .-.. .-.."
PLACES = [[ord(letter) - 96 for letter in word] for word in PLAIN.split()]
NUMBERS = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
    "eighteen nineteen twenty"
)


def spoken(dot, dash, joint, gap):
    return gap.join(joint.join({".": dot, "-": dash, "/": "/"}[mark] for mark in sign) for sign in MORSE.split())


def places(write):
    return " / ".join(" ".join(map(write, word)) for word in PLACES)


@pytest.mark.parametrize(
    ("code", "written", "plain"),
    [
        (Morse(marks="dit/di,dah"), "di-di-di-dit di-dit / dah", "HI T"),
        (Morse(marks="beep,boop"), "Beep beep beep beep, beep beep", "HI"),
        (Morse(marks=".,-"), ". . . .   . .       -   - - -", "HI TO"),
        (Morse(dialect="russian"), "-.. --- -- / ---- .- .-. / ..---", "ДОМ ШАР 2"),
        (Morse(dialect="greek"), "-.-. . .- / ---- .-- .-. .-", "ΘΕΑ ΧΩΡΑ"),
        (Morse(), "-.-.- / ...---... / -... .- ---- / ...-.-", "<KA> SOS BACH <SK>"),
        (Morse(), "..-. ----.-- .- -----.-", "F{A}"),
        (Nato(), "Hotel India (space) Tango Comma Tree Full stop", "HI T,3."),
        (A1Z26(), "VIII IX / xx xv xiii", "HI TOM"),
        (A1Z26(), "eight nine / twenty-five fifteen twenty-one", "HI YOU"),
        (A1Z26(), "twenty-eight-five five-fourteen-four", "THE END"),
        (A1Z26(), "８ ９ / ٢٠ १५ 1\ufe0f\u20e33\ufe0f\u20e3", "HI TOM"),
        (Polybius(), "II III II IV", "HI"),
        (Bacon(marks="cat,dog"), "cat cat dog dog dog, cat dog cat cat cat", "HI"),
        (Decimal(), "chr(72)+chr(101)+chr(108)+chr(108)+chr(111)", "Hello"),
        (Decimal(dialect="mixed"), "0x48 0o151 0b100001 33", "Hi!!"),
        (Decimal(dialect="mixed"), "01101000 145 108 6c 111", "hello"),
        (Hex(), "&H48,&h69", "Hi"),
        (Hex(), "48h 69H", "Hi"),
        (Hex(), "x48 x69", "Hi"),
        (Base64(), "SG\u200bkh", "Hi!"),
    ],
)
def test_other_ways_of_writing_a_token(code, written, plain):
    assert code.decrypt(written) == plain


@pytest.mark.parametrize("code", [Morse(marks="dit,dah"), Binary(marks="no,yes"), Morse(dialect="russian")], ids=repr)
def test_they_work_both_ways(code):
    plain = "ЩИ ДА КАША" if code.dialect == "russian" else "HI TOM"
    assert code.decrypt(code.encrypt(plain)) == plain
    assert Morse(marks="dit,dah").encrypt("an") == "dit-dah dah-dit"


@pytest.mark.parametrize(
    "written",
    [
        spoken("dit", "dah", "-", " "),
        spoken("DOT", "DASH", " ", ", "),
        spoken("tick", "tock", "", " ").replace("k", "k "),
        spoken(".", "-", " ", "   "),
        places(NUMBERS.split().__getitem__),
        places(
            lambda place: "X" * (place // 10) + ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"][place % 10]
        ),
        " ".join("".join(BITS)).replace("0", "zero").replace("1", "one"),
        " ".join("".join(BITS)).replace("0", "ping").replace("1", "pong"),
        "+".join(f"CHAR({byte})" for byte in PLAIN.encode()),
        " ".join(["{:08b}", "{:o}", "{}", "{:x}"][at % 4].format(byte) for at, byte in enumerate(PLAIN.encode())),
    ],
    ids=range(10),
)
def test_crack_finds_them(written):
    result = crack(written, top=1)
    assert (result.best.plaintext.lower(), result.confident) == (PLAIN, True)


def test_crack_finds_russian_morse():
    plain = "ВСТРЕТИМСЯ У СТАРОГО МОСТА ВЕЧЕРОМ"
    assert crack(Morse(dialect="russian").encrypt(plain)).best.plaintext == plain


@pytest.mark.parametrize(
    ("code", "token", "slip"),
    [
        (Morse(), ".-.", ".-.-.--.-"),
        (Morse(), ".-.", ".x."),
        (A1Z26(), "18", "81"),
        (Nato(), "Romeo", "Romoe"),
        (Decimal(), "114", "1l4"),
        (Binary(), "01110010", "011100010"),
        (Bacon(), "BAAAB", "BBBBB"),
    ],
)
def test_a_slip_costs_its_token_and_is_named(cli, code, token, slip):
    written = code.encrypt(PLAIN).replace(token, slip, 1)
    assert code.decrypt(written).upper() == ("b" + slip + PLAIN[2:]).upper()
    found = crack(written, top=1)
    assert found.best.plaintext.lower().endswith(PLAIN[2:]) and f'"{slip}" (token 2)' in found.note
    assert "token 2" in cli("decrypt", "-c", code.name, input=written).message


@pytest.mark.parametrize(
    ("code", "encode"), [(Base64(), base64.b64encode), (Base32(), base64.b32encode), (Hex(), base64.b16encode)]
)
@given(at=st.integers(20, 130), slip=st.sampled_from(["added", "replaced", "lost", "doubled"]))
def test_a_slip_in_a_stream_costs_a_few_bytes(code, encode, at, slip):
    plain = LONG[:121].encode()
    digits, stray = encode(plain), b"g" if code.name == "hex" else b"!"
    here = {"added": stray + digits[at : at + 1], "replaced": stray, "lost": b"", "doubled": digits[at : at + 1] * 2}
    written = digits[:at] + here[slip] + digits[at + 1 :]
    found, place = code.decrypt(written), at * code.bits // 8
    assert found.startswith(plain[: place - 5]) and found.endswith(plain[place + 12 :])
    assert slip != "added" or found == plain
    assert "slip at digit" in code.remarks(written, decrypt=True)[0]


def test_the_summary_says_where_50_kb_of_base64_has_a_stray(cli):
    plain = (LONG + "\n") * 250
    digits = base64.b64encode(plain.encode()).decode()
    done = cli("crack", input=digits[:30_001] + "*" + digits[30_001:])
    assert (done.stdout.decode(), "digit 30,002" in done.message) == (plain, True)


@pytest.mark.parametrize(
    "written", ["Note: " + MORSE, MORSE.replace("/", "and so"), MORSE.replace(".-..", ".-.-.-.-.")]
)
def test_another_part_or_many_slips_are_refused(written):
    with pytest.raises(UnshiftError, match="stands for nothing"):
        Morse().decrypt(written)


@pytest.mark.parametrize(
    ("plain", "encoding"),
    [(PLAIN, "utf-16-le"), (PLAIN, "utf-16-be"), (PLAIN, "utf-16"), ("Ключ лежит под большим камнем", "cp1251")],
)
def test_another_encoding_under_a_code_is_a_step(cli, plain, encoding):
    written = base64.b64encode(plain.encode(encoding))
    best = json.loads(cli("crack", "--json", input=written).stdout)["candidates"][0]
    assert (best["plaintext"], [step["cipher"] for step in best["steps"]]) == (plain, ["base64", "charset"])
    assert Charset(best["steps"][1]["key"]).decrypt(plain.encode(encoding)) == plain.encode()
