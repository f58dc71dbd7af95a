"""The sentence reader: a small transformer that says what a sentence states about two nouns."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from nounsense.networks.network import Network
from nounsense.networks.windows import FIRST, SECOND, Span, cut, window
from nounsense.numerics import Dense

SIZE = 32
_STEPS = np.arange(SIZE)
_SENTENCES_AT_ONCE = 16


class Marked(Protocol):
    """A sentence, and where its two nouns are."""

    @property
    def sentence(self) -> str: ...
    @property
    def modifier(self) -> Span: ...
    @property
    def head(self) -> Span: ...


class SentenceReader(Network):
    """A sentence's first feature is the square root of the chance that it says nothing."""

    kind = "reader"

    def read_sets(self, sets: Sequence[Sequence[Marked]]) -> Dense:
        """Average each set's features, with more weight on the sentences that say something."""
        features = self.read([cut(c.sentence, c.modifier, c.head) for own in sets for c in own])
        weights = np.square(1 - np.square(features[:, :1])) + 1e-4
        starts = np.cumsum([0, *map(len, sets[:-1])])
        sums = np.add.reduceat(features * weights, starts)
        return np.asarray(sums / np.add.reduceat(weights, starts), np.float32)

    def read(self, sentences: Sequence[Sequence[str]]) -> Dense:
        """Give the features of sentences that `cut` has divided."""
        starts = range(0, len(sentences), _SENTENCES_AT_ONCE)
        return np.concatenate([self._read(sentences[i : i + _SENTENCES_AT_ONCE]) for i in starts])

    def _read(self, sentences: Sequence[Sequence[str]]) -> Dense:
        """The pieces go in end to end. Only attention sees them padded, and always to SIZE."""
        pieces: list[int] = []
        roles: list[int] = []
        picks, lengths = [], []
        for parts in sentences:
            own_pieces, own_roles = window(parts, self._split, self.meta["start"], SIZE)
            at = len(pieces)
            picks.append([at, at + own_roles.index(FIRST), at + own_roles.index(SECOND)])
            lengths.append([len(own_pieces)])
            pieces += own_pieces
            roles += own_roles
        picked, real = np.array(picks, np.int64), np.array(lengths) > _STEPS
        places = np.flatnonzero(real)
        return self._run(
            pieces=np.array(pieces, np.int64),
            marks=np.array(roles, np.int64) * SIZE + places % SIZE,
            padded=picked[:, :1] + _STEPS * real,
            mask=np.where(real, np.float32(0), np.float32(-1e4))[:, None, None],
            places=places,
            picks=picked,
        )
