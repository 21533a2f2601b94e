"""A smoke test in a second browser."""

import os
import shutil

import pytest

from .firefox import running

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
IS_REQUIRED = os.environ.get("UNSHIFT_BROWSER_TESTS") == "required"


def output(words):
    return f"//*[@aria-busy='false']//*[@id='output'][contains(., '{words}')]"


@pytest.mark.skipif(not FIREFOX and not IS_REQUIRED, reason="Firefox is not on PATH (apt install firefox-esr)")
def test_firefox_cracks_pins_and_encrypts(address, tmp_path):
    assert FIREFOX, "Firefox is not on PATH"
    with running(FIREFOX, tmp_path) as firefox:
        firefox.ask("Navigate", url=address)
        firefox.click("//button[.='Cryptogram']")
        firefox.find(output("The best way"))
        firefox.type("//input[@data-letter='n']", "x")
        firefox.find(output("The best wax"))

        firefox.click("//button[.='Clear']")
        firefox.click("//input[@value='encrypt']")
        firefox.click("//*[@id='steps']//option[@value='railfence']")
        firefox.type("//textarea", "WEAREDISCOVERED")
        firefox.find(output("WECRERDSOEEAIVD"))
        firefox.find("//*[@aria-label='Rail 1: WECR. Rail 2: ERDSOEE. Rail 3: AIVD']")
