"""What the server tells the page about a chain of steps."""

import json

import pytest
from samples import LONG, shift

from unshift.catalog import CATALOG, HIDDEN
from unshift.errors import UnshiftError
from unshift.search.workers import Workers
from unshift.web import actions
from unshift.web.choices import choices
from unshift.web.recipe import StepFailed

OFFERED = {cipher["name"]: cipher for cipher in choices()["ciphers"]}
ODD_TEXTS = ["", " ", "\n", "a", "É{x}\r\n", "ß İ e\u0301 \U0001f600 \ud83d", "\0\x1b", "привет 42", "ab " * 3000]


def ask(action, **fields):
    return json.loads(json.dumps(action(json.dumps(fields).encode(), Workers())))


@pytest.mark.parametrize("name", CATALOG)
def test_any_text_gets_an_answer_or_a_reason(name):
    step = {"cipher": name, "key": OFFERED[name]["sample_key"]}
    pangram = "no one can pass" if name == "elements" else "the quick brown fox jumps over a lazy dog"
    secret = pangram.title()
    if CATALOG[name].family != HIDDEN:
        secret = ask(actions.encrypt, text=pangram, steps=[step])["text"]
        assert pangram.split()[1] in ask(actions.decrypt, text=secret, steps=[step])["text"].lower()
    for text in [*ODD_TEXTS, secret, f"{{{secret}}}"]:
        for scope in ("all", "braces", "1:3"):
            for action in (actions.encrypt, actions.decrypt, actions.explain):
                try:
                    assert len(ask(action, text=text, steps=[{**step, "scope": scope}])["recipe"]) == 1
                except StepFailed as failure:
                    assert failure.index == 0


@pytest.mark.parametrize("name", [name for name, cipher in OFFERED.items() if cipher["has_random_key"]])
def test_a_random_key_can_be_used(name):
    key = ask(actions.key, cipher=name)["key"]
    answer = ask(actions.encrypt, text="pack my box with five dozen liquor jugs", steps=[{"cipher": name, "key": key}])
    assert answer["recipe"][0]["step"]["key"]


def test_bytes_that_are_not_text_pass_between_steps():
    steps = [{"cipher": "hex"}, {"cipher": "xor", "key": "0xff"}]
    answer = ask(actions.decrypt, text="b796", steps=steps)
    assert [stage["left"] for stage in answer["recipe"]] == [["\\xb7\\x96"], ["Hi"]]
    assert answer["is_text"]


@pytest.mark.parametrize("key", ["0xff", "0x48", "0x45"], ids=["not UTF-8", "NUL", "CR"])
def test_a_result_that_a_text_box_would_change_is_not_text(key):
    assert not ask(actions.encrypt, text="H", steps=[{"cipher": "xor", "key": key}])["is_text"]


def test_parts_are_marked_where_a_code_has_moved_them():
    (stage,) = ask(actions.decrypt, text="a{4869}b{21}", steps=[{"cipher": "hex", "scope": "braces"}])["recipe"]
    assert (stage["given"], stage["left"]) == (["a{", "4869", "}b{", "21", "}"], ["a{", "Hi", "}b{", "!", "}"])


@pytest.mark.parametrize("name", ["vigenere", "beaufort"])
@pytest.mark.parametrize("groups", [None, 2])
def test_the_key_stands_between_the_letters(name, groups):
    steps = [{"cipher": name, "key": "key"}]
    tokens = ask(actions.encrypt, text="Go, now!", steps=steps, groups=groups)["picture"]["parts"][0]["tokens"]
    assert "".join(key for _, _, key in tokens) == "keyke"


def test_symbols_that_are_run_together_are_aligned():
    board = ask(actions.explain, text="71121271!", steps=[{"cipher": "symbols", "key": "n=71 o=12"}])["alignment"]
    assert [cell[:2] for cell in board["cells"]] == [["71", "n"], ["12", "o"], ["12", "o"], ["71", "n"], ["!", "!"]]


def test_the_chart_counts_only_the_letters_in_the_scope():
    chart = ask(actions.decrypt, text="aaa{bb}", steps=[{"key": 1, "scope": "braces"}])["chart"]
    assert (chart["counts"][:2], chart["places"][:2]) == ([0, 2], [25, 0])


def test_a_slow_solver_is_announced_before_it_starts_and_a_shift_is_not():
    heard = []
    workers = Workers(lambda name, done, total: heard.append(done))
    actions.crack(b'{"text": "Phhw ph dw qrrq"}', workers)
    assert heard == []
    actions.crack(b'{"text": "Zit wtlz vqn zg atth q ltektz ol zg hktztfr ziqz zitkt ol fgft"}', workers)
    assert heard[0] == 0


@pytest.mark.parametrize("text", ODD_TEXTS, ids=len)
def test_any_text_can_be_described(text):
    assert ask(actions.describe, text=text)["description"]


@pytest.mark.parametrize(("gap", "is_slow"), [(" ", False), ("", True)])
def test_restoring_the_word_breaks_of_a_long_text_is_announced(gap, is_slow):
    heard = []
    text = gap.join(shift(LONG, 3).split() * 40)
    actions.crack(json.dumps({"text": text, "cipher": "caesar"}).encode(), Workers(lambda name, *_: heard.append(name)))
    assert ("word breaks" in heard) == is_slow


def test_a_fault_names_its_step_and_its_option():
    with pytest.raises(StepFailed) as raised:
        ask(actions.encrypt, text="a", steps=[{"cipher": "hex"}, {"cipher": "affine", "key": "2,1"}])
    assert (raised.value.index, raised.value.error.option) == (1, "key")


def test_a_chain_may_not_grow_without_bound():
    with pytest.raises(StepFailed, match="over 8 MiB"):
        ask(actions.encrypt, text="a", steps=[{"cipher": "hex"}] * 40)


def test_the_focus_must_be_on_a_step():
    with pytest.raises(UnshiftError, match="from 0 to 0"):
        ask(actions.encrypt, text="a", steps=[{"key": 1}], focus=1)
