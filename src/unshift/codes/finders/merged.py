"""Parts the letters that the last code has merged, which costs nothing more to state."""

from collections.abc import Iterator

from unshift.codes.merged import Merged
from unshift.codes.spelling import A_TO_Z, LetterCode
from unshift.languages import LANGUAGES
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal

_USUAL_KEYS = ("ij,uv", "ck")


def propose(layer: Layer, constraints: Constraints) -> Iterator[Proposal]:
    if Merged.name not in constraints.ciphers or layer.is_cut or layer.message.size > Merged.limit:
        return
    if constraints.required_code == Merged.name and not layer.steps:
        yield from (Proposal((Merged(key),), None, 0.0) for key in _USUAL_KEYS)
    elif layer.steps and isinstance(code := layer.steps[-1], LetterCode):
        for step in map(Merged, _keys_after(code, layer.focus)):
            words = step.decrypt(layer.focus)
            if text_cost(words, LANGUAGES["en"]) < least_noise_cost(words):
                yield Proposal((step,), None, 0.0)


def _keys_after(code: LetterCode, text: str) -> Iterator[str]:
    table = code.table()
    sharing = ("".join(each for each in A_TO_Z if table.get(each) == token) for token in dict.fromkeys(table.values()))
    if key := ",".join(letters for letters in sharing if len(letters) == 2):
        yield key
    if key == "IJ" and "K" not in text:  # The tap code's square then reads the same.
        yield "ck"
