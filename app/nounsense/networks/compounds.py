"""The compound encoder: a vector for each noun, and a small gated network over the two."""

from collections.abc import Iterable, Sequence

import numpy as np

from nounsense.artifacts.folder import Folder, unpack_strings
from nounsense.lexicon.backoff import find_noun, numbered
from nounsense.networks.network import Network, Splitter
from nounsense.numerics import Dense, in_slices
from nounsense.numerics.keys import find_sorted, text_key

SLOTS = 4
_PADDING = [0] * SLOTS


def piece_rows(noun: str, first_row: int, split: Splitter) -> list[int]:
    """Give the table's rows for the pieces of a noun's last word."""
    pieces = split(noun.rpartition(" ")[2])
    pieces = pieces[:1] + pieces[1:][1 - SLOTS :]
    return [first_row + piece for piece in pieces] + _PADDING[len(pieces) :]


class CompoundEncoder(Network):
    """A noun's vector is a sum of up to SLOTS rows of a table.

    Row 0 is zero, and the common nouns come next. A rarer word borrows the rows of its nearest
    neighbours among them. The last rows are word pieces, which spell any other word.

    `blocks` names the ranges of columns that hold each kind of feature for the kernels, and
    `meta["heads"]` those that speak of the meaning.
    """

    kind, has_few_shapes = "encoder", True

    def __init__(self, folder: Folder) -> None:
        super().__init__(folder)
        self.blocks: dict[str, list[int]] = folder.meta["blocks"]
        self.width = max(end for _, end in (self.blocks | folder.meta.get("heads", {})).values())
        self._numbers = numbered(unpack_strings(self._arrays["nouns"]))
        # The encoder in a model folder of the first release has no borrowers.
        self._borrowers = self._arrays.get("borrower_keys", np.empty(0, np.uint64)).data

    def knows(self, noun: str) -> bool:
        return noun in self._numbers or self._known_rows(noun) is not None

    def _known_rows(self, noun: str) -> list[int] | None:
        number = find_noun(self._numbers, noun)
        if number >= 0:
            return [number + 1, *_PADDING[1:]]
        at = find_sorted(self._borrowers, text_key(noun.rpartition(" ")[2]))
        return None if at is None else list(self._arrays["borrowed_rows"][at].tolist())

    def strangers(self, nouns: Iterable[str]) -> set[str]:
        """Give those that it doesn't know."""
        return {noun for noun in set(nouns).difference(self._numbers) if not self.knows(noun)}

    def encode(self, pairs: Sequence[tuple[str, str]]) -> Dense:
        if not pairs:
            return np.empty((0, self.width), np.float32)
        rows = np.array([row for pair in pairs for it in pair for row in self._rows(it)], np.int64)
        return in_slices(lambda some: self._run(nouns=some), rows.reshape(-1, 2, SLOTS))

    def _rows(self, noun: str) -> list[int]:
        return self._known_rows(noun) or piece_rows(noun, len(self._numbers) + 1, self._split)
