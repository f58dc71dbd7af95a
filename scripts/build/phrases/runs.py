"""Count runs of nouns in the corpus, and turn the counts into `Associations`' arrays."""

from collections import Counter
from collections.abc import Callable, Container
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.reading.phrases.associations import (
    LOG_STEP,
    NOUN_COUNTS,
    PAIR_COUNTS,
    VECTOR_STEP,
    pair_hash,
)
from nounsense.reading.spelling import fold
from nounsense.training.corpus.counts import Counts
from nounsense.training.corpus.shard import Shard
from scripts.build.phrases.usage import before, capitalised

_NOUNS = 20_000
_NOUNS_OF_SINGLE_PAIRS = 8000  # a pair that was seen once is kept only for common nouns
_DIMENSIONS = 32


def noun_runs(shard: Shard) -> Counts:
    """Count (kind, *words) for runs of nouns, as written.

    The kinds are "whole" (two nouns), "adjective" (one, and a noun), "left" and "right" (three, as
    parsed), and "linked" (the two nouns of "price of the oil").
    """
    word = np.array([text.isalpha() for text in shard.strings])[shard.form]
    hyphen = shard.where(shard.form, "-") & ~shard.space & before(~shard.space)
    kept = np.flatnonzero(~hyphen)
    capital, inner = capitalised(shard)
    nominal = word & shard.where(shard.pos, "NOUN", "PROPN")
    noun, common = nominal[kept], (nominal & ~(capital & inner))[kept]
    adjective = (word & shard.where(shard.dep, "amod") & ~nominal)[kept]
    joined = noun & before(noun, -1) & shard.where(shard.dep, "compound", "nmod", "amod")[kept]
    starts = joined & ~before(joined)
    ends = common & ~joined
    two = np.flatnonzero((starts & before(ends, -1))[:-1])
    three = np.flatnonzero((starts & before(joined, -1) & before(ends, -2))[:-2])
    described = np.flatnonzero((adjective & before(ends, -1))[:-1])
    left = shard.head[kept[three]] == kept[three + 1]
    objects = np.flatnonzero(nominal & shard.where(shard.dep, "pobj"))
    objects = objects[(nominal & ~capital)[shard.head[shard.head[objects]]]]
    rows = {
        "whole": [kept[two], kept[two + 1]],
        "adjective": [kept[described], kept[described + 1]],
        "left": [kept[three[left] + step] for step in range(3)],
        "right": [kept[three[~left] + step] for step in range(3)],
        "linked": [objects, shard.head[shard.head[objects]]],
    }
    folded = np.array([fold(text) for text in shard.strings], object)
    counts: Counts = Counter()
    for kind, columns in rows.items():
        words = [folded[shard.form[column]] for column in columns]
        counts.update(zip([kind] * len(words[0]), *words, strict=True))
    return counts


def lemmatise_runs(runs: Counts, lemma: Callable[[str], str]) -> Counts:
    counts: Counts = Counter()
    for (kind, *words), count in runs.items():
        counts[kind, *map(lemma, words)] += count
    return counts


def association_arrays(runs: Counts, held_out: Container[tuple[str, ...]]) -> Arrays:
    """`runs` are lemmatised. The triples that are `held_out` aren't counted, to be trained on."""
    pairs: dict[str, Counts] = {name: Counter() for name in PAIR_COUNTS}
    nouns: dict[str, Counter[str]] = {name: Counter() for name in NOUN_COUNTS}
    for key, count in runs.items():
        kind, words = key[0], key[1:]
        if kind == "linked" or (kind == "adjective" and count > 1):
            pairs["linked" if kind == "linked" else "whole"][words] += count
        elif kind == "whole":
            pairs[kind][words] += count
        elif len(words) == 3 and words not in held_out:
            for name, pair in zip(("opens", "closes"), pairwise(words), strict=True):
                pairs[name][pair] += 1
            for place, word in enumerate(words):
                nouns[f"{kind}{place}"][word] += 1
    for (modifier, head), count in pairs["whole"].items():
        nouns["modifier"][modifier] += count
        nouns["head"][head] += count
    common = [noun for noun, _ in (nouns["modifier"] + nouns["head"]).most_common(_NOUNS)]
    known = set(common[:_NOUNS_OF_SINGLE_PAIRS])
    listed = {
        pair_hash(*pair): pair
        for name, least in (("whole", 1), ("opens", 2), ("closes", 2), ("linked", 4))
        for pair, count in pairs[name].items()
        if count >= least and (count > 1 or known.issuperset(pair))
    }
    hashes = sorted(listed)
    as_modifier, as_head = _vectors(common, pairs)
    return {
        "pair_steps": pack_sorted(np.array(hashes, np.uint32)),
        "pair_counts": _logs([[*(pairs[n][listed[h]] for h in hashes), 0] for n in PAIR_COUNTS]),
        "nouns": pack_strings(common),
        "noun_counts": _logs([[nouns[n][noun] for n in NOUN_COUNTS] for noun in (*common, "")]),
        "as_modifier": as_modifier,
        "as_head": as_head,
    }


def _logs(counts: list[list[int]]) -> NDArray[np.uint8]:
    return np.asarray(np.rint(np.log1p(counts) / LOG_STEP), np.uint8)


def _vectors(nouns: list[str], pairs: dict[str, Counts]) -> list[NDArray[np.int8]]:
    """Factorise the pairs' positive mutual information, so that unseen pairs get a score too."""
    row = {noun: at for at, noun in enumerate(nouns)}
    cells = [
        (row[a], row[b], weight * np.log1p(count))
        for name, weight in (("whole", 1.0), ("linked", 0.5))
        for (a, b), count in pairs[name].items()
        if a in row and b in row
    ]
    rows, columns, values = map(np.array, zip(*cells, strict=True))
    size = len(nouns) + 1
    table = sparse.csr_array((values, (rows, columns)), (size, size)).tocoo()
    expected = table.sum(1)[table.row] * table.sum(0)[table.col] / table.sum()
    table.data = np.maximum(np.log(table.data / expected), 0)
    left, strengths, right = randomized_svd(table.tocsr(), _DIMENSIONS, random_state=0)
    vectors = [side * np.sqrt(strengths) for side in (left, right.T)]
    units = [side / (np.linalg.norm(side, axis=1, keepdims=True) + 0.05) for side in vectors]
    return [np.rint(side / VECTOR_STEP).astype(np.int8) for side in units]


def pack_sorted(numbers: NDArray[np.uint32]) -> NDArray[np.uint8]:
    """Store sorted numbers as steps, a row for each byte, which compresses well."""
    steps = np.diff(numbers, prepend=0).astype("<u4")
    return np.ascontiguousarray(steps.view(np.uint8).reshape(-1, 4).T)
