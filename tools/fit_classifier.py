"""Trains the classifier on texts that the catalog's own ciphers make, and writes its file."""

import argparse
import struct
import textwrap
import warnings
from collections import Counter
from functools import cache
from itertools import pairwise
from math import exp, log
from multiprocessing import Pool
from pathlib import Path
from random import Random

import numpy as np
from scipy.optimize import minimize_scalar
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks.ciphertexts import CLASSES, capitals, ciphertext, grouped
from tools import invented_texts
from unshift.alphabets import Alphabet
from unshift.analysis.classifier import NOISE, ONE, PATH, PLAIN, Classifier
from unshift.analysis.features import features
from unshift.analysis.profiles import NO_LETTER, UNIT, Profile
from unshift.languages import LANGUAGES

HIDDEN = (80, 40)
SHORTEST, LONGEST = 14, 1000
SHARES = {code: language.share * (3 if code == "en" else 1) for code, language in LANGUAGES.items()}


@cache
def tables() -> dict[str, tuple[list[int], list[int]]]:
    """For each alphabet in common use, what a `Profile` is made from."""
    users: dict[str, list[str]] = {"latin": []}
    for code, language in LANGUAGES.items():
        for name, share in language.alphabets:
            if share > 0.1:
                users.setdefault(name, []).append(code)
    return {name: _tables(Alphabet(name), codes) for name, codes in users.items()}


def _tables(alphabet: Alphabet, codes: list[str]) -> tuple[list[int], list[int]]:
    pairs = np.full((len(alphabet), len(alphabet)), 0.02 / len(alphabet) ** 2)
    for code in codes:
        letters = (alphabet.find(letter) % 256 for letter in "".join(invented_texts.words_of(code)))
        counts = Counter(pair for pair in pairwise(letters) if NO_LETTER not in pair)
        for pair, count in counts.items():
            pairs[pair] += SHARES[code] / sum(map(SHARES.get, codes)) * count / counts.total()
    pairs /= pairs.sum()
    alone = pairs.sum(axis=1)
    return _whole(-np.log(alone), UNIT), _whole(np.log(pairs / np.outer(alone, alone)), UNIT)


@cache
def profiles() -> list[Profile]:
    return [Profile(Alphabet(name), *numbers) for name, numbers in tables().items()]


def example(name: str, chance: Random) -> str:
    while True:
        letters = round(exp(chance.triangular(log(SHORTEST), log(LONGEST), log(60))))
        language, form = chance.choices(list(SHARES), list(SHARES.values()))[0], chance.random()
        if name == NOISE and chance.random() < 0.5:
            return invented_texts.data(letters, chance)
        if name == PLAIN and chance.random() < 0.2:
            return invented_texts.markup(letters, chance)
        plain = invented_texts.prose(language, letters, chance)
        if form < 0.08:
            language, plain = "en", invented_texts.flag(chance.randint(8, 40), chance)
        elif form < 0.5:
            plain = capitals(plain)
        elif form < 0.55:
            plain = capitals(plain).lower()
        if text := ciphertext(name, plain, language, chance):
            return _as_pasted(text, chance)


def _as_pasted(text: str, chance: Random) -> str:
    if chance.random() < 0.4:
        text = grouped(text, chance.choice([5, 5, 5, 5, 2, 3, 4, 6]))
    if chance.random() < 0.1:
        text = "\n".join(textwrap.wrap(text, chance.randint(30, 80))) or text
    slip = chance.random()
    if slip < 0.04:
        return invented_texts.prose("en", chance.randint(2, max(len(text) // 6, 2)), chance) + ": " + text
    if slip < 0.08:
        at = chance.randrange(len(text))
        return text[:at] + text[at + 1 :]
    return text


def statistics(index: int) -> np.ndarray:
    return np.array(features(example(CLASSES[index % len(CLASSES)], Random(index)), profiles()), np.float32)


def fitted(rows: np.ndarray, labels: np.ndarray) -> list[np.ndarray]:
    """Each layer, as a row for each unit: its bias, and then its weights."""
    held = len(rows) // 20
    mean, spread = rows.mean(axis=0), np.maximum(rows.std(axis=0), 0.3)
    inputs = (rows - mean) / spread
    network = MLPClassifier(HIDDEN, alpha=0.02, batch_size=256, random_state=0, warm_start=True)
    for rate, passes in ((0.003, 14), (0.001, 8), (0.0002, 4)):
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.set_params(learning_rate_init=rate, max_iter=passes).fit(inputs[held:], labels[held:])
    scores = np.log(network.predict_proba(inputs[:held]).astype(float) + 1e-30)

    def loss(sharpness: float) -> float:
        return np.mean(np.log(np.exp(sharpness * scores).sum(axis=1)) - sharpness * scores[range(held), labels[:held]])

    sharpness = minimize_scalar(loss, bounds=(0.3, 2), method="bounded").x
    weights, biases = list(network.coefs_), list(network.intercepts_)
    weights[0] = weights[0] / spread[:, None]
    weights[-1], biases[-1] = weights[-1] * sharpness, biases[-1] * sharpness
    # The bias makes up for the rounding of the weights, which a large mean would magnify.
    biases[0] = biases[0] - mean @ (np.rint(weights[0] * ONE) / ONE)
    return [np.vstack([bias, each]).T for bias, each in zip(biases, weights, strict=True)]


def packed(layers: list[np.ndarray]) -> bytes:
    widths = [layers[0].shape[1] - 1, *map(len, layers)]
    numbers = [number for costs, affinities in tables().values() for number in costs + affinities]
    numbers += [number for layer in layers for number in _whole(layer, ONE)]
    header = "".join(" ".join(map(str, line)) + "\n" for line in (CLASSES, tables(), widths))
    return header.encode() + struct.pack(f"<{len(numbers)}h", *numbers)


def _whole(numbers: np.ndarray, one: int) -> list[int]:
    return np.rint(numbers * one).astype(int).ravel().tolist()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=8000, help="how many texts of each class")
    count = parser.parse_args().each * len(CLASSES)
    profiles()  # Once, for the workers to inherit.
    with Pool() as pool:
        rows = np.array(pool.map(statistics, range(count), 500))
    labels = np.arange(count) % len(CLASSES)
    data = packed(fitted(rows, labels))
    Path(PATH).write_bytes(data)
    model, held = Classifier(data), min(count // 20, 4000)
    loss = -sum(log(model.chances(rows[at].tolist())[CLASSES[labels[at]]]) for at in range(held)) / held
    print(f"{len(data):,} bytes. On {held:,} texts left out, the right class costs {loss:.3f} nats.")


if __name__ == "__main__":
    main()
