"""Kernels that add up one term for each feature that two sparse vectors share.

Only shared features cost anything: each vector is matched against an inverted index of the others.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Term = Callable[[Floats, Floats], Floats]
_BLOCK_ENTRIES = 2_000_000


class Vector(NamedTuple):
    """A sparse vector: distinct feature keys in rising order, and their positive values."""

    keys: NDArray[Any]
    values: NDArray[Any]

    @classmethod
    def summed(cls, keys: NDArray[Any], values: NDArray[Any]) -> Self:
        """Add up the values of equal keys."""
        distinct, slots = np.unique(keys, return_inverse=True)
        return cls(distinct, np.bincount(slots, values, len(distinct)).astype(np.float64))


def jensen_shannon(p: Floats, q: Floats) -> Floats:
    """The term p·log2((p + q)/p) + q·log2((p + q)/q), which makes k(p, p) = 2."""
    both = p + q
    return p * np.log2(both / p) + q * np.log2(both / q)


def product(p: Floats, q: Floats) -> Floats:
    """The term of the dot product."""
    return p * q


@dataclass(frozen=True)
class Index:
    """The entries of `size` vectors, ordered by key and then by row."""

    keys: NDArray[Any]
    rows: NDArray[Any]
    values: Floats
    size: int

    @classmethod
    def of(cls, vectors: Sequence[Vector]) -> Self:
        return cls._with_places(vectors)[0]

    @classmethod
    def _with_places(cls, vectors: Sequence[Vector]) -> tuple[Self, NDArray[np.intp]]:
        keys = np.concatenate([vector.keys for vector in vectors])
        values = np.concatenate([vector.values for vector in vectors], dtype=np.float64)
        rows = np.repeat(np.arange(len(vectors)), [len(vector.keys) for vector in vectors])
        order = np.argsort(keys, kind="stable")
        places = np.empty_like(order)
        places[order] = np.arange(len(order))
        return cls(keys[order], rows[order], values[order], len(vectors)), places

    def compare(self, vector: Vector, term: Term) -> Floats:
        """Give the kernel between `vector` and each indexed vector."""
        starts = self.keys.searchsorted(vector.keys)
        counts = self.keys.searchsorted(vector.keys, "right") - starts
        return self._add_terms(vector.values, starts, counts, term)

    def _add_terms(
        self, values: NDArray[Any], starts: NDArray[Any], counts: NDArray[Any], term: Term
    ) -> Floats:
        """Match each value with the `counts` entries that begin at its place in `starts`."""
        entries = np.repeat(starts - np.cumsum(counts) + counts, counts)
        entries += np.arange(len(entries))
        terms = term(np.repeat(values.astype(np.float64), counts), self.values[entries])
        return np.bincount(self.rows[entries], terms, self.size).astype(np.float64, copy=False)


def gram(vectors: Sequence[Vector], term: Term) -> Floats:
    """Give the kernel between every two vectors, working through the features a block at a time."""
    upper = np.zeros((len(vectors), len(vectors)))
    for block in _feature_blocks(vectors):
        index, places = Index._with_places(block)
        later = index.keys.searchsorted(index.keys, "right")[places] - places - 1
        bounds = np.cumsum([0, *(len(vector.keys) for vector in block)])
        for row, (start, end) in enumerate(pairwise(bounds.tolist())):
            shared = start + np.flatnonzero(later[start:end])
            at = places[shared]
            upper[row] += index._add_terms(index.values[at], at + 1, later[shared], term)
    upper += upper.T
    own = (vector.values.astype(np.float64) for vector in vectors)
    np.fill_diagonal(upper, [term(values, values).sum() for values in own])
    return upper


def _feature_blocks(vectors: Sequence[Vector]) -> Iterator[Sequence[Vector]]:
    count = -(-sum(len(vector.keys) for vector in vectors) // _BLOCK_ENTRIES)
    if count <= 1:
        yield vectors
        return
    sample = np.sort(np.concatenate([v.keys[row % 97 :: 97] for row, v in enumerate(vectors)]))
    limits = sample[np.arange(1, count) * len(sample) // count]
    cuts = [[0, *vector.keys.searchsorted(limits).tolist(), len(vector.keys)] for vector in vectors]
    for block in range(count):
        parts = (slice(cut[block], cut[block + 1]) for cut in cuts)
        yield [Vector(v.keys[part], v.values[part]) for v, part in zip(vectors, parts, strict=True)]
