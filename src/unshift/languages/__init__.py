"""The languages, and what a text costs in each."""

from dataclasses import dataclass

from unshift.alphabets import NAMED

# The letters that every text in a script is expected to draw on.
SCRIPTS = {"latin": NAMED["latin"], "cyrillic": NAMED["ru"], "greek": NAMED["el"]}


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    script: str = "latin"
    extra_letters: str = ""  # Those that the model tells apart, beyond the script's.
    # The alphabets that it is shifted over, each with an estimate of how often.
    alphabets: tuple[tuple[str, float], ...] = (("latin", 1.0),)
    apostrophe_splits: bool = False  # As in "l'eau", where it parts two words.
    order: int = 4  # Of the letter model.
    share: float = 0.06  # An estimate of how often texts are in it.

    @property
    def letters(self) -> str:
        return SCRIPTS[self.script] + self.extra_letters


def _or_own(alphabet: str, share: float) -> tuple[tuple[str, float], ...]:
    return (("latin", 1 - share), (alphabet, share))


def _without(alphabet: str, letter: str, share: float) -> tuple[tuple[str, float], ...]:
    return ((alphabet, 1 - share), (NAMED[alphabet].replace(letter, ""), share))


_TABLE = [
    Language("en", "English", order=5, share=0.22),
    Language("de", "German", "latin", "äöüß", _or_own("de", 0.3)),
    Language("fr", "French", "latin", "àâçèéêîôùû", apostrophe_splits=True),
    Language("es", "Spanish", "latin", "áéíñóú", _or_own("es", 0.4)),
    Language("it", "Italian", "latin", "àèéìòù", _or_own("abcdefghilmnopqrstuvz", 0.05), apostrophe_splits=True),
    Language("pt", "Portuguese", "latin", "àáâãçéêíóôõú"),
    Language("nl", "Dutch", "latin", "éëï"),
    Language("pl", "Polish", "latin", "ąćęłńóśźż", _or_own("pl", 0.48)),
    Language("ru", "Russian", "cyrillic", "", _without("ru", "ё", 0.25)),
    Language("uk", "Ukrainian", "cyrillic", "ґєії", _without("uk", "ґ", 0.05)),
    Language("el", "Greek", "greek", "άέήίόύώ", (("el", 1.0),)),
    Language("tr", "Turkish", "latin", "çğıöşü", _or_own("tr", 0.48)),
    Language("sv", "Swedish", "latin", "åäöé", _or_own("sv", 0.4)),
    Language("la", "Latin", "latin", "", _or_own("abcdefghiklmnopqrstvxyz", 0.02)),
]
LANGUAGES = {language.code: language for language in _TABLE}
