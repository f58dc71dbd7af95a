"""Count coordinations, compounds and dependency pairs. Both spaCy's labels and UD's are read."""

from collections import Counter
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard

Counts = Counter[tuple[str, ...]]

# For each dependency: the head's universal tag, the dependent's, and the arcs' labels.
DEPENDENCIES = {
    "verb-object": ("VERB", "NOUN", ("dobj", "obj", "nsubjpass", "nsubj:pass")),
    "verb-subject": ("VERB", "NOUN", ("nsubj",)),
    "adjective-noun": ("NOUN", "ADJ", ("amod",)),
    "noun-noun": ("NOUN", "NOUN", ("compound",)),
}


def total(corpus: Corpus, count: Callable[[Shard], Counts]) -> Counts:
    """Add up one of this module's functions over a corpus: `total(corpus, compounds)`."""
    counts: Counts = Counter()
    for part in corpus.map(count):
        counts.update(part)
    return counts


def dependency_pairs(shard: Shard) -> Counts:
    """Count (dependency, head, dependent). A passive's subject counts as an object."""
    counts: Counts = Counter()
    for name, (head_pos, pos, labels) in DEPENDENCIES.items():
        rows = np.flatnonzero(
            shard.where(shard.dep, *labels)
            & shard.where(shard.pos, pos)
            & shard.where(shard.pos, head_pos)[shard.head]
        )
        pairs = count_lemmas(shard, shard.head[rows], rows)
        counts.update({(name, *pair): count for pair, count in pairs.items()})
    return counts


def coordinations(shard: Shard) -> Counts:
    """Count (noun, conjunct) both ways, for every two nouns of a list ("cups, jugs and pots")."""
    joined = shard.where(shard.dep, "conj")
    first = np.where(joined, shard.head, np.arange(len(joined)))
    for _ in range(6):  # spaCy chains each conjunct to the one before; each round doubles the reach
        first = first[first]
    listed = joined.copy()
    listed[first[joined]] = True
    rows = np.flatnonzero(listed & shard.where(shard.pos, "NOUN", "PROPN"))
    rows = rows[np.argsort(first[rows], kind="stable")]
    left = np.concatenate([rows[:-step] for step in range(1, 6)])
    right = np.concatenate([rows[step:] for step in range(1, 6)])
    keep = (first[left] == first[right]) & (shard.lemma[left] != shard.lemma[right])
    left, right = left[keep], right[keep]
    return count_lemmas(shard, np.append(left, right), np.append(right, left))


def compounds(shard: Shard) -> Counts:
    """Count (modifier, head) for adjacent common nouns that the parser joins."""
    noun = shard.where(shard.pos, "NOUN")
    rows = np.flatnonzero(noun & shard.where(shard.dep, "compound"))
    rows = rows[(shard.head[rows] == rows + 1) & noun[shard.head[rows]]]
    return count_lemmas(shard, rows, rows + 1)


def count_lemmas(shard: Shard, *rows: NDArray[Any]) -> Counts:
    """Count the tuples of lemmas at parallel arrays of rows, but for numbers and symbols."""
    tuples = Counter(zip(*(shard.lemma[column].tolist() for column in rows), strict=True))
    strings = shard.strings
    wordlike = {i for i in set().union(*tuples) if strings[i].replace("-", "").isalpha()}
    return Counter(
        {
            tuple(strings[i] for i in ids): count
            for ids, count in tuples.items()
            if wordlike.issuperset(ids)
        }
    )
