"""Find the sentences of a parsed corpus in which given pairs of nouns occur together."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.numerics.keys import text_key
from nounsense.reading.mentions import MOST_WORDS_BETWEEN
from nounsense.relations.views.base import Pair
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard

_LONGEST_SENTENCE = 2000


def find_contexts(
    corpus: Corpus, pairs: Iterable[Pair], most: int = 1000, seed: int = 0
) -> dict[Pair, list[str]]:
    """Give a random sample of at most `most` distinct sentences for each pair, in random order.

    A noun of several words is found by its last word.
    """

    def rank(sentence: str) -> int:
        return text_key(f"{seed} {sentence}")

    last_words = {pair: (pair[0].split()[-1], pair[1].split()[-1]) for pair in pairs}
    found: dict[Pair, set[str]] = defaultdict(set)
    for part in corpus.map(partial(_sentences, frozenset(last_words.values()))):
        for pair, sentences in part.items():
            found[pair] |= sentences
            if len(found[pair]) > 2 * most:
                found[pair] = set(heapq.nsmallest(most, found[pair], rank))
    return {pair: heapq.nsmallest(most, found[key], rank) for pair, key in last_words.items()}


def near_nouns(shard: Shard, wanted: NDArray[np.bool_]) -> Iterator[tuple[NDArray[Any], ...]]:
    """Yield rows of the `wanted` tokens, rows of later ones near them, and their sentences."""
    rows = np.flatnonzero(wanted)
    word = np.cumsum(~shard.where(shard.pos, "PUNCT"))[rows]
    sentence = shard.bounds.searchsorted(rows, "right") - 1
    for step in range(1, MOST_WORDS_BETWEEN + 2):
        near = sentence[:-step] == sentence[step:]
        near &= word[step:] - word[:-step] <= MOST_WORDS_BETWEEN + 1
        yield rows[:-step][near], rows[step:][near], sentence[step:][near]


def _sentences(pairs: frozenset[Pair], shard: Shard) -> dict[Pair, set[str]]:
    ids, width = shard.ids, len(shard.strings)
    codes = {ids[m] * width + ids[h]: (m, h) for m, h in pairs if m in ids and h in ids}
    wanted = shard.where(shard.lemma, *{noun for pair in codes.values() for noun in pair})
    wanted &= shard.where(shard.pos, "NOUN", "PROPN")
    lemma, known = shard.lemma.astype(np.int64), np.array(list(codes), np.int64)
    found: dict[Pair, set[str]] = defaultdict(set)
    for left, right, sentences in near_nouns(shard, wanted):
        for code in (lemma[left] * width + lemma[right], lemma[right] * width + lemma[left]):
            hits = np.isin(code, known)
            for hit, sentence in zip(code[hits].tolist(), sentences[hits].tolist(), strict=True):
                if len(text := shard.text(sentence)) <= _LONGEST_SENTENCE:
                    found[codes[hit]].add(text)
    return found
