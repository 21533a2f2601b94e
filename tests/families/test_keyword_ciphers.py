"""The ciphers whose keys are words, against their textbooks and other implementations."""

from random import Random
from string import ascii_lowercase

import pycipher
import pytest

import unshift
from unshift.catalog import from_options

SQUARE = ascii_lowercase.replace("j", "")

# From the American Cryptogram Association's guide, Delastelle's treatise and Wikipedia.
WORKED_EXAMPLES = [
    ("porta", "porta", "encipherment is reciprocal", "YGXRC OYJVR GMQJE YWQGE HWVU"),
    ("quagmire", "flower,,springfever", "in the quag two a straight", "JICIC OSLYK ILFVC HEBDX C"),
    ("quagmire", "highway,automobile,automobile", "the same keyed alphabet", "KRSLW MITJD VIABM RGQMT"),
    ("quagmire", "extra,sensory,perception", "this one employs three keywords", "VBMRF CYISP MPBRR HEICX RREIG DX"),
    ("bifid", "bgwkzqpndsioaxefclumthyvr", "flee at once", "UAEOL WRINS"),
    ("trifid", "felix marie delastelle,5", "aide toi le ciel t aidera", "FMJFV OISSU FTFPU FEQQC"),
    ("foursquare", "zgptfoihmuwdrcnykeqaxvsbl,mfnbdcrhsaxyogvituewlqzkp", "attack at dawn", "TIYBF HTIZB SY"),
    ("nihilist", "russian,zebras", "dynamite winter", "37 106 62 36 67 47 86 26 104 53 62 77 27 55"),
    ("adfgx", "cargo,btalpdhozkqfvsngicuxmrewy", "attack at once", "FAXDF ADDDG DGFFF AFAX AFAFX"),
    ("adfgvx", "privacy,na1c3h8tb2ome5wrpd4f6g7i9j0klqsuvxyz", "attack at 1200am", "DGDDDAGDDGAFADDFDADVDVFAADVX"),
    ("checkerboard", "etaonrisbcdfghjklmpq/uvwxyz.,2,6", "attack at dawn", "3113212731223655"),
    ("fractionated-morse", "roundtable", "come at once", "CBIIL TMHVV FL"),
    ("morbit", "wisecrack", "once upon a time", "27435 88151 28274 65679 378"),
    ("myszkowski", "tomato", "wearediscoveredfleeatonce", "ROFOA CDTED SEEEA CWEIV RLENE"),
]


def run_on(text):
    return "".join(text.split()).upper()


@pytest.mark.parametrize(("name", "key", "plain", "secret"), WORKED_EXAMPLES)
def test_a_worked_example_both_ways(name, key, plain, secret):
    cipher = from_options(name, key)
    assert run_on(cipher.encrypt(plain)) == run_on(secret)
    assert run_on(cipher.decrypt(secret if name == "nihilist" else run_on(secret))) == run_on(plain)


def test_the_guides_amsco_starts_with_two_letters():
    plain = run_on("incomplete columnar with alternating single letters and digraphs")
    secret = "CECRT EGLEN PHPLU TNANT EIOMO WIRSI TDDSI NTNAL INESA ALEMH ATGLR GR"
    assert unshift.Amsco("dacbe", dialect="two").encrypt(plain) == run_on(secret)


def test_the_guides_pollux_decrypts():
    assert unshift.Pollux(".x-..x.--x").decrypt("08639 34257 02417 68596 30414 56234 90874 5360") == "LUCK HELPS"


@pytest.mark.parametrize(
    ("key", "secret"),
    [
        ("4,spiral", "ABCDHLKJIEFG"),
        ("4,snake", "AEIJFBCGKLHD"),
        ("4,spiral,top-right", "DHLKJIEABCGF"),
        ("4,anticlockwise", "AEIJKLHDCBFG"),
        ("4,row-snake,bottom-left", "IJKLHGFEABCD"),
        ("5,spiral", "ABCDEJLKFGHI"),
    ],
)
def test_a_route_through_twelve_letters(key, secret):
    assert from_options("route", key).encrypt("ABCDEFGHIJKL") == secret


def test_a_skip_goes_round_and_refuses_a_shared_factor():
    assert unshift.Skip(3).encrypt("ABCDEFG") == "ADGCFBE"
    with pytest.raises(unshift.UnshiftError, match="shares a factor"):
        unshift.Skip(3).encrypt("ABCDEF")


@pytest.mark.parametrize("seed", range(10))
def test_other_implementations_agree(seed):
    chance = Random(seed)
    plain = "".join(chance.choices(SQUARE, k=2 * chance.randint(10, 40)))
    upper = "".join(chance.sample(SQUARE, 25))
    word, period = "".join(chance.sample(SQUARE, chance.randint(3, 8))), chance.randint(2, 9)
    pairs = [
        (unshift.Porta(word), pycipher.Porta(word)),
        (unshift.Bifid(upper, period), pycipher.Bifid(upper, period)),
        (unshift.Adfgx(word, upper), pycipher.ADFGX(upper, word)),
    ]
    for ours, theirs in pairs:
        assert ours.encrypt(plain).upper() == theirs.encipher(plain)


def test_wikipedias_two_square():
    renamed = str.maketrans(ascii_lowercase.replace("q", ""), SQUARE)  # Its squares lack Q, and ours J.
    upper, lower, plain, secret = "example keyword helpmeobiwankenobi hedlxwsdjyanhotkdg".translate(renamed).split()
    assert unshift.TwoSquare(upper, lower).encrypt(plain) == secret


def test_letters_keep_their_case_and_layout():
    assert unshift.Porta("porta").encrypt("En-cipher, 12 ment!") == "Yg-xrcoyj, 12 vrgm!"


@pytest.mark.parametrize(
    ("name", "key", "text", "reason"),
    [
        ("foursquare", "maple,garden", "abc", "odd number"),
        ("adfgx", "maple,garden", "ADFGXB", '"B"'),
        ("checkerboard", "garden,2,6", "0132", "middle of a letter"),
        ("nihilist", "maple,garden", "99 99", "is no cell"),
    ],
)
def test_a_text_that_the_cipher_cannot_have_made_is_refused(name, key, text, reason):
    with pytest.raises(unshift.UnshiftError, match=reason):
        from_options(name, key).decrypt(text)
