"""How much a text reads like a language."""

from math import log

from unshift.alphabets import Alphabet
from unshift.languages import LANGUAGES, Language, language_named
from unshift.languages.costs import noise_cost, text_cost
from unshift.languages.layout import layout_of, tidy
from unshift.search.sampling import passage
from unshift.utf8 import Message, as_bytes, to_bytes


def score(text: str | bytes, language: str = "auto") -> float:
    """The bits a letter by which the text is likelier as writing than as random letters, as in `analyze`.

    Prose scores about 2 to 3, and gibberish below 0. A text without the language's letters scores 0.

    Args:
        text: The text. Bytes are read as UTF-8. A long one is judged by a passage.
        language: The code or name of a language. With `auto`, the one that fits best.

    Raises:
        UnshiftError: A `ValueError`, for an argument that makes no sense.
    """
    sample = tidy(passage(Message.of(to_bytes(text) if isinstance(text, str) else as_bytes(text)))[1])
    chosen = likeliest_language(sample) if language == "auto" else language_named(language)
    alphabets = (Alphabet(name) for name, _ in chosen.alphabets)
    letters = max(sum(alphabet.find(character) >= 0 for character in sample) for alphabet in alphabets)
    return (noise_cost(sample) - text_cost(sample, chosen)) / log(2) / letters if letters else 0.0


def likeliest_language(text: str) -> Language:
    letters = layout_of(text).letters
    script = max(letters, key=letters.__getitem__, default="latin")
    languages = (language for language in LANGUAGES.values() if language.script == script)
    return min(languages, key=lambda language: text_cost(text, language) - log(language.share))
