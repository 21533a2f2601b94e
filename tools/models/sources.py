"""Each language's words and their probabilities, in every spelling that people use."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import wordfreq

from tools.models import english_pairs, latin, pinyin, programs, puzzle_talk
from unshift.languages import NAMES, Language

WORDS = {"en": 280_000}  # The wheel's size limits these.
USUAL_WORDS = 190_000
UNACCENTED = 0.06  # An estimate of how often a word is typed without its accents.
_WITHOUT_ACCENTS = str.maketrans({"ł": "l", "ı": "i", "ß": "ss", "œ": "oe", "æ": "ae"})
_GERMAN_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
# ß follows long vowels: after a diphthong, and in these stems.
_SHARP_S = re.compile("(ei|[aeä]u|ie|gr[oöuü]|str[aä]|spa|sto|blo|^f[uü]|sü|mä|ma(?=ssn))ss")


@dataclass(frozen=True)
class Lexicon:
    words: dict[str, float]
    pairs: english_pairs.Pairs  # For each word, the probability of those that follow it.


def lexicon(language: Language) -> Lexicon:
    if language is NAMES:
        return Lexicon(programs.names(), {})
    if language.code == "zh":
        return Lexicon(*pinyin.words_and_pairs())
    listed = latin.word_frequencies() if language.code == "la" else wordfreq.get_frequency_dict(language.code)
    word = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*")
    own = set(language.letters + "'")
    # Numbers and words in other scripts are not this model's business, so the rest share their probability.
    foreign = {text for text in listed if not word.fullmatch(text) or 2 * sum(c in own for c in text) <= len(text)}
    scale = 1 / (1 - sum(listed[text] for text in sorted(foreign)))
    words: dict[str, float] = defaultdict(float)
    for text, probability in listed.items():
        if text not in foreign:
            for spelling, share in _spellings(text, language):
                words[spelling] += scale * probability * share
    kept = dict(sorted(words.items(), key=lambda entry: (-entry[1], entry[0]))[: WORDS.get(language.code, USUAL_WORDS)])
    if language.code == "en":
        return Lexicon(*puzzle_talk.mixed_in(kept, english_pairs.following(kept)))
    return Lexicon(kept, {})


def _spellings(word: str, language: Language) -> Iterator[tuple[str, float]]:
    if language.apostrophe_splits and "'" in word:
        yield from ((part, 1.0) for part in word.split("'"))
        return
    # wordfreq folds ß to ss.
    forms = {word: 1.0}
    if language.code == "de" and re.search("[aeiouäöü]ss", word):
        sharp = _SHARP_S.sub(r"\1ß", word)
        forms = {sharp: 0.85, word: 0.15} if sharp != word else {word: 0.92, word.replace("ss", "ß"): 0.08}
    for form, share in forms.items():
        # Russians usually print ё as е, and German has its own way to do without umlauts.
        plain = [form.replace("ё", "е") if language.script == "cyrillic" else _unaccented(form)]
        plain += [form.translate(_GERMAN_DIGRAPHS)] if language.code == "de" else []
        yield form, share * (1 - UNACCENTED * len(plain))
        yield from ((spelling, share * UNACCENTED) for spelling in plain)


def _unaccented(word: str) -> str:
    decomposed = unicodedata.normalize("NFD", word.translate(_WITHOUT_ACCENTS))
    return "".join(character for character in decomposed if not unicodedata.combining(character))
