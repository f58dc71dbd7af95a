"""Section 7 of the paper: disambiguate a pair from two short lists of associated words."""

from collections.abc import Iterable

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array
from nounsense.numerics.softmax import softmax
from nounsense.senses.similarity import fits_syntax

_TIE_BREAK = 1e-3


def rank_by_associates(
    lexicon: Lexicon, role: int, word: int, fellows: Iterable[int], threshold: float
) -> Array | None:
    """Score the senses of `word` that cluster with a sense of one of its partner's associates.

    A sense scores by its best similarity, with ties going to the commoner one. The others score 0.
    None means that no sense clusters.
    """
    covered: set[int] = set()
    for fellow in set(fellows) - {word}:
        senses = np.array(lexicon.sense_ids(fellow))
        for synset in lexicon.sense_synset[senses[fits_syntax(lexicon, senses, role)]].tolist():
            covered.update(lexicon.ancestors(synset))
    senses = np.array(lexicon.sense_ids(word))
    shared = (lexicon.ancestors(each) & covered for each in lexicon.sense_synset[senses].tolist())
    best = np.array([max(map(lexicon.information, each), default=-1.0) for each in shared])
    clustered = (best >= threshold) & fits_syntax(lexicon, senses, role)
    if not clustered.any():
        return None
    return softmax(np.where(clustered, best - _TIE_BREAK * np.arange(len(best)), -np.inf))
