"""The paper's relational views: gap-weighted subsequences of the sentences that hold both nouns."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import ClassVar

import numpy as np

from nounsense.artifacts.folder import Arrays
from nounsense.reading.contexts import Context
from nounsense.relations.kernels.sparse import Index, Term, Vector, gram, jensen_shannon, product
from nounsense.relations.kernels.strings import distribution, mean_unit, subsequences
from nounsense.relations.views.base import Batch, Kernel, Matrix, Rows, Scorer, View

LENGTHS = (2, 3)
_MOST_PATTERNS = 100_000


def _joined(vectors: Sequence[Vector]) -> Vector:
    """Adding kernels is joining their vectors, since no two lengths share a key."""
    keys, values = (np.concatenate(column) for column in zip(*vectors, strict=True))
    order = keys.argsort()
    return Vector(keys[order], values[order])


class _SetView(View):
    reads_contexts = True
    term: ClassVar[Term]

    @staticmethod
    @abstractmethod
    def embed(contexts: Sequence[Context]) -> Vector: ...

    @abstractmethod
    def _freeze(self, support: Index, coefficients: Matrix) -> Arrays: ...

    def kernels(self, batch: Batch) -> list[Kernel]:
        vectors = [self.embed(contexts) for contexts in batch.contexts]
        matrix = gram(vectors, type(self).term).astype(np.float32)

        def freeze(rows: Rows, coefficients: Matrix) -> Arrays:
            return self._freeze(Index.of([vectors[row] for row in rows]), coefficients)

        return [Kernel(lambda rows, columns: matrix[rows].take(columns, 1), freeze)]


class RelationalView(_SetView):
    """The `jsd` set kernel, which is the paper's best. The model keeps its support vectors."""

    name = "relational"
    term = jensen_shannon

    @staticmethod
    def embed(contexts: Sequence[Context]) -> Vector:
        sets = ([subsequences(c.tokens, length) for c in contexts] for length in LENGTHS)
        return _joined([distribution(features) for features in sets])

    def _freeze(self, support: Index, coefficients: Matrix) -> Arrays:
        return {
            "keys": support.keys,
            "rows": support.rows.astype(np.int32),
            "values": support.values.astype(np.float32),
            "coefficients": coefficients,
        }

    def scorer(self, frozen: Sequence[Arrays]) -> Scorer:
        return _SupportSets(*frozen)


class _SupportSets(Scorer):
    def __init__(self, frozen: Arrays) -> None:
        self._coefficients = frozen["coefficients"]
        index = Index(frozen["keys"], frozen["rows"], frozen["values"], len(self._coefficients))
        self._compare = partial(index.compare, term=jensen_shannon)

    def margins(self, batch: Batch) -> Matrix:
        kernel = (self._compare(RelationalView.embed(contexts)) for contexts in batch.contexts)
        return np.array([row @ self._coefficients for row in kernel])


class PatternsView(_SetView):
    """The `ave` set kernel at l = 2. It is linear, so its SVMs fold into a weight per pattern."""

    name = "patterns"
    term = product

    @staticmethod
    def embed(contexts: Sequence[Context]) -> Vector:
        return mean_unit([subsequences(context.tokens, 2) for context in contexts])

    def _freeze(self, support: Index, coefficients: Matrix) -> Arrays:
        keys, slots = np.unique(support.keys, return_inverse=True)
        terms = (support.values * label[support.rows] for label in coefficients.T)
        weights = np.stack([np.bincount(slots, label, len(keys)) for label in terms], 1)
        heaviest = np.sort(np.argsort(-np.abs(weights).max(1), kind="stable")[:_MOST_PATTERNS])
        return {"keys": keys[heaviest], "weights": weights[heaviest].astype(np.float16)}

    def scorer(self, frozen: Sequence[Arrays]) -> Scorer:
        return _PatternWeights(*frozen)


class _PatternWeights(Scorer):
    def __init__(self, frozen: Arrays) -> None:
        self._keys = frozen["keys"]
        self._weights = frozen["weights"].astype(np.float32)

    def margins(self, batch: Batch) -> Matrix:
        margins = []
        for keys, values in map(PatternsView.embed, batch.contexts):
            slots = self._keys[:-1].searchsorted(keys)
            kept = self._keys[slots] == keys
            margins.append(values[kept] @ self._weights[slots[kept]])
        return np.array(margins)
