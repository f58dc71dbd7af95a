"""The paper's automatic threshold: the lowest value in the fullest of ten bins."""

import numpy as np

from nounsense.numerics.ragged import Array

BINS = 10
# Probabilities crowd near zero, so each bin is wider than the last. Similarities are in nats.
PROBABILITY_EDGES = np.geomspace(1e-4, 1, BINS + 1)[:-1]
SIMILARITY_EDGES = np.linspace(1, 11, BINS + 1)[:-1]


def commonest_values(values: Array, groups: Array, edges: Array) -> Array:
    """Give a threshold for each group. Of two bins as full, the lower wins.

    A value below the first edge is in no bin, and a group with none in any gets infinity.
    """
    size = int(groups.max(initial=0)) + 1
    bins = edges.searchsorted(values, "right") - 1
    binned = bins >= 0
    filled = np.bincount((groups * BINS + bins)[binned], minlength=size * BINS)
    chosen = bins == filled.reshape(size, BINS).argmax(axis=1)[groups]
    lowest = np.full(size, np.inf)
    np.minimum.at(lowest, groups[chosen], values[chosen])
    return lowest
