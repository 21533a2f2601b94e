"""Every cipher of the catalog, in all three modes."""

import re

import pytest

from unshift.catalog import CATALOG, HIDDEN, from_options

from .workbench import expect

PLAIN = (
    "The gardener kept a notebook in which she wrote down the first frost of every year and when the village "
    "library burned in May it became the only record that anybody could trust so the farmers came to her door "
    "each spring to ask when they should plant their beans and she would tell them over a cup of tea at the table"
)
OWN_PLAIN = {
    **dict.fromkeys(["rot5", "rot18"], PLAIN.replace("May", "1921")),  # Some codes have no digits.
    "t9": "bring the money this evening",
    "elements": "bacon is nice in snacks of those fine cooks",
}


def letters(text):
    """Without what a code may lose, and Playfair's fillers."""
    return re.sub("[^a-wyz]", "", text.lower())


def test_the_menus_list_the_catalog_by_family(bench):
    for mode in ("Crack", "Encrypt", "Decrypt"):
        bench.choose_mode(mode)
        options = bench.menu("Cipher").locator("optgroup:not([hidden]) option")
        listed = options.evaluate_all("all => all.map(it => [it.value, it.parentNode.label])")
        rows = [row for row in CATALOG.values() if mode != "Encrypt" or row.family != HIDDEN]
        assert sorted(listed) == sorted([row.name, row.family] for row in rows)


@pytest.mark.parametrize("name", [name for name, row in CATALOG.items() if row.family != HIDDEN])
def test_it_encrypts_decrypts_and_cracks(bench, name):
    plain = OWN_PLAIN.get(name, PLAIN)
    bench.encrypt(plain, name)
    cipher = from_options(name, bench.field("Key").input_value() or None)
    secret = cipher.encrypt(plain)
    if not (is_text := secret.replace("\n", "").isprintable()):
        bench.press("Add a Hex step")
        secret = cipher.encrypt(plain.encode()).hex()
    assert bench.copied("result") == secret

    bench.choose_mode("Decrypt")
    bench.text.fill(secret)
    bench.settle()
    assert letters(bench.output.text_content()) == letters(plain)

    bench.choose_mode("Crack")
    bench.menu("Language").select_option("en")
    bench.menu("Cipher").select_option(name)
    bench.settle()
    assert letters(bench.output.text_content()) == letters(plain)
    expect(bench.page.locator("#recipe")).to_be_visible(visible=not is_text)
