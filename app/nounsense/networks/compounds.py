"""The compound encoder: a vector for each noun, and a small gated network over the two."""

from collections.abc import Mapping, Sequence

import numpy as np

from nounsense.artifacts.folder import Folder, unpack_strings
from nounsense.lexicon.backoff import find_noun, numbered
from nounsense.networks.network import Network, Splitter
from nounsense.numerics import Dense

SLOTS = 4
_PADDING = [0] * SLOTS
_ROWS_AT_ONCE = 128


def noun_rows(noun: str, numbers: Mapping[str, int], split: Splitter) -> list[int]:
    """Give the rows of the embedding table that add up to a noun's vector.

    Row 0 is zero, the known nouns come next, and then the word pieces, which spell any other noun.
    """
    number = find_noun(numbers, noun)
    if number >= 0:
        return [number + 1, *_PADDING[1:]]
    pieces = split(noun.rpartition(" ")[2])
    pieces = pieces[:1] + pieces[1:][1 - SLOTS :]
    return [len(numbers) + 1 + piece for piece in pieces] + _PADDING[len(pieces) :]


class CompoundEncoder(Network):
    """`blocks` names the ranges of columns that hold each kind of feature."""

    kind = "encoder"

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self.blocks: dict[str, list[int]] = folder.meta["blocks"]
        self.width = max(end for _, end in self.blocks.values())
        self._numbers = numbered(unpack_strings(self._arrays["nouns"]))

    def knows(self, noun: str) -> bool:
        return find_noun(self._numbers, noun) >= 0

    def encode(self, pairs: Sequence[tuple[str, str]]) -> Dense:
        numbers, split = self._numbers, self._split_lazily
        rows = [noun_rows(noun, numbers, split) for pair in pairs for noun in pair]
        nouns = np.array(rows, np.int64).reshape(-1, 2, SLOTS)
        if len(nouns) <= _ROWS_AT_ONCE:
            return self._run(nouns=nouns) if rows else np.empty((0, self.width), np.float32)
        starts = range(0, len(nouns), _ROWS_AT_ONCE)
        return np.concatenate([self._run(nouns=nouns[i : i + _ROWS_AT_ONCE]) for i in starts])

    def _split_lazily(self, word: str) -> list[int]:
        return self._split(word)
