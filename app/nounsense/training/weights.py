"""Weigh several kernels by how likely their sum makes the labels."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.linalg import cho_factor, lapack
from scipy.optimize import minimize

from nounsense.relations.views.base import Matrix, Rows

_MOST_ROWS = 1500
_LEAST_SHARE = 0.005


def fit_weights(
    blocks: Sequence[Callable[[Rows, Rows], Matrix]], rows: Rows, labels: Rows, count: int
) -> Matrix:
    """Maximise the marginal likelihood of a Gaussian process on the one-hot labels.

    That is smooth and takes a second, where a grid of SVMs would take minutes. The weights are
    scaled so that the sum has a variance of 1, and a kernel with a negligible share gets 0.
    """
    if len(blocks) == 1:
        return np.ones(1)
    sample = np.random.default_rng(0).permutation(len(rows))[:_MOST_ROWS]
    grams = np.array([block(rows[sample], rows[sample]) for block in blocks], np.float64)
    variances = np.maximum([gram.diagonal().mean() - gram.mean() for gram in grams], 1e-3)
    flat = grams.reshape(len(grams), -1) / variances[:, None]
    targets = (labels[sample, None] == np.arange(count)).astype(float)
    targets -= targets.mean(0)
    targets /= targets.std() or 1

    def loss(logs: Matrix) -> tuple[float, Matrix]:
        weights, noise = np.exp(logs[:-1]), np.exp(logs[-1])
        covariance = (weights @ flat).reshape(len(sample), -1)
        covariance.flat[:: len(sample) + 1] += noise
        factor, _ = cho_factor(covariance.T, lower=True, overwrite_a=True, check_finite=False)
        log_determinant = 2 * np.log(factor.diagonal()).sum()
        inverse = np.tril(lapack.dpotri(factor, lower=True, overwrite_c=True)[0])
        inverse += np.tril(inverse, -1).T
        solved = inverse @ targets
        slope = inverse - solved @ (solved.T / count)
        gradient = np.append(weights * (flat @ slope.ravel()), noise * slope.trace())
        value = log_determinant + (solved * targets).sum() / count
        # A weak prior keeps a small training set from ruling a view out.
        value += 0.05 * np.square(logs - start).sum()
        return value / len(sample), (gradient + 0.1 * (logs - start)) / len(sample)

    start = np.log([0.5 / len(blocks)] * len(blocks) + [0.4])
    bounds, options = [(-9, 4)] * len(blocks) + [(-5, 2)], {"maxiter": 20, "ftol": 1e-4}
    best = minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds, options=options)
    shares = np.exp(best.x[:-1]) / np.exp(best.x[:-1]).sum()
    return np.where(shares >= _LEAST_SHARE, shares / variances, 0.0)
