"""Nouns are alike if their senses share WordNet hypernyms and noun-noun cluster codes."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

import numpy as np

from nounsense.relations.views.base import Matrix, Rows
from nounsense.relations.views.per_noun import PerNounView

_CODES_WEIGHT = 0.5


class SensesView(PerNounView):
    name = "senses"

    @cached_property
    def _classes(self) -> tuple[list[str], Any]:
        from scipy.sparse import hstack
        from sklearn.preprocessing import normalize

        from nounsense.senses.classes import noun_classes

        nouns, hypernyms, codes, self.resources.digests["classes"] = noun_classes()
        parts = [normalize(hypernyms.sqrt())]
        if codes.nnz:
            parts.append(_CODES_WEIGHT * normalize(codes.sqrt()))
        # A noun of several words is read by its last, which halves the model's table.
        words = [number for number, noun in enumerate(nouns) if " " not in noun]
        return [nouns[number] for number in words], normalize(hstack(parts, format="csr")[words])

    def nouns(self) -> Sequence[str]:
        return self._classes[0]

    def gram(self, nouns: Rows) -> Matrix:
        vectors = self._classes[1][nouns]
        return np.asarray((vectors @ vectors.T).toarray())

    def weighted_sums(self, nouns: Rows, weights: Matrix) -> Matrix:
        vectors = self._classes[1]
        return np.asarray(vectors @ (vectors[nouns].T @ weights))
