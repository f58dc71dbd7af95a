"""Resnik similarity, in nats, and the filters that go with it."""

import numpy as np

from nounsense.lexicon.wordnet import TRANSITIVE, Lexicon
from nounsense.numerics.ragged import Array
from nounsense.senses.roles import VERB_WITH_OBJECT

PAPER_THRESHOLD = 3.0


def class_of(lexicon: Lexicon, synset: int, threshold: float) -> int:
    """Give the widest synset above this one whose members are all `threshold` similar."""
    similar = sorted(up for up in lexicon.ancestors(synset) if lexicon.information(up) >= threshold)
    return min(similar, key=lexicon.information, default=synset)


def fits_syntax(lexicon: Lexicon, senses: Array, role: int) -> Array:
    """Mark the senses that can play a role: a verb with an object has to be transitive."""
    if role == VERB_WITH_OBJECT:
        return np.asarray(lexicon.sense_frames[senses] & TRANSITIVE > 0)
    return np.ones(len(senses), bool)


def sense_weights(lexicon: Lexicon, frequency: Array, rank: Array) -> Array:
    """Smooth senses' tag counts. Untagged senses follow WordNet's order, and names come last."""
    weights: Array = (frequency + 1 / (1 + rank)) * np.where(lexicon.sense_capitalised, 0.1, 1)
    return weights.astype(np.float32)


def sense_ranks(lexicon: Lexicon) -> Array:
    ranks: Array = np.arange(len(lexicon.sense_word)) - lexicon.sense_start[lexicon.sense_word]
    return ranks
