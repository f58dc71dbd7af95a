"""The Gaussian kernel on dense vectors."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.numerics import Dense


class Gaussian:
    """exp(-gamma·|x - y|²) against fixed vectors y, as one matrix product, in their precision."""

    def __init__(self, vectors: NDArray[Any], gamma: float) -> None:
        # With |x|² and 1 appended to x, the product is the whole exponent.
        lengths = np.square(vectors).sum(1)
        self._terms = gamma * np.vstack([2 * vectors.T, -np.ones_like(lengths), -lengths])

    def __call__(self, queries: Dense) -> NDArray[Any]:
        extended = np.ones((len(queries), len(self._terms)), self._terms.dtype)
        own = extended[:, :-2]
        own[:] = queries
        extended[:, -2] = np.vecdot(own, own)
        exponent: NDArray[Any] = extended @ self._terms
        np.exp(exponent, out=exponent)
        return exponent
