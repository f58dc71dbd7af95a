"""Gaussian kernels on what the two distilled networks make of a compound and of its sentences."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays
from nounsense.networks.sentences import pooled
from nounsense.numerics import Dense
from nounsense.relations.kernels.dense import Gaussian
from nounsense.relations.views.base import Batch, Kernel, Matrix, Rows, Scorer, View

_ROWS_AT_ONCE = 64


def _kernel(features: Dense, start: int, end: int) -> Kernel:
    """Each block of features has a total variance near 1, so one gamma suits them all."""
    vectors, gamma = np.ascontiguousarray(features[:, start:end]), 0.5

    def freeze(rows: Rows, coefficients: Matrix) -> Arrays:
        return {
            "support": vectors[rows].astype(np.float16),
            "coefficients": coefficients.astype(np.float32),
            "columns": np.array([start, end]),
            "gamma": np.array(gamma),
        }

    return Kernel(lambda rows, columns: Gaussian(vectors[columns], gamma)(vectors[rows]), freeze)


class _SupportVectors(Scorer):
    def __init__(
        self, frozen: Arrays, embed: Callable[[Batch], Dense], knows: Callable[[str], bool]
    ) -> None:
        # In single precision, the order in which BLAS adds would let a score follow its batch.
        self._kernel = Gaussian(frozen["support"].astype(float), float(frozen["gamma"]))
        self._coefficients = frozen["coefficients"].astype(float)
        self._columns = slice(*frozen["columns"].tolist())
        self._embed, self._knows = embed, knows

    def margins(self, batch: Batch) -> Matrix:
        features = self._embed(batch)[:, self._columns]
        starts = range(0, len(features), _ROWS_AT_ONCE)
        parts = [self._kernel(features[i : i + _ROWS_AT_ONCE]) @ self._coefficients for i in starts]
        return parts[0] if len(parts) == 1 else np.concatenate(parts)

    def knows(self, noun: str) -> bool:
        return self._knows(noun)


class EncoderView(View):
    name = "encoder"

    def _embed(self, batch: Batch) -> Dense:
        return batch.encoded(self.resources.encoder)

    def kernels(self, batch: Batch) -> list[Kernel]:
        blocks = self.resources.encoder.blocks.values()
        return [_kernel(self._embed(batch), *block) for block in blocks]

    def scorer(self, frozen: Arrays) -> Scorer:
        return _SupportVectors(frozen, self._embed, self.resources.encoder.knows)

    def knows(self, noun: str) -> bool:
        return self.resources.encoder.knows(noun)

    def has_learned(self, batch: Batch) -> NDArray[np.bool_]:
        return self.resources.encoder.has_learned(batch.pairs)


class ReaderView(View):
    name = "reader"
    reads_contexts = True

    def _embed(self, batch: Batch) -> Dense:
        said = batch.said(self.resources.reader, [one for own in batch.contexts for one in own])
        return pooled(said.relation, list(map(len, batch.contexts)))

    def kernels(self, batch: Batch) -> list[Kernel]:
        features = self._embed(batch)
        return [_kernel(features, 0, features.shape[1])]

    def scorer(self, frozen: Arrays) -> Scorer:
        self.resources.reader  # noqa: B018  (loaded now, so that a damaged folder is refused now)
        return _SupportVectors(frozen, self._embed, self.knows)

    def has_learned(self, batch: Batch) -> NDArray[np.bool_]:
        return self.resources.reader.has_learned(batch.pairs)
