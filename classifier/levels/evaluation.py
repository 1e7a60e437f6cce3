"""Scoring a level classifier as the paper does, and on harder terms."""

from collections import Counter, defaultdict
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from sklearn import metrics

from geocordon.classifier.generator.typos import mistype
from geocordon.classifier.levels.examples import Component, Components
from geocordon.classifier.levels.features import LEVELS
from geocordon.classifier.levels.inference import LevelClassifier
from geocordon.classifier.training.recipe import Job
from geocordon.classifier.weights import read_card
from geocordon.data.folding import fold


class LevelScores(NamedTuple):
    level: str
    components: int
    precision: float
    recall: float
    f1: float
    auc: float
    roc: tuple[list[float], list[float]]  # the rates of false and of true positives


class Evaluation(NamedTuple):
    protocol: str
    accuracy: float
    look_up: float  # the accuracy of looking each name up in the training rows
    confusion: list[list[int]]  # a row for each true level, a column for each predicted one
    levels: list[LevelScores]  # those that the test holds


def evaluate_classifier(folder: Path, job: Job) -> list[Evaluation]:
    """Test on the rows that were held out of the model's training: as spelt, and with a typo in each."""
    settings, classifier = read_card(folder)["settings"], LevelClassifier(folder)
    training, test = Components(job).split(settings["seed"], unseen=settings["withhold_names"])
    protocol = "unseen names" if settings["withhold_names"] else "the paper's split"
    rng, names = Random(settings["seed"]), [area.name for _, area in test]
    writings = {protocol: names, f"{protocol}, misspelt": [mistype(name, rng) for name in names]}
    return [_score(title, classifier, texts, test, training) for title, texts in writings.items()]


def plot_curves(evaluations: list[Evaluation], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(4.5 * len(evaluations), 4.5), layout="constrained")
    for axes, evaluation in zip(
        figure.subplots(1, len(evaluations), squeeze=False)[0], evaluations, strict=True
    ):
        for level in evaluation.levels:
            axes.plot(
                *level.roc, f"C{LEVELS.index(level.level)}", label=f"{level.level} (AUC {level.auc:.3f})"
            )
        axes.set(
            title=evaluation.protocol.capitalize(), xlabel="False positive rate", ylabel="True positive rate"
        )
        axes.legend(loc="lower right")
    figure.savefig(path)


def _score(
    protocol: str,
    classifier: LevelClassifier,
    texts: list[str],
    test: list[Component],
    training: list[Component],
) -> Evaluation:
    countries, truth = [row.country for row in test], np.array([row.area.level for row in test])
    probabilities = classifier.probabilities(texts, countries)
    predicted = probabilities.argmax(axis=1)
    levels = [
        _level_scores(level, truth == level, predicted == level, probabilities[:, level])
        for level in np.unique(truth).tolist()
    ]
    confusion = metrics.confusion_matrix(truth, predicted, labels=range(len(LEVELS))).tolist()
    looked_up = _look_up(texts, countries, training)
    return Evaluation(
        protocol, float(np.mean(predicted == truth)), float(np.mean(looked_up == truth)), confusion, levels
    )


def _level_scores(level: int, actual: np.ndarray, predicted: np.ndarray, chances: np.ndarray) -> LevelScores:
    precision, recall, f1, _ = metrics.precision_recall_fscore_support(
        actual, predicted, average="binary", zero_division=0
    )
    false_rates, true_rates = (
        ([0, 0, 1], [0, 1, 1]) if actual.all() else metrics.roc_curve(actual, chances)[:2]
    )
    auc, roc = metrics.auc(false_rates, true_rates), (list(false_rates), list(true_rates))
    return LevelScores(LEVELS[level], int(actual.sum()), precision, recall, f1, auc, roc)


def _look_up(texts: list[str], countries: list[str], training: list[Component]) -> np.ndarray:
    """Give each name its commonest level, and an unknown one the level of most names in its country."""
    seen: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    for row, count in Counter(training).items():
        seen[row.name][row.area.level] += count
        seen[row.country, ""][row.area.level] += 1
    keys = zip(countries, map(fold, texts), strict=True)
    return np.array(
        [(seen.get(key) or seen[key[0], ""] or Counter([1])).most_common(1)[0][0] for key in keys]
    )
