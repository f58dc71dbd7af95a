"""Views whose kernel is ½k(m, m') + ½k(h, h'): their share of a margin is a term for each noun."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np

from nounsense.artifacts.folder import Arrays, pack_strings, unpack_strings
from nounsense.lexicon.backoff import find_noun, find_nouns, numbered
from nounsense.relations.views.base import Batch, Kernel, Matrix, Rows, Scorer, View


class NounTable(Scorer):
    """Each noun's terms as a modifier, then as a head. Both halves end in zeros, for an unknown."""

    def __init__(self, frozen: Arrays) -> None:
        self._numbers = numbered(unpack_strings(frozen["nouns"]))
        _, self._first_head, labels = frozen["terms"].shape
        self._terms = frozen["terms"].reshape(-1, labels).astype(np.float32)

    def margins(self, batch: Batch) -> Matrix:
        rows = find_nouns(self._numbers, batch.nouns)
        rows[1::2] = [self._first_head + row for row in rows[1::2]]
        terms = self._terms.take(rows, 0)
        return np.asarray(terms[::2] + terms[1::2])

    def strangers(self, nouns: Iterable[str]) -> set[str]:
        return {noun for noun in nouns if find_noun(self._numbers, noun) < 0}


class PerNounView(View):
    @abstractmethod
    def nouns(self) -> Sequence[str]:
        """List every noun that the view knows."""

    @abstractmethod
    def gram(self, nouns: Rows) -> Matrix:
        """Give k between every two of these nouns."""

    @abstractmethod
    def weighted_sums(self, nouns: Rows, weights: Matrix) -> Matrix:
        """Give Σ_j k(noun, nouns[j])·weights[j], in a row for every noun that the view knows."""

    @cached_property
    def _numbers(self) -> dict[str, int]:
        return numbered(self.nouns())

    def knows(self, noun: str) -> bool:
        return find_noun(self._numbers, noun) >= 0

    def kernels(self, batch: Batch) -> list[Kernel]:
        numbers = [[find_noun(self._numbers, noun) for noun in pair] for pair in batch.pairs]
        used = np.union1d(numbers, [-1])  # slot 0 is every unknown noun, which is like no other
        modifiers, heads = used.searchsorted(numbers).T
        half = np.zeros((len(used), len(used)), np.float32)
        if len(used) > 1:
            half[1:, 1:] = self.gram(used[1:]) / 2

        def block(rows: Rows, columns: Rows) -> Matrix:
            first, second = (half[role[rows]].take(role[columns], 1) for role in (modifiers, heads))
            return np.asarray(first + second)

        def freeze(rows: Rows, coefficients: Matrix) -> Arrays:
            weights = np.zeros((len(used), 2, coefficients.shape[1]))
            np.add.at(weights[:, 0], modifiers[rows], coefficients / 2)
            np.add.at(weights[:, 1], heads[rows], coefficients / 2)
            support = np.flatnonzero(weights[1:].any((1, 2))) + 1
            flat = weights[support].reshape(len(support), weights[0].size)
            sums = self.weighted_sums(used[support], flat).reshape(-1, *weights[0].shape)
            terms = np.pad(sums.transpose(1, 0, 2), [(0, 0), (0, 1), (0, 0)])
            terms = np.ascontiguousarray(terms, np.float16)
            return {"nouns": pack_strings(self.nouns()), "terms": terms}

        return [Kernel(block, freeze)]

    def scorer(self, frozen: Sequence[Arrays]) -> Scorer:
        return NounTable(*frozen)
