"""Fit the calibration's few numbers to out-of-fold margins."""

import numpy as np
from scipy.optimize import minimize, minimize_scalar

from nounsense.numerics.softmax import softmax
from nounsense.relations.calibration import Blend, Calibration
from nounsense.relations.views.base import Matrix, Rows

SURE_ACCURACY = 0.85


def _log_loss(probabilities: Matrix, targets: Matrix) -> float:
    return float(-(targets * np.log(probabilities + 1e-12)).sum() / len(targets))


def _targets(labels: Rows, count: int) -> Matrix:
    """One-hot rows with Platt's smoothing, so that a few easy rows don't breed certainty."""
    doubt = count / (len(labels) + count) / max(count - 1, 2)
    return np.asarray(np.eye(count)[labels] * (1 - doubt) + doubt / count)


def fit_scale(margins: Matrix, labels: Rows) -> tuple[float, float]:
    """Give the factor on the margins that minimises the log loss, and that loss."""
    if not len(labels):
        return 1.0, 0.0
    targets = _targets(labels, margins.shape[1])
    best = minimize_scalar(
        lambda log: _log_loss(softmax(np.exp(log) * margins), targets), bounds=(-2, 7)
    )
    return float(np.exp(best.x)), float(best.fun)


def fit_calibration(
    margins: Matrix, labels: Rows, unknown: Matrix, unknown_labels: Rows
) -> Calibration:
    """`unknown` holds the margins of compounds in which one noun is unknown."""
    scale = fit_scale(margins, labels)[0]
    unknown_scale = min(fit_scale(unknown, unknown_labels)[0] / scale, 1.0) if len(unknown) else 1.0
    return Calibration(scale, unknown_scale, _threshold(softmax(scale * margins), labels))


def _threshold(probabilities: Matrix, labels: Rows) -> float:
    """Give the lowest confidence above which answers are SURE_ACCURACY right, less one standard
    error. An answer that is likelier wrong than right is always uncertain."""
    confidence, right = probabilities.max(1), probabilities.argmax(1) == labels
    order = np.argsort(-confidence)
    sizes = np.arange(1, len(order) + 1)
    accuracy = np.cumsum(right[order]) / sizes
    error = np.sqrt(SURE_ACCURACY * (1 - SURE_ACCURACY) / sizes)
    enough = np.flatnonzero(accuracy - error >= SURE_ACCURACY)
    return max(0.5, float(confidence[order[enough[-1]]])) if len(enough) else SURE_ACCURACY


def fit_blend(bare: Matrix, margins: Matrix, labels: Rows) -> Blend:
    """A row without a label holds contexts that say nothing, so its target is the bare scores."""
    targets = np.where(labels[:, None] < 0, bare, _targets(labels, bare.shape[1]))
    best = minimize(
        lambda values: _log_loss(Blend(*values)(bare, margins), targets),
        [0.7, 2.0, 2.0, 0.0],
        method="L-BFGS-B",
        bounds=[(0, 1), (0, 30), (0, 30), (-30, 30)],
    )
    return Blend(*best.x.tolist())
