"""The Gaussian kernel on dense vectors."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.numerics import Dense, in_slices

# Products of short vectors on this grid are exact in single precision, so the order in which BLAS
# adds them, which follows the size of a batch, changes nothing.
_GRID = np.float32(1024)


def on_grid(vectors: Dense) -> Dense:
    return np.asarray(np.rint(vectors * _GRID) / _GRID)


def gaussian(vectors: Dense, others: Dense, gamma: float) -> Dense:
    """Give exp(-gamma·|x - y|²) for each of `vectors` and each of `others`."""
    exponents = 2 * gamma * vectors @ others.T
    exponents -= gamma * np.vecdot(vectors, vectors)[:, None]
    exponents -= gamma * np.vecdot(others, others)
    return np.asarray(np.exp(exponents, out=exponents))


class GaussianSums:
    """Weighted sums of Gaussians around support vectors, over several blocks of columns at once.

    The kernel is exp(2·gamma·x·y) · exp(-gamma·|x|²) · exp(-gamma·|y|²), and the last factor goes
    into the weights. The first release's support vectors are off the grid, and need double
    precision.
    """

    def __init__(
        self,
        supports: Sequence[NDArray[Any]],
        weights: Sequence[NDArray[Any]],
        columns: Sequence[slice],
        gamma: float,
    ) -> None:
        supports = [it.astype(np.float32) for it in supports]
        self._exact = all(np.array_equal(on_grid(it), it) for it in supports)
        self._type = kind = np.float32 if self._exact else np.float64
        self._columns, self._width = columns, max(it.stop for it in columns)
        self._terms = [np.ascontiguousarray(2 * gamma * it.T, kind) for it in supports]
        self._halves = np.zeros((self._width, len(columns)), kind)
        for block, own in enumerate(columns):
            self._halves[own, block] = gamma
        lengths = np.square(
            np.hstack([np.linalg.norm(it.astype(float), axis=1) for it in supports])
        )
        self._weights = np.ascontiguousarray(np.vstack(weights).T * np.exp(-gamma * lengths), kind)

    def __call__(self, features: Dense) -> NDArray[Any]:
        own = features[:, : self._width]
        return in_slices(self._sums, on_grid(own) if self._exact else own.astype(float))

    def _sums(self, queries: NDArray[Any]) -> NDArray[Any]:
        kernel = np.empty((len(queries), len(self._terms), self._terms[0].shape[1]), self._type)
        for block, terms in enumerate(self._terms):
            np.matmul(queries[:, self._columns[block]], terms, out=kernel[:, block])
        kernel -= (np.square(queries) @ self._halves)[:, :, None]
        np.exp(kernel, out=kernel)
        # One product for each row, so that its sum too is the same in any batch.
        return np.asarray(np.matvec(self._weights, kernel.reshape(len(queries), -1)))
