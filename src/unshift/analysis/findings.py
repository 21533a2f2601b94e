"""An analysis in words, for the terminal and the handout alike."""

from unshift.analysis.statistics import Analysis
from unshift.errors import printable

# The letters needed to guess, and to be sure. Words give a shift away far sooner than frequencies do the rest.
_NEEDED_FOR_WORDS, _NEEDED_FOR_FREQUENCIES = (4, 10), (20, 50)
_SURE, _LIKELY = 0.99, 0.85
_OTHERS_SHOWN = 6


def headline(analysis: Analysis) -> str:
    if analysis.letters < 2:
        return _letters(analysis.letters)
    return f"{_letters(analysis.letters)}, index of coincidence {analysis.index_of_coincidence:.4f}"


def other_letters(analysis: Analysis) -> str:
    """The letters that the charts have no place for."""
    charted = analysis.resemblance.alphabet.letters
    others = [letter for letter in analysis.counts if letter not in charted]
    others.sort(key=analysis.counts.__getitem__, reverse=True)
    shown = ", ".join(f"{printable(letter)} {analysis.counts[letter]:,}" for letter in others[:_OTHERS_SHOWN])
    more = f" and {len(others) - _OTHERS_SHOWN:,} more" if len(others) > _OTHERS_SHOWN else ""
    return f"Letters outside the alphabet: {shown}{more}" if others else ""


def period_title(analysis: Analysis) -> str:
    in_alphabet = sum(analysis.counts.get(letter, 0) for letter in analysis.resemblance.alphabet.letters)
    sample = f", in a sample of {_letters(analysis.sampled_letters)}" if analysis.sampled_letters < in_alphabet else ""
    return f"Index of coincidence by period{sample}"


def shown_key(analysis: Analysis) -> int | None:
    """The shift to point out: none when even the best does not read."""
    return analysis.best_shift.key if analysis.resemblance.family in ("readable", "shift") else None


def shown_periods(analysis: Analysis) -> list[int]:
    """The periods to point out: the key's length, and those of its multiples that stand out too."""
    found = analysis.resemblance
    if found.key_length is None or found.advance != "letters":
        return []
    length = found.key_length
    halfway = (analysis.language_coincidence + analysis.random_coincidence) / 2
    multiples = analysis.periods[length - 1 :: length]
    return [each.period for each in multiples if each.period == length or each.index_of_coincidence > halfway]


def likeliest_ciphers(analysis: Analysis) -> str:
    listed = ", ".join(f"{name} {min(chance, 0.99):.0%}" for name, chance in analysis.resemblance.ciphers.items())
    return f"Likeliest ciphers: {listed}" if listed else ""


def conclusion(analysis: Analysis) -> str:
    """Which family the text resembles and why, as sure as the evidence allows."""
    found, letters = analysis.resemblance, analysis.sampled_letters
    if found.code:
        return (
            f"The text looks like a code, {found.code.title}: `unshift crack` takes it off, and reads what is inside."
        )
    if not analysis.letters:
        return "The text has no letters, so there is nothing to compare."
    if found.family == "none":
        return f"No family can be named: the text has no letters to compare with those of {found.language.name}."
    by_words = found.family in ("readable", "shift", "encoded")
    to_guess, to_be_sure = _NEEDED_FOR_WORDS if by_words else _NEEDED_FOR_FREQUENCIES
    if letters < to_guess:
        return f"With only {_letters(letters)}, the text is too short to tell which family it belongs to."

    family, reason = _family_and_reason(analysis)
    if letters < to_be_sure:
        return f"With only {_letters(letters)}, the text is too short to be sure, but it may be {family}: {reason}."
    if found.chance < _LIKELY:
        return f"The evidence is weak, but the text may be {family}: {reason}."
    return f"The text {'looks like' if found.chance >= _SURE else 'is probably'} {family}: {reason}."


def _family_and_reason(analysis: Analysis) -> tuple[str, str]:
    found = analysis.resemblance
    language = found.language.name
    overall = f"{analysis.periods[0].index_of_coincidence:.3f}"
    scale = f"({language} has {analysis.language_coincidence:.3f}, random letters {analysis.random_coincidence:.3f})"
    if found.key_length:
        family = f"a cipher with a repeating key of length {found.key_length}, such as Vigenere"
        if found.advance == "all" or found.key_length > len(analysis.periods):
            counting = ", counting spaces and punctuation too" * (found.advance == "all")
            return family, f"its letters fit best in that many columns{counting}"
        at_period = analysis.periods[found.key_length - 1].index_of_coincidence
        return family, f"its index of coincidence is {overall} overall but {at_period:.3f} at that period {scale}"
    return {
        "readable": (f"readable {language}", "it reads best as it stands, with no shift"),
        "shift": (
            f"a Caesar shift of {language} with key {analysis.best_shift.key}",
            f"that key makes it read as words, with a score of {analysis.best_shift.score:+.2f} where chance gets 0",
        ),
        "rearranged": (
            "a reversed or rearranged text, or one in an unknown language",
            f"its letter frequencies match those of {language}, shifted or not, yet no shift reads as words",
        ),
        "substitution": (
            "a one-alphabet substitution, such as Atbash, affine or a cryptogram",
            f"no shift reads, yet its letters are uneven, with an index of coincidence of {overall} {scale}",
        ),
        "flat": (
            "an autokey cipher, one with a long key or over blocks, or noise",
            f"its letters are nearly even, with an index of coincidence of {overall} {scale}, "
            f"and no period up to {len(analysis.periods)} stands out",
        ),
        "encoded": (
            "encoded data, such as base64, hex or ROT47",
            "its mix of letters, digits and symbols is unlike writing in any language",
        ),
    }[found.family]


def _letters(count: int) -> str:
    return f"{count:,} letter{'s' * (count != 1)}"
