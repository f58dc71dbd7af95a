"""Work on many runs of unequal length, such as each word's senses, without a loop."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


def expand(starts: Array, ends: Array) -> tuple[Array, Array]:
    """Join the ranges `starts[i]:ends[i]`. Give each value's `i`, and the values.

    >>> expand(np.array([5, 0]), np.array([7, 1]))
    (array([0, 0, 1]), array([5, 6, 0]))
    """
    sizes = ends - starts
    run = np.arange(len(sizes)).repeat(sizes)
    return run, np.arange(len(run)) + (ends - sizes.cumsum())[run]


def shares(weights: Array, run: Array) -> Array:
    """Scale each run's weights to sum to 1."""
    scaled: Array = weights / np.bincount(run, weights)[run]
    return scaled


def groups(*columns: Array) -> Array:
    """Number the distinct rows of parallel columns of whole numbers, in sorted order.

    >>> groups(np.array([7, 2, 7]), np.array([1, 5, 1]))
    array([1, 0, 1])
    """
    sizes = [int(column.max(initial=0)) + 1 for column in columns]
    return np.unique(np.ravel_multi_index(columns, sizes), return_inverse=True)[1]


def best_of(values: Array, run: Array) -> Array:
    """Give the place of each run's greatest value, or of the first that is as great."""
    order = np.argsort(-values, kind="stable")
    return order[np.unique(run[order], return_index=True)[1]]


def greatest(values: Array, run: Array, runs: int) -> Array:
    """Give each run's greatest value, or 0 if that's more."""
    found = np.zeros(runs, values.dtype)
    np.maximum.at(found, run, values)
    return found
