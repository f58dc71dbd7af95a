"""Corpus evidence on which nouns go together."""

import zlib
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.numerics.keys import find_sorted

ARRAYS = ("pair_steps", "pair_counts", "nouns", "noun_counts", "as_modifier", "as_head")
# a b alone; a b before another noun; a b after another noun; b of a, or a's b.
PAIR_COUNTS = ("whole", "opens", "closes", "linked")
# A noun's place in a run of two, and in a run of three as the parser bracketed it.
NOUN_COUNTS = ("modifier", "head", "left0", "left1", "left2", "right0", "right1", "right2")
LOG_STEP = 0.25  # counts are stored as ln(1 + count), in steps of this size
VECTOR_STEP = 1 / 32


def pair_hash(first: str, second: str) -> int:
    return zlib.crc32(f"{first} {second}".encode())


def unpack_sorted(packed: NDArray[np.uint8]) -> Sequence[int]:
    """Read sorted numbers that are stored as steps, with a row for each byte."""
    steps = np.ascontiguousarray(packed.T).view("<u4").ravel()
    return memoryview(steps.cumsum(dtype=np.uint32).data)


class Associations:
    """Counts are given as ln(1 + count). The last row of each table is for what it lacks."""

    def __init__(self, arrays: Arrays):
        self._hashes = unpack_sorted(arrays["pair_steps"])
        self._pairs = arrays["pair_counts"]
        self._row = {noun: row for row, noun in enumerate(unpack_strings(arrays["nouns"]))}
        self._nouns = arrays["noun_counts"]
        self._as_modifier, self._as_head = arrays["as_modifier"], arrays["as_head"]

    def pair(self, first: str, second: str) -> list[float]:
        """Give `PAIR_COUNTS`, then how well the two suit each other, going by similar nouns."""
        at = find_sorted(self._hashes, pair_hash(first, second))
        counts = self._pairs[:, -1 if at is None else at].tolist()
        modifier = self._as_modifier[self._row.get(first, -1)].astype(np.float32)
        affinity = float(modifier @ self._as_head[self._row.get(second, -1)]) * VECTOR_STEP**2
        return [*(count * LOG_STEP for count in counts), affinity]

    def noun(self, noun: str) -> list[float]:
        """Give `NOUN_COUNTS`."""
        return [count * LOG_STEP for count in self._nouns[self._row.get(noun, -1)].tolist()]
