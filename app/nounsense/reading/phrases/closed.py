"""Split a closed compound: teapot and smartwatch, but not carpet."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import mul
from typing import Self

from nounsense.artifacts.folder import Folder, unpack_strings
from nounsense.reading.phrases import vocabulary as v

TABLES = ("labelled", "openers", "closers")
_LONGEST = 30
LEAST_ODDS = -1.5
Uses = Mapping[str, Sequence[int]]


@dataclass(frozen=True)
class Splitter:
    """`labelled` gives the length of a word's modifier, or 0 if the word is no compound. Any other
    word is judged by a logistic model. `openers` and `closers` say how often a piece stands in a
    true split, in a false one, and in an open compound."""

    vocabulary: v.Vocabulary
    labelled: Mapping[str, int]
    openers: Uses
    closers: Uses
    weights: Sequence[float]

    @classmethod
    def from_folder(cls, folder: Folder, vocabulary: v.Vocabulary) -> Self:
        """The vocabulary also learns the folder's names that only look plural."""
        arrays = folder.arrays()
        names = {name: name for name in unpack_strings(arrays["names"])}
        tables = [
            dict(zip(unpack_strings(arrays[name]), arrays[f"{name}_values"].tolist(), strict=True))
            for name in TABLES
        ]
        vocabulary = replace(vocabulary, exceptions={**vocabulary.exceptions, **names})
        return cls(vocabulary, tables[0], tables[1], tables[2], folder.meta["split_weights"])

    def cut(self, word: str) -> int:
        """Give the length of a lemma's modifier, or 0."""
        if word in self.labelled:
            return self.labelled[word]
        if self.vocabulary.words.get(word, 0) & v.WHOLE:  # the labels cover the lexicon's compounds
            return self.vocabulary.splits.get(word, 0)
        return self.guess(word, LEAST_ODDS)

    def guess(self, word: str, least_odds: float, barred: int = 0) -> int:
        cuts = (at for at in self.cuts(word) if at != barred)
        odds = {at: sum(map(mul, self.weights, self.features(word, at))) for at in cuts}
        best = max(odds, key=odds.__getitem__, default=0)
        return best if best and odds[best] > least_odds else 0

    def cuts(self, word: str) -> Iterator[int]:
        """Give the places where a word falls into two known words."""
        words, lemma = self.vocabulary.words, self.vocabulary.lemmatiser.lemma
        if len(word) <= _LONGEST and word.isalpha():
            for at in range(2, len(word) - 2):
                if lemma(word[:at]) in words and lemma(word[at:]) in words:
                    yield at

    def features(self, word: str, at: int) -> list[float]:
        features = [1.0]
        for piece, uses in ((word[:at], self.openers), (word[at:], self.closers)):
            features += map(math.log1p, uses.get(piece, (0, 0, 0)))
            traits = self.vocabulary.words.get(self.vocabulary.lemmatiser.lemma(piece), 0)
            features += [min(len(piece), 6) - 4]
            features += [bool(traits & trait) for trait in (v.PIECE, v.HEAD, v.PROPER, v.FUNCTION)]
            features.append(piece in self.vocabulary.words)
        return features
