"""Embed sets of token strings, after Ó Séaghdha and Copestake 2009, sections 3.3 and 3.4.

A feature's key is a 64-bit hash of its tokens, so no vocabulary has to be built or stored.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.numerics.keys import text_key
from nounsense.relations.kernels.sparse import Floats, Vector

String = Sequence[str]
DECAY = 0.5
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_EMPTY = Vector(np.empty(0, np.uint64), np.empty(0))
_token_key = lru_cache(1 << 14)(text_key)


@cache
def _positions(size: int, length: int) -> tuple[NDArray[np.intp], Floats]:
    positions = np.array(list(combinations(range(size), length)), np.intp).reshape(-1, length)
    return positions.T.copy(), DECAY ** (positions[:, -1] - positions[:, 0] + 1.0)


def subsequences(string: String, length: int) -> tuple[NDArray[np.uint64], Floats]:
    """List every subsequence of `length` tokens, with the weight DECAY^(last - first + 1)."""
    tokens = np.array(list(map(_token_key, string)), np.uint64)
    positions, weights = _positions(len(string), length)
    keys = tokens[positions[0]]
    for position in positions[1:]:
        keys = keys * _MULTIPLIER + tokens[position]
    return keys, weights


Features = Sequence[tuple[NDArray[Any], NDArray[Any]]]


def distribution(features: Features) -> Vector:
    """Embed a set for the `jsd` kernel: the sum of its strings' features, scaled to sum to 1."""
    if not features:
        return _EMPTY
    keys, values = Vector.summed(*map(np.concatenate, zip(*features, strict=True)))
    return Vector(keys, (values / values.sum()).astype(np.float32))


def mean_unit(features: Features) -> Vector:
    """Embed a set for the `ave` kernel: the mean of its strings' unit vectors.

    A dot product of two such is the mean of the pairwise normalised string kernels.
    """
    sizes = [len(keys) for keys, _ in features]
    if not any(sizes):
        return _EMPTY
    keys, values = map(np.concatenate, zip(*features, strict=True))
    distinct, slots = np.unique(keys, return_inverse=True)
    owners = np.repeat(np.arange(len(features)), sizes)
    # A string's length needs each of its subsequences summed first, as one may occur twice.
    cells, sums = Vector.summed(owners * len(distinct) + slots, values)
    lengths = np.sqrt(np.bincount(cells // len(distinct), sums * sums))
    means = np.bincount(slots, values / lengths[owners]) / len(features)
    return Vector(distinct, means.astype(np.float32))
