"""Each noun's classes, for the `senses` view."""

from functools import cache

import numpy as np
from scipy import sparse

from nounsense.lexicon.matrices import closure, word_synsets
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import shares
from nounsense.senses.roles import HEAD_NOUN
from nounsense.senses.shipped import GENERAL, shipped_digests, shipped_restrictions
from nounsense.senses.similarity import sense_ranks, sense_weights


@cache
def noun_classes() -> tuple[list[str], sparse.csr_array, sparse.csr_array, str]:
    """Give the nouns, nouns x hypernyms, nouns x noun-noun codes, and a hash of them all.

    An entry is the probability that the noun's sense lies under the synset, or has the code.
    """
    lexicon = Lexicon.load()
    nouns = list(lexicon.lemmas("n"))  # which are the lexicon's first words
    weights = sense_weights(lexicon, lexicon.sense_frequency, sense_ranks(lexicon))
    prior = shares(weights, lexicon.sense_word).astype(np.float32)
    hypernyms = word_synsets(lexicon, prior)[: len(nouns)] @ closure(lexicon)
    _, roles, _, _ = members = shipped_restrictions(GENERAL).members
    numbers, roles, senses, _ = members[:, roles >= HEAD_NOUN]
    names, columns = np.unique(numbers * 2 + roles % 2, return_inverse=True)
    cells = (prior[senses], (lexicon.sense_word[senses], columns))
    codes = sparse.csr_array(cells, (len(nouns), len(names)))
    return nouns, hypernyms, codes, lexicon.digest[:8] + shipped_digests()[GENERAL][:8]
