"""What a view is given, and what it must provide for training and for serving."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays
from nounsense.networks.compounds import CompoundEncoder
from nounsense.networks.sentences import Said, SentenceReader
from nounsense.numerics import Dense
from nounsense.reading.contexts import Context, Unused, read_contexts
from nounsense.reading.tagger import Tagger
from nounsense.relations.views.resources import Resources

Pair = tuple[str, str]
Rows = NDArray[np.intp]
Matrix = NDArray[Any]


@dataclass
class Batch:
    """Compounds as (modifier, head) lemmas, with each one's sentences as given or as read."""

    pairs: Sequence[Pair]
    sentences: Sequence[Sequence[str]] | None = None
    contexts: Sequence[Sequence[Context]] = ()
    _encoded: dict[str, Dense] = field(default_factory=dict, repr=False)
    _readings: dict[str, list[list[Context | Unused]]] = field(default_factory=dict, repr=False)
    _heard: dict[str, dict[Context, Dense]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        self.nouns = [noun for pair in self.pairs for noun in pair]

    def encoded(self, encoder: CompoundEncoder) -> Dense:
        """Give the encoder's features, which are worked out once for all who want them."""
        if encoder.digest not in self._encoded:
            self._encoded[encoder.digest] = encoder.encode(self.pairs)
        return self._encoded[encoder.digest]

    def readings(self, tagger: Tagger) -> list[list[Context | Unused]]:
        """Find each compound's nouns in each of its sentences, once for all who want them."""
        if tagger.digest not in self._readings:
            rows = list(zip(self.pairs, self.sentences or [()] * len(self.pairs), strict=True))
            flat = iter(read_contexts(tagger, [(*pair, one) for pair, own in rows for one in own]))
            self._readings[tagger.digest] = [[next(flat) for _ in own] for _, own in rows]
        return self._readings[tagger.digest]

    def said(self, reader: SentenceReader, contexts: Sequence[Context]) -> Said:
        """Give what one or more contexts say. The reader sees each of them once."""
        heard = self._heard.setdefault(reader.digest, {})
        if new := [context for context in contexts if context not in heard]:
            heard.update(zip(new, reader.read(new), strict=True))
        return reader.said(np.array([heard[context] for context in contexts]))

    def with_contexts(self, sets: Mapping[int, Sequence[Context]]) -> "Batch":
        """Make a batch of some rows, each with its contexts as read."""
        pairs = [self.pairs[row] for row in sets]
        return Batch(pairs, contexts=list(sets.values()), _heard=self._heard)


class Kernel(NamedTuple):
    """A kernel over the rows of one batch.

    `block(rows, columns)` gives part of the Gram matrix. `freeze(rows, coefficients)` folds the
    SVMs' coefficients for those support vectors into the arrays that the view's scorer needs.
    """

    block: Callable[[Rows, Rows], Matrix]
    freeze: Callable[[Rows, Matrix], Arrays]


class Scorer(ABC):
    """One view's share of the SVMs' margins."""

    @abstractmethod
    def margins(self, batch: Batch) -> Matrix:
        """Give a row for each compound and a column for each label."""

    def strangers(self, nouns: Iterable[str]) -> set[str]:
        """Give those that it doesn't know."""
        return set(nouns)


class View(ABC):
    name: ClassVar[str]
    reads_contexts: ClassVar[bool] = False

    def __init__(self, resources: Resources) -> None:
        self.resources = resources

    @abstractmethod
    def kernels(self, batch: Batch) -> list[Kernel]:
        """Embed the batch. Each kernel gets its own weight in the model."""

    @abstractmethod
    def scorer(self, frozen: Sequence[Arrays]) -> Scorer:
        """Make a scorer from what the kernels froze."""

    def knows(self, noun: str) -> bool:
        """Say, while training, what the view's scorer will say of this noun."""
        return False

    def has_learned(self, batch: Batch) -> NDArray[np.bool_]:
        """Mark the rows whose labels went into the view itself, and so can't test it."""
        return np.zeros(len(batch.pairs), bool)
