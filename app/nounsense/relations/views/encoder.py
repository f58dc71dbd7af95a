"""Gaussian kernels on what the two distilled networks make of a compound and of its sentences."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays
from nounsense.networks.compounds import CompoundEncoder
from nounsense.networks.sentences import pooled
from nounsense.numerics import Dense
from nounsense.relations.kernels.dense import GaussianSums, gaussian, on_grid
from nounsense.relations.views.base import Batch, Kernel, Matrix, Rows, Scorer, View

_GAMMA = 0.5  # each block of features has a total variance near 1, so one suits them all


def _kernel(features: Dense, start: int, end: int) -> Kernel:
    vectors = on_grid(features[:, start:end]).astype(np.float16).astype(np.float32)

    def freeze(rows: Rows, coefficients: Matrix) -> Arrays:
        return {
            "support": vectors[rows].astype(np.float16),
            "coefficients": coefficients.astype(np.float32),
            "columns": np.array([start, end]),
            "gamma": np.array(_GAMMA),
        }

    return Kernel(lambda rows, columns: gaussian(vectors[rows], vectors[columns], _GAMMA), freeze)


class _SupportVectors(Scorer):
    def __init__(self, frozen: Sequence[Arrays], embed: Callable[[Batch], Dense]) -> None:
        self._embed = embed
        self._sums = GaussianSums(
            [it["support"] for it in frozen],
            [it["coefficients"] for it in frozen],
            [slice(*it["columns"].tolist()) for it in frozen],
            float(frozen[0]["gamma"]),
        )

    def margins(self, batch: Batch) -> Matrix:
        return self._sums(self._embed(batch))


class _EncodedCompounds(_SupportVectors):
    def __init__(self, frozen: Sequence[Arrays], encoder: CompoundEncoder) -> None:
        super().__init__(frozen, lambda batch: batch.encoded(encoder))
        self._encoder = encoder

    def strangers(self, nouns: Iterable[str]) -> set[str]:
        return self._encoder.strangers(nouns)


class EncoderView(View):
    name = "encoder"

    def kernels(self, batch: Batch) -> list[Kernel]:
        encoder = self.resources.encoder
        return [_kernel(batch.encoded(encoder), *block) for block in encoder.blocks.values()]

    def scorer(self, frozen: Sequence[Arrays]) -> Scorer:
        return _EncodedCompounds(frozen, self.resources.encoder)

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

    def scorer(self, frozen: Sequence[Arrays]) -> Scorer:
        self.resources.reader  # noqa: B018  (loaded now, so that a damaged folder is refused now)
        return _SupportVectors(frozen, self._embed)

    def has_learned(self, batch: Batch) -> NDArray[np.bool_]:
        return self.resources.reader.has_learned(batch.pairs)
