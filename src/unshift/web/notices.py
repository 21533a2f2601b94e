"""What the page should say about a step that worked, but perhaps not as was meant."""

from collections.abc import Iterator

from unshift.alphabets import LATIN, Alphabet, best_fitting, composed
from unshift.errors import InvalidKey, in_pieces
from unshift.languages.layout import layout_of
from unshift.web.recipe import Stage

_GLIMPSE = 500


def notices(stage: Stage, typed_key: str | None) -> Iterator[str]:
    if typed_key is not None and (warning := stage.cipher.key_warning(typed_key)):
        yield warning
    if not stage.groups:
        yield from stage.cipher.remarks(stage.given, stage.decrypt)
    if _leaves_most_letters(stage):
        better = better_alphabet(stage)
        cure = f"add --alphabet {better}" if better else "choose another --cipher"
        yield f"most of the letters are not in the cipher's alphabet, so they stay as they were: {cure}"
    elif stage.given.strip() and stage.given == stage.left and stage.cipher.options().get("key") != "0":
        yield f"nothing changed{_why_unchanged(stage)}"
    if stage.groups and stage.groups.advice:
        yield stage.groups.advice
    if stage.decrypt and getattr(stage.cipher, "moves", "") == "all" and _is_in_groups(stage.opening(_GLIMPSE)[0]):
        yield "the spaces between the groups were moved like letters: if the result is scrambled, add --moves letters"


def with_a_cure_that_fits(error: InvalidKey, text: str) -> InvalidKey:
    """An alphabet that suits the key is no cure if the text is in another."""
    cures = [piece for piece in in_pieces(str(error)) if isinstance(piece, dict) and piece["option"] == "alphabet"]
    suggested, fitting = cures[0].get("value") if cures else None, alphabet_of(text)
    if not suggested or not fitting or set(fitting.letters) & set(Alphabet(suggested).letters):
        return error
    return InvalidKey(f"{str(error).rpartition(': ')[0]}: write it in the text's letters, or use --random-key")


def better_alphabet(stage: Stage) -> str | None:
    """The alphabet to suggest when the cipher's own lacks most of the text's letters."""
    fitting = alphabet_of(stage.opening(_GLIMPSE)[not stage.decrypt])
    return fitting.name if fitting and "alphabet" in stage.cipher.settings and _leaves_most_letters(stage) else None


def alphabet_of(text: str) -> Alphabet | None:
    return best_fitting(composed(text[:_GLIMPSE]))


def _is_in_groups(text: str) -> bool:
    return len(text.split()) > 2 and layout_of(text).looks_grouped


def _alphabet(stage: Stage) -> Alphabet:
    return getattr(stage.cipher, "alphabet", LATIN)


def _leaves_most_letters(stage: Stage) -> bool:
    alphabet = _alphabet(stage)
    secret, plain = ([*filter(str.isalpha, composed(text))][:100] for text in stage.opening(_GLIMPSE))
    strangers = [[letter for letter in letters if alphabet.find(letter) < 0][:50] for letters in (secret, plain)]
    outside = sum(alphabet.find(letter) < 0 for letter in plain)
    return not alphabet.letters.isdigit() and 2 * outside > len(plain) and strangers[0] == strangers[1]


def _why_unchanged(stage: Stage) -> str:
    if stage.cipher.scope != "all" and not stage.spans:
        return ": no part of the text is in the --scope"
    alphabet = _alphabet(stage)
    if "alphabet" in stage.cipher.settings and all(alphabet.find(one) < 0 for one in stage.opening(_GLIMPSE)[1]):
        return f": the text has no {'digits' if alphabet.letters.isdigit() else 'letters'}"
    return ""
