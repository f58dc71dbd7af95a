"""Fit the meanings' confidences and thresholds, on compounds that the encoder never saw."""

import random
from typing import Any

import numpy as np
from scipy.optimize import minimize_scalar
from scipy.special import expit, log_expit
from sklearn.linear_model import LogisticRegression

from nounsense.meanings.model import LEAST_ALTERNATIVE
from nounsense.meanings.predicates import NAMES
from nounsense.networks.compounds import CompoundEncoder
from nounsense.training.trainer import misspell
from scripts.build.labels import TESTS, Label, read_labels, true_predicates

CLEAR_ACCURACY, LEAST_COVERAGE = 0.96, 0.66
FALSE_FLAGS, MOST_LITERAL_THRESHOLD = 0.025, 0.7
_CANDIDATES = 2


def calibrate(encoder: CompoundEncoder, labels: list[Label]) -> dict[str, Any]:
    truth = np.array([[name in own for name in NAMES] for own in true_predicates(labels)])
    features = encoder.encode([label.pair for label in labels])
    true, rows = slice(*encoder.meta["heads"]["true"]), np.arange(len(labels))
    odds = features[:, true]
    # Only each compound's likeliest few are ever shown, so the fit is to those.
    shown = rows[:, None], np.argsort(-odds)[:, :_CANDIDATES]
    fit = LogisticRegression(C=100).fit(odds[shown].reshape(-1, 1), truth[shown].ravel())
    scale, bias = float(fit.coef_.item()), float(fit.intercept_.item())
    logits = odds * scale + bias

    chance = random.Random(0)
    misspelt = [misspell(label.pair, chance) for label in labels]
    unknown = np.array([not all(map(encoder.knows, pair)) for pair in misspelt])
    guesses = encoder.encode(misspelt)[unknown, true] * scale + bias
    signs = np.where(truth[rows[unknown], guesses.argmax(1)], 1, -1)
    shift = minimize_scalar(
        lambda by: -log_expit(signs * (guesses.max(1) + by)).sum(), bounds=(-5, 0)
    )

    literal = expit(features[~truth[:, NAMES.index("idiom")], encoder.meta["heads"]["literal"][0]])
    return {
        "calibration": {"scale": scale, "bias": bias, "unknown_shift": float(shift.x)},
        "clear": _clear_threshold(expit(logits.max(1)), truth[rows, logits.argmax(1)]),
        "literal": min(float(np.quantile(literal, FALSE_FLAGS)), MOST_LITERAL_THRESHOLD),
    }


def _clear_threshold(confidence: Any, right: Any) -> float:
    """Give the lowest confidence above which answers are CLEAR_ACCURACY right, if enough are."""
    order = np.argsort(-confidence)
    accuracy = np.cumsum(right[order]) / np.arange(1, len(order) + 1)
    last = max([int(LEAST_COVERAGE * len(order)), *np.flatnonzero(accuracy >= CLEAR_ACCURACY)])
    return float(confidence[order[last]])


def label_chances(labels: list[Label]) -> list[float]:
    """Give the confidence in a label's best predicate and in its others, which is how often a blind
    second labelling has them too, and the most that is left for any that it doesn't list."""
    second = {label.pair: label.predicates for label in read_labels(TESTS / "second.tsv")}
    twice = [(label.predicates, second[label.pair]) for label in labels if label.pair in second]
    best = np.mean([first[0] in again for first, again in twice])
    others = np.mean([name in again for first, again in twice for name in first[1:]])
    return [round(float(best), 3), round(float(others), 3), 0.8 * LEAST_ALTERNATIVE]
