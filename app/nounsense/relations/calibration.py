"""Turn the SVMs' margins into probabilities."""

from dataclasses import dataclass

import numpy as np

from nounsense.numerics.softmax import sigmoid, softmax
from nounsense.relations.views.base import Matrix


@dataclass(frozen=True)
class Blend:
    """How far contexts move the scores of the bare compound.

    The contexts either speak of the relation or don't, and their largest margin says which is
    likelier. If they don't, the bare scores stand. If they do, the two kinds of evidence multiply.
    """

    prior: float
    scale: float
    gate_slope: float
    gate_intercept: float

    def weight(self, margins: Matrix) -> Matrix:
        return sigmoid(self.gate_slope * margins.max(1, keepdims=True) + self.gate_intercept)

    def __call__(self, bare: Matrix, margins: Matrix) -> Matrix:
        informed = softmax(self.prior * np.log(bare + 1e-12) + self.scale * margins)
        return np.asarray(bare + self.weight(margins) * (informed - bare))


@dataclass(frozen=True)
class Calibration:
    """`scale` multiplies the margins, and `unknown_scale` does so again for each unknown noun.

    An answer is uncertain below `threshold`, and with an unknown noun at any confidence.
    """

    scale: float
    unknown_scale: float
    threshold: float

    def __call__(self, margins: Matrix, unknown_nouns: Matrix) -> Matrix:
        return softmax(margins * (self.scale * self.unknown_scale**unknown_nouns)[:, None])

    def sure(self, probabilities: Matrix, unknown_nouns: Matrix) -> Matrix:
        return np.asarray((probabilities.max(1) >= self.threshold) & (unknown_nouns == 0))
