"""Tries the shifts that move digits too. Only leetspeak and coordinates can show whether they moved."""

from collections.abc import Iterator
from functools import cache
from math import log
from string import ascii_lowercase, ascii_uppercase, digits

from unshift import priors
from unshift.alphabets import Alphabet
from unshift.ciphers.base import Cipher
from unshift.families.shifts.ciphers import Caesar, Rot5, Rot18
from unshift.languages import Language
from unshift.languages.coordinates import PLACE
from unshift.languages.costs import exact_parts
from unshift.languages.layout import layout_of
from unshift.languages.leetspeak import USUAL_LETTERS, signs_in
from unshift.languages.model import UNIT, model_of
from unshift.search.constraints import Constraints
from unshift.search.frames import languages_of
from unshift.search.layers import Layer, Proposal

_CHARACTERS = ascii_lowercase + ascii_uppercase + digits
_ORDERS = (ascii_lowercase + digits, ascii_uppercase + digits, _CHARACTERS, ascii_uppercase + ascii_lowercase + digits)
_CODES = bytes(_CHARACTERS.find(chr(byte)) if chr(byte) in _CHARACTERS else len(_CHARACTERS) for byte in range(256))
_CHARACTERS_READ = 400
_MARGIN = 40 * UNIT
_KEYS_JUDGED = 6  # For each way of reading the digits.
_TOO_FEW_TO_SHORTLIST = 8  # Letters.


def digit_keys(layer: Layer, constraints: Constraints) -> Iterator[Proposal]:
    layout, text = layer.layout, layer.focus[:_CHARACTERS_READ]
    languages = [entry for entry in languages_of(layer, constraints) if entry[0].script == "latin"]
    is_in_a_program = layer.has_ranges and layout_of(layer.text).is_source_code  # Where names often have digits.
    if not languages or not (exact_parts(layer.focus) or (signs_in(layer.focus) and not is_in_a_program)):
        return
    keys, tables = _keys()
    likeliest = min(languages, key=lambda entry: entry[1])
    if layout.letters["latin"] < _TOO_FEW_TO_SHORTLIST and not layout.odd_tokens:
        chosen = [(key, *likeliest) for key, (cipher, _) in enumerate(keys) if _keeps_digits_apart(cipher)]
    else:
        codes = text.encode("ascii", "replace").translate(_CODES)
        chosen = _shortlist(codes, tables, [likeliest], True) + _shortlist(codes, tables, languages, False)
    has_a_place = PLACE.search(layer.focus) is not None
    for key, language, cost in dict.fromkeys(chosen):
        cipher, key_cost = keys[key]
        if has_a_place and _keeps_digits_apart(cipher) and not isinstance(cipher, Rot5):
            key_cost -= log(priors.PLACE_HIDDEN)
        if isinstance(cipher, Caesar) or not constraints.is_named:
            yield Proposal((cipher,), language, cost + constraints.ciphers["caesar"] + key_cost)


def _shortlist(
    codes: bytes, tables: bytes, languages: list[tuple[Language, float]], as_leet: bool
) -> list[tuple[int, Language, float]]:
    """The keys that the letter model likes, when it takes digits for the letters that they look like, or for gaps."""
    scored = []
    for language, cost in languages:
        model = model_of(language)
        characters = _CHARACTERS.translate(USUAL_LETTERS) if as_leet else _CHARACTERS
        symbols = model.symbols.encode(characters + " ").ljust(256)
        # Otherwise a key would gain by turning letters into digits.
        prices = bytes(0 if character.isalpha() else 4 * UNIT for character in characters).ljust(256, b"\0")
        costs = model.spaced.key_costs(codes, tables, len(_CHARACTERS), symbols, prices, _MARGIN)
        scored += [(total / UNIT + cost + _keys()[0][key][1], key, language, cost) for key, total in enumerate(costs)]
    return [entry[1:] for entry in sorted(scored, key=lambda entry: entry[0])[:_KEYS_JUDGED]]


def _keeps_digits_apart(cipher: Cipher) -> bool:
    return not isinstance(cipher, Caesar) or cipher.digits == "shift"


@cache
def _keys() -> tuple[list[tuple[Cipher, float]], bytes]:
    """Each with its cost as a kind of Caesar key, and their decrypting tables end to end."""
    keys: list[tuple[Cipher, float]] = [(Rot18(), log(26 / priors.ROT18)), (Rot5(), -log(priors.ROT5))]
    keys += [(Caesar(key, digits="shift"), log(26 / priors.DIGITS_SHIFTED)) for key in range(1, 26) if key % 10]
    tables = [cipher.decrypt(_CHARACTERS) for cipher, _ in keys]
    for order in _ORDERS:
        share = priors.ALPHABET_WITH_DIGITS["both cases" if len(order) == len(_CHARACTERS) else "one case"]
        alphabet, cost = Alphabet(order), log(len(order) / share)
        for key in range(1, len(order)):
            keys.append((Caesar(key, alphabet), cost))
            tables.append(_CHARACTERS.translate(str.maketrans(order[key:] + order[:key], order)))
    return keys, "".join(tables).encode().translate(_CODES)
