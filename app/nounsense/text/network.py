"""The tagger's convolutional network, in NumPy.

Activations are rounded to whole numbers and weights are small multiples of 1/256, so every sum is
exact in float32. A result therefore depends neither on the batch nor on the BLAS library.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
DILATIONS = (1, 1, 2, 2, 2, 1)
TAG_LAYERS = 3  # tags are read off half-way up, which makes context sentences cheap
TAG_REACH = sum(DILATIONS[:TAG_LAYERS])
GAP = max(DILATIONS)  # silent rows between sentences
STATE_SCALE, WEIGHT_SCALE = 32, 256
# How a token is tied to the next: not at all, as two common nouns of one compound, as a name
# before a common noun, or as two words of a name.
UNLINKED, COMMON, NAME_MODIFIER, NAME = range(4)


class Network:
    """Sentences come as the bytes of their tokens' int32 embedding rows, `features` to a token."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]], features: int):
        self._table = arrays["table"]
        self._features = features
        self._weights, self._biases, self._tags, self._tag_bias, self._links, self._link_bias = (
            arrays[name].astype(np.float32) / WEIGHT_SCALE
            for name in ("weights", "biases", "tags", "tag_bias", "links", "link_bias")
        )

    def tags(self, sentences: Sequence[bytes]) -> list[int]:
        """Give each token's likeliest tag. `GAP` meaningless entries follow each sentence."""
        scores = self._states(sentences, TAG_LAYERS) @ self._tags + self._tag_bias
        best: list[int] = scores.argmax(1).tolist()
        return best

    def links(self, sentences: Sequence[bytes]) -> Floats:
        """Give each token's probabilities for the four kinds of link, laid out as in `tags`."""
        scores = self._states(sentences, len(DILATIONS)) @ self._links + self._link_bias
        odds: Floats = np.exp((scores - scores.max(1, keepdims=True)) / STATE_SCALE)
        odds /= odds.sum(1, keepdims=True)
        return odds

    def _states(self, sentences: Sequence[bytes], layers: int) -> Floats:
        gap = bytes(4 * self._features * GAP)
        rows = np.frombuffer(gap.join([*sentences, b""]), np.int32).reshape(-1, self._features).T
        silent = np.flatnonzero(rows[-1] == 0)
        state: Floats = self._table.take(rows, 0).sum(0, dtype=np.int16).astype(np.float32)
        for layer, step in enumerate(DILATIONS[:layers]):
            active = np.rint(np.maximum(state, 0))
            active[silent] = 0
            before, here, after = active @ self._weights[layer]
            state += here
            state[step:] += before[:-step]
            state[:-step] += after[step:]
            state += self._biases[layer]
        return np.rint(np.maximum(state, 0))
