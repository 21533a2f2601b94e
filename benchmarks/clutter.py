"""How often a message is found among what people paste with it. The forms are combined at random."""

import re
from collections.abc import Callable, Iterator
from difflib import SequenceMatcher
from random import Random
from typing import NamedTuple

import unshift
from benchmarks import codes, transpositions
from benchmarks.bench import Bench, print_table, share
from benchmarks.puzzles import FAMILIES, in_parallel, random_cipher
from benchmarks.texts import Texts

# In a form, ¶ stands for a few words of prose, § for words in another script, # for a number and ¤ for a name.
_LINES_BEFORE = [
    *("¶", "¶", "¶.", "Part #: ¶", "## ¶", "**¶**", "¶\n==========", "¶\n--------------------", "Hi ¤,", "§", "§:"),
    *("Challenge # (#0 points)", "$ cat message.txt", "user@box:~$ ./run --level #", "From: ¤ <¤@example.org>"),
    *("[2024-03-1# 12:0#:44] INFO received", "🔐 ¶ 🔐", "* * *", "// ¶", "<!-- ¶ -->", "Can anyone read this?"),
]
_LINES_AFTER = [
    *("¶", "¶.", "Good luck!", "Sent from my phone", "-- \n¤", "Thanks,\n¤", "Hint: ¶", "(¶)", "§", "__________"),
    *("https://example.org/puzzles/#?lang=en", "Posted by ¤ on 1#/0#/2021", "$ ", "[# marks]", "😀😀", "~ ¤ ~"),
]
_LABELS = [
    "#. ",
    "#) ",
    "(#) ",
    "Q#: ",
    "Ciphertext: ",
    "¶: ",
    "> ",
    "- ",
    ">>> ",
    "¶ -> ",
    "§: ",
    "🕵 ",
    "<¤> ",
    "c = ",
]
_REMARKS = [" (¶)", " <- ¶", " 😀", " [#]", " -- ¤"]
_WRAPPERS = [
    *(('"', '"'), ("'", "'"), ("“", "”"), ("(", ")"), ("`", "`"), ("```\n", "\n```"), ("\x1b[1;32m", "\x1b[0m")),
    *(("<p>", "</p>"), ('{"id": #, "body": "', '"}'), ("print(decode('", "'))"), ('const secret = "', '";')),
]
_AROUND_A_TOKEN = [("https://example.com/view?data=", "&page=#"), ("Cookie: token=", "; path=/"), ("", "."), ("", "?")]
_NAMES = ["Alice", "Bob", "Marta", "Kenji", "admin", "rook_42"]
_KEYWORDS = ["harbour", "lantern", "pepper", "tornado", "velvet", "compass", "falcon", "meadow"]
_OTHER_SCRIPTS = ["密文", "请解开这条消息", "暗号を解いてください", "الرسالة السرية", "Расшифруйте это", "Μήνυμα"]


class Case(NamedTuple):
    before: str
    secret: str
    after: str
    plaintext: str

    @property
    def text(self) -> str:
        return self.before + self.secret + self.after


def _letter_cipher(text: str, chance: Random) -> str:
    cipher = random_cipher(chance.choice(FAMILIES), unshift.Alphabet(), chance, rule="letters")
    return cipher.encrypt(text) if chance.random() < 0.6 else _grouped(cipher.encrypt(_capitals(text)), chance)


def _transposition(text: str, chance: Random) -> str:
    [cipher] = transpositions.any_transposition(chance.randint(3, 8), unshift.Alphabet(), chance)
    return cipher.encrypt(text) if chance.random() < 0.4 else _grouped(cipher.encrypt(_capitals(text)), chance)


def _other_cipher(text: str, chance: Random) -> str:
    [hill] = transpositions.hill(2, unshift.Alphabet(), chance)
    symbols = dict(zip("ABCDEFGHIJKLMNOPQRSTUVWXYZ", chance.sample(range(10, 100), 26), strict=True))
    return chance.choice(
        [
            _grouped(hill.encrypt(_capitals(text)), chance),
            unshift.Rot47().encrypt(text),
            text[::-1],
            " ".join(str(symbols[letter]) for letter in _capitals(text)),
            codes.code_points_or_one_byte(text, chance),
        ]
    )


def _keyword_cipher(text: str, chance: Random) -> str:
    """One of those that so short a text can prove."""
    word = chance.choice(_KEYWORDS)
    keys = dict.fromkeys(["porta", "playfair", "fractionated-morse", "myszkowski", "amsco"], word)
    keys |= {"bifid": f"{word},5", "route": "6,spiral", "pollux": "".join(chance.sample(".-x" * 3 + "x", 10))}
    name = chance.choice(list(keys))
    return _grouped(unshift.from_options({"cipher": name, "key": keys[name]}).encrypt(_capitals(text)), chance)


_WRITERS: list[Callable[[str, Random], str]] = [*[_letter_cipher, codes.in_a_code] * 3, _transposition, _other_cipher]
_WRITERS.append(_keyword_cipher)


def cases(texts: Texts, count: int, letters: int = 90) -> Iterator[Case]:
    chance = Random(f"{texts.half} clutter")
    phrases = [run.strip(".,;:") for size in (8, 14, 22, 35) for run in texts.runs("en", size, 100)]

    def filled(form: str) -> str:
        choices = {"¶": phrases, "§": _OTHER_SCRIPTS, "#": list("123456789"), "¤": _NAMES}
        return re.sub("[¶§¤]|(?<!#)#(?!#)", lambda mark: chance.choice(choices[mark[0]]), form)

    def some(forms: list[str], odds: float) -> str:
        return chance.choice(forms) if chance.random() < odds else ""

    for run in [run for run in texts.runs("en", letters, 3 * count) if run.isascii()][:count]:
        secret, before, after = chance.choice(_WRITERS)(run, chance), "", ""
        while not before + after:
            wrappers = _WRAPPERS + _AROUND_A_TOKEN * 2 * bool(re.fullmatch(r"[\w+/%=]+", secret))
            opening, closing = chance.choice(wrappers) if chance.random() < 0.35 else ("", "")
            above = [chance.choice(_LINES_BEFORE) + chance.choice(["\n", "\n\n"]) for _ in range(chance.randint(0, 2))]
            below = [chance.choice(["\n", "\n\n"]) + chance.choice(_LINES_AFTER) for _ in range(chance.randint(0, 2))]
            before = "".join(above) + some(_LABELS, 0.45) + opening
            after = closing + some(_REMARKS, 0.15) + "".join(below)
        yield Case(filled(before), secret, filled(after) + some(["\n"], 0.5), run)


def is_read(case: Case, found: str) -> bool:
    """Nine in ten of the message's letters are right, and what is around it is there byte for byte."""
    after = case.after.rstrip("\n")
    found = found.rstrip("\n")
    if not (found.startswith(case.before) and found.endswith(after)):
        return False
    inside = _capitals(found[len(case.before) : len(found) - len(after)])
    return SequenceMatcher(None, inside, _capitals(case.plaintext), autojunk=False).ratio() >= 0.9


def judge(case: Case) -> tuple[bool, bool]:
    result = unshift.crack(case.text, top=1)
    return bool(result.candidates) and is_read(case, result.best.plaintext), result.confident


def targets(bench: Bench) -> None:
    verdicts = in_parallel(judge, list(cases(bench.texts, bench.count(400))))
    row = [
        "90 letters in any cipher or code, with clutter drawn at random",
        share(is_right for is_right, _ in verdicts),
        share(map(all, verdicts)),
        share(is_right for is_right, is_confident in verdicts if is_confident),
    ]
    print_table("Clutter", ["Work", "Read", "Read and confident", "Confident answers that are read"], [row])


def _capitals(text: str) -> str:
    return re.sub("[^A-Z]", "", text.upper())


def _grouped(letters: str, chance: Random) -> str:
    return chance.choice([letters, letters.lower(), *[" ".join(re.findall(".{1,5}", letters))] * 2])
