"""One-versus-all SVMs on a weighted sum of kernels, tuned on their training rows alone."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache

import numpy as np
from joblib import cpu_count
from sklearn import config_context
from sklearn.svm import SVC

from nounsense.relations.views.base import Matrix, Rows
from nounsense.training.fit_calibration import fit_scale
from nounsense.training.weights import fit_weights

Block = Callable[[Rows, Rows], Matrix]
COSTS = tuple(2.0**power for power in range(-6, 13, 2))
NO_LABEL = -1
TRAIN_ONLY = -1
_ROWS_AT_ONCE = 512


@dataclass(frozen=True)
class Svms:
    """An SVM for each label. `coefficients` has a row for each support vector in `rows`."""

    rows: Rows
    coefficients: Matrix
    intercepts: Matrix

    def margins(self, kernel: Block, rows: Rows) -> Matrix:
        return np.asarray(kernel(rows, self.rows) @ self.coefficients + self.intercepts)


@dataclass(frozen=True)
class Machine:
    """The final SVMs, what was chosen for them, and each inner fold's rows with its SVMs."""

    weights: Matrix
    cost: float
    kernel: Block
    svms: Svms
    folds: list[tuple[Rows, Svms]]

    def margins(self, rows: Rows) -> Matrix:
        return self.svms.margins(self.kernel, rows)

    def out_of_fold(self, offset: int = 0) -> tuple[Rows, Matrix]:
        """Give the validated rows, and the margins of the rows that lie `offset` after them."""
        margins = [svms.margins(self.kernel, rows + offset) for rows, svms in self.folds]
        return np.concatenate([rows for rows, _ in self.folds]), np.concatenate(margins)


def weighted_sum(blocks: Sequence[Block], weights: Matrix) -> Block:
    def kernel(rows: Rows, columns: Rows) -> Matrix:
        total = np.zeros((len(rows), len(columns)))
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            part = slice(start, start + _ROWS_AT_ONCE)
            for block, weight in zip(blocks, weights.tolist(), strict=True):
                if weight:
                    total[part] += weight * block(rows[part], columns)
        return total

    return kernel


def fit_svms(gram: Matrix, rows: Rows, labels: Rows, count: int, cost: float) -> Svms:
    """Fit on `rows`, whose Gram matrix is given. A row with NO_LABEL is a negative for all."""
    coefficients, intercepts = np.zeros((len(rows), count)), np.zeros(count)

    def fit(label: int) -> None:
        positive = labels == label
        if positive.all() or not positive.any():
            intercepts[label] = 1 if positive.any() else -1
            return
        with config_context(assume_finite=True, skip_parameter_validation=True):
            svm = SVC(kernel="precomputed", C=cost).fit(gram, positive)
        coefficients[svm.support_, label] = svm.dual_coef_[0]
        intercepts[label] = svm.intercept_[0]

    with ThreadPoolExecutor(min(cpu_count(), 8)) as pool:  # libsvm releases the GIL
        list(pool.map(fit, range(count)))
    support = coefficients.any(1)
    return Svms(rows[support], coefficients[support], intercepts)


def fit_machine(
    blocks: Sequence[Block], rows: Rows, labels: Rows, folds: Rows, count: int
) -> Machine:
    """Choose the kernels' weights and C, then fit. `labels` and `folds` are parallel to `rows`."""
    tested = np.flatnonzero(folds != TRAIN_ONLY)
    weights = fit_weights(blocks, rows[tested], labels[tested], count)
    kernel = weighted_sum(blocks, weights)
    gram = kernel(rows, rows)

    @cache
    def validate(step: int) -> tuple[float, list[tuple[Rows, Svms]]]:
        fitted, margins, truth = [], [], []
        for fold in np.unique(folds[tested]):
            train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
            svms = fit_svms(gram[np.ix_(train, train)], train, labels[train], count, COSTS[step])
            fitted.append((rows[test], Svms(rows[svms.rows], svms.coefficients, svms.intercepts)))
            test = test[labels[test] != NO_LABEL]
            margins.append(svms.margins(lambda a, b: gram[np.ix_(a, b)], test))
            truth.append(labels[test])
        return fit_scale(np.concatenate(margins), np.concatenate(truth))[1], fitted

    # The out-of-fold log loss is smooth in C, so walk the grid downhill from C = 1.
    step = COSTS.index(1)
    for direction in (1, -1):
        while 0 <= step + direction < len(COSTS):
            if validate(step + direction)[0] >= validate(step)[0] - 1e-4:
                break
            step += direction
    svms = fit_svms(gram, rows, labels, count, COSTS[step])
    return Machine(weights, COSTS[step], kernel, svms, validate(step)[1])
