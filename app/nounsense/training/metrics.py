"""Score probabilities against true labels."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.metrics import confusion_matrix, precision_recall_fscore_support

from nounsense.relations.views.base import Matrix, Rows

_BINS = 10


def reliability(probabilities: Matrix, truth: Rows) -> list[tuple[float, float, int]]:
    """Give the mean confidence, the accuracy and the size of each tenth of the confidence scale."""
    confidence, right = probabilities.max(1), probabilities.argmax(1) == truth
    bins = np.minimum((confidence * _BINS).astype(int), _BINS - 1)
    members = (bins == number for number in np.unique(bins))
    return [(confidence[m].mean(), right[m].mean(), int(m.sum())) for m in members]


def score(
    probabilities: Matrix, truth: Rows, sure: Matrix, labels: Sequence[str]
) -> dict[str, Any]:
    """Give every figure as JSON. `sure` marks the answers that aren't flagged `uncertain`."""
    answers, numbers = probabilities.argmax(1), np.arange(len(labels))
    right = answers == truth
    precision, recall, f1, support = precision_recall_fscore_support(
        truth, answers, labels=numbers, zero_division=0
    )
    gaps = (abs(mean - hits) * size for mean, hits, size in reliability(probabilities, truth))
    columns = zip(precision.tolist(), recall.tolist(), f1.tolist(), support.tolist(), strict=True)
    return {
        "accuracy": float(right.mean()),
        "macro_f1": float(f1[np.union1d(truth, answers)].mean()),
        "weighted_f1": float(f1 @ support / len(truth)),
        "calibration_error": float(sum(gaps) / len(truth)),
        "sure_coverage": float(sure.mean()),
        "sure_accuracy": float(right[sure].mean()) if sure.any() else None,
        "scored": len(truth),
        "labels": list(labels),
        "per_class": {
            label: dict(zip(("precision", "recall", "f1", "support"), figures, strict=True))
            for label, figures in zip(labels, columns, strict=True)
        },
        "confusion": confusion_matrix(truth, answers, labels=numbers).tolist(),
    }
