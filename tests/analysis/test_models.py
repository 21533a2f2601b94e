"""A model file that is not the one that was built is refused."""

import random
from pathlib import Path

import pytest

from unshift.errors import UnshiftError
from unshift.languages import LANGUAGES, model

DAMAGE = {
    "zeros after the header": lambda data: data[:16] + bytes(len(data) - 16),
    "noise in the second half": lambda data: data[: len(data) // 2] + random.Random(1).randbytes(-(-len(data) // 2)),
    "a hole of a fiftieth": lambda data: data[:5000] + bytes(len(data) // 50) + data[5000 + len(data) // 50 :],
    "cut short": lambda data: data[:-1],
    "empty": lambda data: b"",
}


@pytest.mark.parametrize("language", LANGUAGES.values(), ids=LANGUAGES)
def test_each_shipped_model_passes_its_check(language):
    assert model.Model(language).cost(language.letters[0]) > 0


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
def test_a_damaged_model_is_refused(tmp_path, monkeypatch, damage):
    (tmp_path / "la.model").write_bytes(damage(Path(model.DATA, "la.model").read_bytes()))
    monkeypatch.setattr(model, "DATA", str(tmp_path))
    with pytest.raises(UnshiftError, match="reinstall unshift"):
        model.Model(LANGUAGES["la"])
