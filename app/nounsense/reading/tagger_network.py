"""The tagger's convolutional network, in NumPy.

Activations are rounded to whole numbers and weights are small multiples of 1/256, so every sum is
exact. A result therefore depends neither on the batch nor on the BLAS library.
"""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.reading.tagger_vocabulary import BLOCKS, PAIR, SHAPE, Pairs

Floats = NDArray[np.floating[Any]]
DILATIONS = (1, 1, 2, 2, 2, 1)
TAG_LAYERS = 3  # tags are read off half-way up, which makes context sentences cheap
TAG_REACH = sum(DILATIONS[:TAG_LAYERS]) + 1  # a pair feature looks one word further
GAP = max(DILATIONS)  # silent rows between sentences
STATE_SCALE, WEIGHT_SCALE = 32, 256


class Network:
    """Sentences come as the bytes of their tokens' `Vocabulary.rows`, as int32."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]], pairs: Pairs):
        self._table = arrays["table"]
        self._pairs = pairs
        self._weights, self._biases, self._tags, self._tag_bias, self._links, self._link_bias = (
            arrays[name].astype(np.float32) / WEIGHT_SCALE
            for name in ("weights", "biases", "tags", "tag_bias", "links", "link_bias")
        )

    def tags(self, sentences: Sequence[bytes]) -> list[int]:
        """Give each token's likeliest tag. `GAP` meaningless entries follow each sentence."""
        state, silent = self._embedded(sentences)
        self._convolve(state, silent, range(TAG_LAYERS))
        best: list[int] = (_active(state) @ self._tags + self._tag_bias).argmax(1).tolist()
        return best

    def states(self, sentences: Sequence[bytes]) -> Floats:
        """Give each token's first and last state side by side, laid out as in `tags`."""
        first, silent = self._embedded(sentences)
        state = first.copy()
        self._convolve(state, silent, range(TAG_LAYERS))
        state = state.astype(np.float64)  # the upper layers' sums outgrow float32's 24 bits
        self._convolve(state, silent, range(TAG_LAYERS, len(DILATIONS)))
        return np.concatenate([first, _active(state)], 1, dtype=np.float32) / STATE_SCALE

    def link_odds(self, states: Floats) -> Floats:
        """Give the log odds, from `states`, that each token and the next are in one compound."""
        scores = states[:, -len(self._links) :] @ self._links + self._link_bias / STATE_SCALE
        odds: Floats = np.logaddexp.reduce(scores[:, 1:], 1) - scores[:, 0]
        return odds

    def _embedded(self, sentences: Sequence[bytes]) -> tuple[Floats, NDArray[np.intp]]:
        """Give the first state, and which of its rows are gaps."""
        gap = bytes(4 * len(BLOCKS) * GAP)
        rows = np.frombuffer(gap.join([*sentences, b""]), np.int32)
        rows = rows.reshape(-1, len(BLOCKS)).T.copy()
        rows[PAIR] = self._pairs.rows(rows[PAIR])
        state = self._table.take(rows, 0).sum(0, dtype=np.int16).astype(np.float32)
        return state, np.flatnonzero(rows[SHAPE] == 0)

    def _convolve(self, state: Floats, silent: NDArray[np.intp], layers: range) -> None:
        for layer in layers:
            step = DILATIONS[layer]
            active = _active(state)
            active[silent] = 0
            before, here, after = active @ self._weights[layer]
            state += here
            state[step:] += before[:-step]
            state[:-step] += after[step:]
            state += self._biases[layer]


def _active(state: Floats) -> Floats:
    rounded: Floats = np.rint(np.maximum(state, 0))
    return rounded
