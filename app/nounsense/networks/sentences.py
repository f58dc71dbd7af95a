"""The sentence reader: a small transformer that says what a sentence states about two nouns."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from nounsense.batching import batches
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


class Said(NamedTuple):
    """A row for each sentence. `relation` holds the roots of the chances that it states no relation
    and then each one. The others hold the chance of no predicate, and then of each."""

    relation: Dense
    stated: Dense
    denied: Dense

    @property
    def only_denies(self) -> NDArray[np.bool_]:
        return np.asarray(((self.denied[:, :1] < 0.5) & (self.stated[:, :1] > 0.5)).any(1))


def pooled(features: Dense, sizes: Sequence[int]) -> Dense:
    """Average sets of `relation` rows, with more weight on the sentences that say something."""
    weights = np.square(1 - np.square(features[:, :1])) + 1e-4
    starts = np.cumsum([0, *sizes[:-1]])
    sums = np.add.reduceat(features * weights, starts)
    return np.asarray(sums / np.add.reduceat(weights, starts), np.float32)


class SentenceReader(Network):
    """The first release's reader, which users' models hold, has no direction and no predicates."""

    kind = "reader"

    def read(self, sentences: Sequence[Marked]) -> Dense:
        """Give a row of features for each sentence, which `said` divides."""
        return np.concatenate([self._read(some) for some in batches(sentences, _SENTENCES_AT_ONCE)])

    def said(self, features: Dense) -> Said:
        if "blocks" not in self.meta:
            return Said(features, features[:, :0], features[:, :0])
        return Said(*(features[:, slice(*self.meta["blocks"][name])] for name in Said._fields))

    def _read(self, sentences: Sequence[Marked]) -> Dense:
        """The pieces go in end to end. Only attention sees them padded, and always to SIZE."""
        pieces: list[int] = []
        roles: list[int] = []
        picks, lengths = [], []
        for one in sentences:
            parts = cut(one.sentence, one.modifier, one.head)
            own_pieces, own_roles = window(parts, self._split, self.meta["start"], SIZE)
            at = len(pieces)
            # The order of the picks tells the network which noun is the head.
            backward = one.modifier < one.head and "blocks" in self.meta
            nouns = (SECOND, FIRST) if backward else (FIRST, SECOND)
            picks.append([at, *(at + own_roles.index(noun) for noun in nouns)])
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
