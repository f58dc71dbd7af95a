"""One sublanguage's restrictions in memory, and as the database's rows."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array
from nounsense.senses.roles import DEPENDENCIES, code
from nounsense.store.contents import Load

FIELDS = ("clusters", "members")


@dataclass(frozen=True)
class Restrictions:
    """A restriction is a cluster of head senses that goes with a cluster of dependent senses.

    Each column of `clusters` is a restriction: its number, its dependency, and the synsets that the
    head and dependent clusters lie under. Each column of `members` is a restriction's number, a
    role, a sense, and how often the corpus had that sense there. Both are sorted.
    """

    clusters: Array
    members: Array

    def __len__(self) -> int:
        return int(self.clusters.shape[1])

    @property
    def digest(self) -> str:
        content = b"".join(part.astype("<i8").tobytes() for part in (self.clusters, self.members))
        return hashlib.sha256(content).hexdigest()[:16]

    def load(self) -> Load:
        return Load(self.digest, self._pair_rows(), self._sense_rows(Lexicon.load()))

    def _pair_rows(self) -> Iterator[tuple[Any, ...]]:
        """Yield the rows of `code_pairs`, but for the sublanguage."""
        numbers, roles, _, counts = self.members
        totals = np.bincount(numbers, counts * (roles % 2 == 0)).astype(int).tolist()
        for number, dependency, *classes in self.clusters.T.tolist():
            codes = code(number, 2 * dependency), code(number, 2 * dependency + 1)
            yield number, DEPENDENCIES[dependency], *codes, *classes, totals[number]

    def _sense_rows(self, lexicon: Lexicon) -> Iterator[tuple[Any, ...]]:
        """Yield the rows of `sense_codes`, but for the sublanguage, in the order of its key."""
        numbers, roles, senses, counts = self.members
        clusters = numbers.astype(np.int64) * 2 + roles % 2
        share = counts / np.bincount(clusters, counts)[clusters]
        words = lexicon.sense_word[senses]
        columns = (roles, words, numbers, senses - lexicon.sense_start[words] + 1, counts, share)
        order = np.lexsort((senses, numbers, words, roles))
        for role, word, *rest in zip(*(part[order].tolist() for part in columns), strict=True):
            yield role, lexicon.words[word], *rest
