"""Split rows into folds that are stratified by label and keep each group together."""

from collections.abc import Hashable, Sequence

import numpy as np
from numpy.typing import NDArray

from nounsense.relations.views.base import Rows
from nounsense.training.svm import TRAIN_ONLY

FOLDS = 5
_MOST_ROWS_FOR_ALL_FOLDS = 4000
_HELD_OUT_ROWS = 3000
_LEAST_FRESH_ROWS = 20


def split(groups: Sequence[Hashable], labels: Rows, seed: int) -> Rows:
    """Deal the groups out to the folds in turn, a label at a time, in a seeded order."""
    order = np.random.default_rng(seed).permutation(len(groups))
    fold_of: dict[Hashable, int] = {}
    for row in order[np.argsort(labels[order], kind="stable")]:
        fold_of.setdefault(groups[row], len(fold_of) % FOLDS)
    return np.array([fold_of[group] for group in groups], np.intp)


def testable(learned: NDArray[np.bool_]) -> NDArray[np.bool_]:
    """Mark the rows that no view has learned from, or all rows if too few of those exist."""
    return ~learned if (~learned).sum() >= _LEAST_FRESH_ROWS else np.ones_like(learned)


def inner_folds(
    groups: Sequence[Hashable], labels: Rows, learned: NDArray[np.bool_], seed: int
) -> Rows:
    """Give the folds for tuning and calibrating. A large set holds out a single slice."""
    folds = np.where(testable(learned), split(groups, labels, seed), TRAIN_ONLY)
    if len(folds) <= _MOST_ROWS_FOR_ALL_FOLDS:
        return folds
    tested = folds != TRAIN_ONLY
    joined = max(1, min(_HELD_OUT_ROWS, len(folds) // 4) * FOLDS // tested.sum())
    return np.where(tested & (folds < joined), 0, TRAIN_ONLY)
