"""Count a corpus's dependency pairs as WordNet's words."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from nounsense.lexicon.wordnet import Lexicon
from nounsense.senses.roles import DEPENDENCIES, POS
from nounsense.training.corpus import counts
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard

_SHAPE = len(DEPENDENCIES), 1 << 20, 1 << 20  # a pair is counted under its place in such an array
_SHARDS_AT_ONCE = 64


def count_pairs(corpus: Corpus) -> NDArray[np.int64]:
    """Give sorted rows of (dependency, head word, dependent word, count)."""
    parts = [np.empty((0, 2), np.int64)]
    for part in corpus.map(_count_shard):
        parts.append(part)
        if len(parts) > _SHARDS_AT_ONCE:
            parts = [_add(parts)]
    keys, totals = _add(parts).T
    return np.column_stack([*np.unravel_index(keys, _SHAPE), totals])


def _count_shard(shard: Shard) -> NDArray[np.int64]:
    rows = []
    for (name, head, dependent), count in counts.dependency_pairs(shard).items():
        number = DEPENDENCIES.index(name)
        first, second = _word(head, POS[2 * number]), _word(dependent, POS[2 * number + 1])
        if first is not None and second is not None:
            rows.append((number, first, second, count))
    *pairs, totals = np.array(rows, np.int64).reshape(-1, 4).T
    return np.column_stack([np.ravel_multi_index(pairs, _SHAPE), totals])


@lru_cache(200_000)
def _word(lemma: str, pos: str) -> int | None:
    lexicon = Lexicon.load()
    return lexicon.index(pos).get(lexicon.likeliest_lemma(lemma, pos) or "")


def _add(parts: list[NDArray[np.int64]]) -> NDArray[np.int64]:
    keys, totals = np.concatenate(parts).T
    distinct, at = np.unique(keys, return_inverse=True)
    return np.column_stack([distinct, np.bincount(at, totals).astype(np.int64)])
