"""The languages, and what a text costs in each."""

from unshift.alphabets import NAMED
from unshift.errors import one_of

# The letters that every text in a script is expected to draw on.
SCRIPTS = {"latin": NAMED["latin"], "cyrillic": NAMED["ru"], "greek": NAMED["el"]}


class Language:
    """A row of the table below. There is one object for each language, so they compare by identity."""

    def __init__(
        self,
        code: str,
        name: str,
        script: str = "latin",
        extra_letters: str = "",
        alphabets: tuple[tuple[str, float], ...] = (("latin", 1.0),),
        *,
        apostrophe_splits: bool = False,
        order: int = 4,
        share: float = 0.06,
    ) -> None:
        self.code = code
        self.name = name
        self.script = script
        self.letters = SCRIPTS[script] + extra_letters  # Those that the model tells apart.
        self.alphabets = alphabets  # Those that it is shifted over, each with an estimate of how often.
        self.apostrophe_splits = apostrophe_splits  # As in "l'eau", where it parts two words.
        self.order = order  # Of the letter model.
        self.share = share  # An estimate of how often texts are in it.

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _by_code, (self.code,)


def _by_code(code: str) -> Language:
    return LANGUAGES[code]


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
    Language("zh", "Pinyin", share=0.015),
]
LANGUAGES = {language.code: language for language in _TABLE}
NAMES = Language("names", "source code")  # Not one to choose: its model has the words that programs use.
UNDETERMINED = "und"  # The code for a plaintext that has no letters of these languages.


def name_of(code: str) -> str:
    return "language undetermined" if code == UNDETERMINED else LANGUAGES[code].name


def language_named(name: str) -> Language:
    """The language with this code or English name, in any case."""
    codes = {spelling: language.code for language in _TABLE for spelling in (language.code, language.name.lower())}
    return LANGUAGES[one_of(["auto", *LANGUAGES], codes.get(str(name).lower(), name), "language")]
