"""Count the corpus's modifiers of every kind: nouns, names, adjectives and gerunds."""

import numpy as np

from nounsense.training.corpus.counts import Counts, count_lemmas
from nounsense.training.corpus.shard import Shard


def modified_nouns(shard: Shard) -> Counts:
    """Count (modifier, head). The corpus has many adjectives, so only a third of them count."""
    adjective = shard.where(shard.dep, "amod") & shard.where(shard.tag, "JJ", "NN")
    adjective &= np.arange(len(adjective)) % 3 == 0
    noun = shard.where(shard.dep, "compound") & shard.where(shard.pos, "NOUN", "PROPN")
    rows = np.flatnonzero((noun | adjective) & shard.where(shard.pos, "NOUN")[shard.head])
    rows = rows[(shard.head[rows] > rows) & (shard.head[rows] <= rows + 2)]
    return count_lemmas(shard, rows, shard.head[rows])


def tagged_words(tag: str, shard: Shard) -> Counts:
    """Count (lemma,) for the words with this universal tag."""
    return count_lemmas(shard, np.flatnonzero(shard.where(shard.pos, tag)))
