"""A latitude and a longitude, in degrees with decimals, minutes or seconds.

With no model, a cost is that of the same form with random letters and digits.
"""

import re
from math import log

from unshift import priors
from unshift.languages.model import Model

_SECONDS = r"""(?:['′’] ?| )[0-9]{1,2}(?:\.[0-9]{1,3})?(?:["″”]|'')?"""
_MINUTES = "(?: ?[°º] ?| )[0-9]{1,2}(?:[.,][0-9]{1,5}['′’]?|" + _SECONDS + "|['′’])"
_ANGLE = "[0-9]{1,3}(?:[.,][0-9]{3,8}(?: ?[°º])?|" + _MINUTES + ")"
_DECIMAL, _LETTER, _GAP = r"-?[0-9]{1,3}\.[0-9]{4,8}°?", "[A-Za-z]", r"[,;/\s]{1,3}"
PLACE = re.compile(
    rf"(?<![0-9A-Za-z.])(?:({_LETTER} ?{_ANGLE}){_GAP}({_LETTER} ?{_ANGLE})"
    rf"|({_ANGLE} ?{_LETTER}){_GAP}({_ANGLE} ?{_LETTER})|({_DECIMAL}){_GAP}({_DECIMAL}))(?![0-9A-Za-z])"
)
_NUMBER = re.compile("([0-9]+)(?:[.,]([0-9]+))?")
# For each half, its largest degree and the odds of its letters. O is east or west, and Z south, in other languages.
_HALVES = [(90, {"N": 0.75, "S": 0.24, "Z": 0.01}), (180, {"E": 0.48, "W": 0.47, "O": 0.05})]
_STYLE = 4.0  # The choice of marks, spaces and precision.
_IMPOSSIBLE = 5.0  # Beyond the cost as noise, for a letter or a number that no place has.


def place_cost(place: re.Match[str], model: Model | None) -> float:
    cost = -log(priors.COORDINATES) + _STYLE
    for half, (most, hemispheres) in zip(filter(None, place.groups()), _HALVES, strict=True):
        for letter in re.findall(_LETTER, half):
            odds = hemispheres.get(letter.upper())
            cost += log(26) if model is None else -log(odds) if odds else log(26) + _IMPOSSIBLE
        for (whole, decimals), limit in zip(_NUMBER.findall(half), (most, 60, 60), strict=False):
            random = len(whole) * log(10)
            cost += random if model is None else min(log(limit), random) if int(whole) < limit else random + _IMPOSSIBLE
            cost += len(decimals) * log(10)
    return cost
