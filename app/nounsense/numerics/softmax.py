"""Turn scores into probabilities."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def softmax(scores: NDArray[Any]) -> NDArray[Any]:
    """Work along the last axis."""
    powers = np.exp(scores - np.maximum.reduce(scores, -1, keepdims=True))
    probabilities: NDArray[Any] = powers / np.add.reduce(powers, -1, keepdims=True)
    return probabilities


def sigmoid(log_odds: NDArray[Any]) -> NDArray[Any]:
    """Go through tanh, which can't overflow."""
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))
