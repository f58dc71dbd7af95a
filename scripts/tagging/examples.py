"""Turn parsed sentences into labelled tokens, with the variants that real input has."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nounsense.corpus.shard import Shard
from nounsense.text.network import COMMON, GAP, NAME, NAME_MODIFIER, UNLINKED
from nounsense.text.vocabulary import BLOCKS, Vocabulary, plain, shape_row
from tagging.words import tag_numbers

IGNORED = -100
FEATURES = len(BLOCKS)
TAG, LINK = FEATURES, FEATURES + 1
Rows = NDArray[np.int64]
# A sentence is written as it was, or in one of these cases, with these chances.
_AS_IS, _LOWER, _UPPER, _EVERY_WORD, _TITLE, _FIRST_WORD = range(6)
_SENTENCE_CASES = (0.9, 0.03, 0.01, 0.02, 0.04, 0)
_FRAGMENT_CASES = (0.15, 0.1, 0.05, 0.5, 0, 0.2)
_FRAGMENT_SHARE = 0.12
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
    def __init__(self, vocabulary: Vocabulary, random: np.random.Generator):
        self._vocabulary, self._random = vocabulary, random
        self._features = lru_cache(300_000)(self._rows_and_shapes)

    def examples(self, shard: Shard, gold: bool) -> Examples:
        """Label a shard's sentences, some of its noun phrases alone, and its openings unmarked."""
        features = np.array([self._features(text) for text in shard.strings], np.int16)[shard.form]
        labels = np.stack([tag_numbers(shard), link_labels(shard)], 1).astype(np.int16)
        starts, ends = shard.bounds[:-1].astype(np.int64), shard.bounds[1:].astype(np.int64)
        if not gold:  # the parser takes every heading in Title Case for a name
            prose = shard.where(shard.tag, ".")[ends - 1] | (ends - starts > 12)
            starts, ends = starts[prose], ends[prose]
        small = shard.where(shard.pos, *_SMALL_WORDS)
        stop = shard.where(shard.tag, ".")
        parts = []
        for (first, last, dropped), chances in (
            ((starts, ends, np.zeros(len(stop), bool)), _SENTENCE_CASES),
            (_unmarked_openings(shard), _SENTENCE_CASES),
            (self._fragments(shard), _FRAGMENT_CASES),
        ):
            case = self._random.choice(len(chances), len(first), p=chances)
            last = last - (stop[last - 1] & (case != _AS_IS) & (last - first > 1))
            rows = _ranges(first, last)
            sentence = np.repeat(np.arange(len(first)), last - first)[~dropped[rows]]
            rows = rows[~dropped[rows]]
            opening = rows == first[sentence]
            column = _shape_column(case[sentence], opening, small[rows])
            tokens = np.zeros((len(rows) + GAP * len(first), FEATURES + 2), np.int16)
            tokens[:, TAG:] = IGNORED
            at = np.arange(len(rows)) + GAP * sentence
            tokens[at] = np.hstack([features[rows, :FEATURES], labels[rows]])
            tokens[at, FEATURES - 1] = features[rows, FEATURES - 1 + column]
            sizes = np.bincount(sentence, minlength=len(first)) + GAP
            parts.append(Examples(tokens, np.append(0, sizes.cumsum())))
        return Examples.join(parts)

    def _rows_and_shapes(self, text: str) -> tuple[int, ...]:
        form = plain(text)
        recased = (form.lower(), form.upper(), form[:1].upper() + form[1:])
        return (*self._vocabulary.rows(form), *map(shape_row, recased))

    def _fragments(self, shard: Shard) -> tuple[Rows, Rows, NDArray[np.bool_]]:
        """Pick noun phrases without their determiners, to stand for headings and product titles."""
        modifier = shard.where(shard.dep, "compound", "amod")
        modifier &= shard.head > np.arange(len(modifier))
        modifier |= np.roll(modifier, 1) & shard.where(shard.tag, "HYPH")
        modifier |= np.roll(shard.where(shard.dep, "flat"), -1)
        before = np.roll(modifier, 1)
        starts, heads = np.flatnonzero(modifier & ~before), np.flatnonzero(before & ~modifier)
        heads = heads[heads > starts[0]] if len(starts) else heads[:0]
        starts = starts[: len(heads)]
        chosen = shard.where(shard.pos, "NOUN", "PROPN")[heads] & (shard.head[starts] <= heads)
        chosen &= self._random.random(len(heads)) < _FRAGMENT_SHARE * (heads - starts)
        return starts[chosen], heads[chosen] + 1, np.zeros(len(modifier), bool)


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


def _unmarked_openings(shard: Shard) -> tuple[Rows, Rows, NDArray[np.bool_]]:
    """Find "In winter, the roads close", to be read as "In winter roads close".

    Nouns that meet at a phrase boundary are rare and often misparsed. With the comma they aren't.
    """
    common = shard.where(shard.pos, "NOUN")
    subject = shard.where(shard.dep, "nsubj", "nsubjpass", "nsubj:pass")
    subject &= shard.where(shard.dep, "ROOT", "root")[shard.head]
    subject |= subject[shard.head] & shard.where(shard.dep, "compound")
    commas = np.flatnonzero((shard.where(shard.form, ",") & np.roll(common, 1))[:-2])
    article = shard.where(shard.form, "the")[commas + 1]
    article &= shard.where(shard.tag, "NNS")[shard.head[commas + 1]]
    sentence = np.searchsorted(shard.bounds, commas, "right") - 1
    starts, ends = shard.bounds[sentence], shard.bounds[sentence + 1]
    noun = commas + 1 + article
    fits = (common & subject)[noun] & (noun < ends)
    fits &= shard.where(shard.pos, "ADP", "SCONJ")[starts]
    dropped = np.zeros(len(common), bool)
    dropped[commas[fits]] = dropped[commas[fits & article] + 1] = True
    return (
        np.tile(starts[fits], 2).astype(np.int64),
        np.tile(ends[fits], 2).astype(np.int64),
        dropped,
    )


def _shape_column(case: Rows, opening: NDArray[np.bool_], small: NDArray[np.bool_]) -> Rows:
    """Choose among a word's shapes: as written, lower case, upper case or capitalised."""
    capitalised = (case == _EVERY_WORD) | ((case == _TITLE) & ~small) | ((case > _UPPER) & opening)
    return np.where(capitalised, 3, np.where(case > _UPPER, 0, case))


def _ranges(starts: NDArray[Any], ends: NDArray[Any]) -> Rows:
    sizes = ends - starts
    rows: Rows = np.arange(sizes.sum()) + np.repeat(ends - sizes.cumsum(), sizes)
    return rows
