"""Turn parsed sentences into labelled tokens, with the variants that real input has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nounsense.reading.tagger_network import GAP
from nounsense.reading.tagger_vocabulary import (
    BLOCKS,
    PAIR,
    SHAPE,
    Pairs,
    Vocabulary,
    plain,
    shape_row,
)
from nounsense.training.corpus.shard import Shard
from scripts.build.tagger.variants import fragments, unmarked_openings, unmarked_relatives, whole
from scripts.build.tagger.words import tag_numbers

# How a token is tied to the next: not at all, as two common nouns of one compound, as a name
# before a common noun, or as two words of a name.
UNLINKED, COMMON, NAME_MODIFIER, NAME = range(4)
IGNORED = -100
FEATURES = len(BLOCKS)
TAG, LINK = FEATURES, FEATURES + 1
Rows = NDArray[np.int64]
# A sentence is written as it was, or in one of these cases, with these chances.
_AS_IS, _LOWER, _UPPER, _EVERY_WORD, _TITLE, _FIRST_WORD = range(6)
_SENTENCE_CASES = (0.9, 0.03, 0.01, 0.02, 0.04, 0)
_FRAGMENT_CASES = (0.15, 0.1, 0.05, 0.5, 0, 0.2)
_UNSTOPPED, _FAMILIAR_SEAMS = 0.05, 0.6
_SMALL_WORDS = ("ADP", "DET", "CCONJ", "PART")


@dataclass(frozen=True)
class Examples:
    """A row for each token, with its features, tag and link. `GAP` blank rows end a sentence."""

    tokens: NDArray[np.int16]
    bounds: Rows

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> Self:
        sizes = np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])
        return cls(np.concatenate([part.tokens for part in parts]), sizes.cumsum())

    def sample(self, size: int, random: np.random.Generator) -> NDArray[np.int16]:
        """Draw whole sentences, and cut the last so that there are `size` rows."""
        chosen = random.integers(len(self.bounds) - 1, size=size // (GAP + 1) + 1)
        starts, ends = self.bounds[chosen], self.bounds[chosen + 1]
        enough = np.searchsorted((ends - starts).cumsum(), size) + 1
        return self.tokens[_ranges(starts[:enough], ends[:enough])[:size]]


class Labeller:
    def __init__(self, vocabulary: Vocabulary, pairs: Pairs, random: np.random.Generator):
        self._vocabulary, self._pairs, self._random = vocabulary, pairs, random
        self._features = lru_cache(300_000)(self._rows_and_shapes)

    def examples(self, shard: Shard, gold: bool) -> Examples:
        """Label a shard's sentences and their variants."""
        features = np.array([self._features(text) for text in shard.strings], np.int32)[shard.form]
        labels = np.stack([tag_numbers(shard), link_labels(shard)], 1).astype(np.int16)
        starts, ends = shard.bounds[:-1].astype(np.int64), shard.bounds[1:].astype(np.int64)
        if not gold:  # the parser takes every heading in Title Case for a name
            prose = shard.where(shard.tag, ".")[ends - 1] | (ends - starts > 12)
            starts, ends = starts[prose], ends[prose]
        small, stop = shard.where(shard.pos, *_SMALL_WORDS), shard.where(shard.tag, ".")
        compound_pairs = self._pairs.rows(features[:, PAIR])[labels[:, 1] == COMMON]
        parts = []
        for stretches, chances in (
            (whole(starts, ends), _SENTENCE_CASES),
            (unmarked_openings(shard, self._random), _SENTENCE_CASES),
            (unmarked_relatives(shard), _SENTENCE_CASES),
            (fragments(shard, self._random), _FRAGMENT_CASES),
        ):
            count = len(stretches)
            case = self._random.choice(len(chances), count, p=chances)
            sizes = stretches[:, 1::2] - stretches[:, ::2]
            rows = _ranges(stretches[:, ::2].ravel(), stretches[:, 1::2].ravel())
            sentence = np.repeat(np.arange(count), sizes.sum(1))
            place = _ranges(np.zeros(count, np.int64), sizes.sum(1))
            column = _shape_column(case[sentence], place == 0, small[rows])
            seam = place == sizes[sentence, 0]
            column[seam & (column == _AS_IS)] = _LOWER
            unstopped = (case != _AS_IS) | (self._random.random(count) < _UNSTOPPED)
            kept = ~(stop[rows] & unstopped[sentence] & (place > 0))
            rows, sentence, column = rows[kept], sentence[kept], column[kept]

            tokens = np.zeros((len(rows) + GAP * count, FEATURES + 2), np.int32)
            tokens[:, TAG:] = IGNORED
            at = np.arange(len(rows)) + GAP * sentence
            tokens[at] = np.hstack([features[rows, :FEATURES], labels[rows]])
            tokens[at, SHAPE] = features[rows, SHAPE + column]
            tokens[:, PAIR] = self._pairs.rows(tokens[:, PAIR])
            # Nouns that meet by chance may be a well-known compound: "After dinner guests left".
            seams = at[seam[kept] & (self._random.random(len(at)) < _FAMILIAR_SEAMS)] - 1
            tokens[seams, PAIR] = self._random.choice(compound_pairs, len(seams))
            bounds = np.append(0, (np.bincount(sentence, minlength=count) + GAP).cumsum())
            parts.append(Examples(tokens.astype(np.int16), bounds))
        return Examples.join(parts)

    def _rows_and_shapes(self, text: str) -> tuple[int, ...]:
        form = plain(text)
        recased = (form.lower(), form.upper(), form[:1].upper() + form[1:])
        return (*self._vocabulary.rows(form), *map(shape_row, recased))


def link_labels(shard: Shard) -> Rows:
    """Say how each token is tied to the next noun, which may stand after a hyphen."""
    rows = np.arange(len(shard.form))
    common, name = shard.where(shard.pos, "NOUN"), shard.where(shard.pos, "PROPN")
    hyphen = shard.where(shard.form, "-") & ~shard.space & ~np.roll(shard.space, 1)
    following = np.minimum(rows + 1 + np.roll(hyphen, -1), len(rows) - 1)
    others = np.cumsum(~(common | name | hyphen))
    tied = shard.where(shard.dep, "compound") & (common | name) & (shard.head > rows)
    tied &= others == others[shard.head]
    tied |= name & name[following] & shard.where(shard.dep, "flat")[following]
    kinds = [common & common[following], name & common[following], name & name[following]]
    return np.where(tied, np.select(kinds, [COMMON, NAME_MODIFIER, NAME], UNLINKED), UNLINKED)


def _shape_column(case: Rows, opening: NDArray[np.bool_], small: NDArray[np.bool_]) -> Rows:
    """Choose among a word's shapes: as written, lower case, upper case or capitalised."""
    capitalised = (case == _EVERY_WORD) | ((case == _TITLE) & ~small) | ((case > _UPPER) & opening)
    return np.where(capitalised, 3, np.where(case > _UPPER, 0, case))


def _ranges(starts: NDArray[Any], ends: NDArray[Any]) -> Rows:
    sizes = ends - starts
    rows: Rows = np.arange(sizes.sum()) + np.repeat(ends - sizes.cumsum(), sizes)
    return rows
