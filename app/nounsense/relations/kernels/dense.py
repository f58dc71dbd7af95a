"""The Gaussian kernel on dense vectors."""

import numpy as np

from nounsense.numerics import Dense


class Gaussian:
    """exp(-gamma·|x - y|²) against fixed vectors y, as one matrix product."""

    def __init__(self, vectors: Dense, gamma: float) -> None:
        self._gamma = np.float32(gamma)
        self._scaled = np.ascontiguousarray(2 * self._gamma * vectors.T)
        self._lengths = self._gamma * np.square(vectors).sum(1)

    def __call__(self, queries: Dense) -> Dense:
        exponent: Dense = queries @ self._scaled
        exponent -= self._lengths
        exponent -= self._gamma * np.square(queries).sum(1, keepdims=True)
        return np.exp(exponent, out=exponent)
