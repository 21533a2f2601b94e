"""What the solvers over code points and bytes share. Their keys change a text's script and layout too."""

from collections import namedtuple
from collections.abc import Iterable, Iterator
from math import inf

from unshift.languages import Language
from unshift.languages.costs import least_noise_cost, text_cost
from unshift.languages.layout import layout_of, tidy
from unshift.search.constraints import Constraints
from unshift.search.layers import Layer, Proposal

EXCERPT = 300  # Characters enough for the words to choose a key.
_KEPT, _MARGIN = 5, 25.0
_ABOVE_NOISE = 15.0
_PLAIN_LAYOUT = 0.45  # Nats a character. Prose spends less than this on all but its letters.
_LONGEST_MEAN_WORD = 12
_FEWEST_SYMBOLS = 12  # Any 40 characters of writing have as many different ones. Morse and digits do not.

# A cipher with its key, what it makes of the layer's opening, and the cost of stating it.
Trial = namedtuple("Trial", "cipher plaintext cost")


def ciphertext_of(layer: Layer) -> str:
    """The opening of the scope, untidied: a carriage return or an accent may be a letter in disguise."""
    return "".join(layer.opening[start:end] for start, end in layer.spans)


def may_hide_layout(layer: Layer) -> bool:
    """Whether a key may have moved the spaces and punctuation too. If they look untouched, it has not."""
    if any(step.options().get("moves") == "letters" for step in layer.steps[-1:]):
        return False  # Such a step tells letters from the rest, so the layout was there before it.
    text = ciphertext_of(layer)[:EXCERPT].strip()
    if len(text) < 4 or (len(text) >= 40 and len(set(text)) < _FEWEST_SYMBOLS):
        return False
    has_words = len(text.split()) * _LONGEST_MEAN_WORD > len(text) and " " in text
    is_one_word = text.isascii() and text.isalpha() and (text.isupper() or text.islower())
    return not is_one_word and not (has_words and layout_of(tidy(text)).cost < _PLAIN_LAYOUT * len(text))


def likeliest_by_script(constraints: Constraints) -> dict[str, Language]:
    """The likeliest of all comes first."""
    chosen: dict[str, Language] = {}
    for language in sorted(constraints.languages, key=constraints.languages.__getitem__):
        chosen.setdefault(language.script, language)
    return chosen


def best_trials(trials: Iterable[Trial], layer: Layer, constraints: Constraints) -> Iterator[Proposal]:
    """The few that read best, each in the language that suits it."""
    likeliest, costs = likeliest_by_script(constraints), constraints.languages
    judged = []
    for cipher, plaintext, cost in _with_cribs(trials, layer, constraints):
        text = tidy(plaintext[:EXCERPT])
        letters = layout_of(text).letters
        if script := max((script for script in likeliest if script in letters), key=letters.__getitem__, default=""):
            language = likeliest[script]
            judged.append((cost + costs[language] + text_cost(text, language), text, script, cipher, cost))
    judged.sort(key=lambda entry: entry[0])
    # Some key turns any text into letters, which would then be shown as the best guess.
    is_asked_for = constraints.is_named or constraints.cribs or constraints.key_length
    noise = inf if is_asked_for or not judged else least_noise_cost(tidy(ciphertext_of(layer)[:EXCERPT]))
    for total, text, script, cipher, cost in judged[:_KEPT]:
        if total <= min(judged[0][0] + _MARGIN, noise + _ABOVE_NOISE):
            languages = (language for language in costs if language.script == script)
            language = min(languages, key=lambda language: costs[language] + text_cost(text, language))
            yield Proposal((cipher,), language, cost + costs[language])


def _with_cribs(trials: Iterable[Trial], layer: Layer, constraints: Constraints) -> Iterable[Trial]:
    """The ranking checks this too, but a key that it refuses must not take the place of one that it would not."""
    if not constraints.cribs or layer.scope != "all" or layer.message.size > EXCERPT:
        return trials
    from unshift.search.cribs import has_cribs

    return (trial for trial in trials if has_cribs(constraints.cribs, tidy(trial.plaintext)))
