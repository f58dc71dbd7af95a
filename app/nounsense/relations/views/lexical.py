"""The paper's lexical view: nouns are alike if they are coordinated with the same nouns."""

from collections.abc import Sequence

import numpy as np

from nounsense.relations.kernels.sparse import Index, gram, jensen_shannon
from nounsense.relations.views.base import Matrix, Rows
from nounsense.relations.views.per_noun import PerNounView

_NOUNS_AT_ONCE = 128


class LexicalView(PerNounView):
    name = "lexical"

    def nouns(self) -> Sequence[str]:
        return self.resources.nouns.nouns

    def gram(self, nouns: Rows) -> Matrix:
        distributions = self.resources.nouns.distributions
        return gram([distributions[noun] for noun in nouns], jensen_shannon)

    def weighted_sums(self, nouns: Rows, weights: Matrix) -> Matrix:
        distributions = self.resources.nouns.distributions
        index = Index.of(distributions)
        sums = np.zeros((len(distributions), weights.shape[1]))
        for start in range(0, len(nouns), _NOUNS_AT_ONCE):
            part = slice(start, start + _NOUNS_AT_ONCE)
            rows = [index.compare(distributions[noun], jensen_shannon) for noun in nouns[part]]
            sums += np.array(rows).T @ weights[part]
        return sums
