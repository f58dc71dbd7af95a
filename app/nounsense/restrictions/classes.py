"""Each noun's classes, for the `senses` view."""

from functools import cache

import numpy as np
from scipy import sparse

from nounsense.lexicon.matrices import closure, word_synsets
from nounsense.lexicon.wordnet import Lexicon


@cache
def noun_classes() -> tuple[list[str], sparse.csr_array, sparse.csr_array, str]:
    lexicon = Lexicon.load()
    nouns = list(lexicon.lemmas("n"))
    rank = np.arange(len(lexicon.sense_word)) - lexicon.sense_start[lexicon.sense_word]
    weight = (lexicon.sense_frequency + 1 / (1 + rank)) * np.where(
        lexicon.sense_capitalised, 0.1, 1
    )
    weight /= np.bincount(lexicon.sense_word, weight)[lexicon.sense_word]
    hypernyms = word_synsets(lexicon, weight)[: len(nouns)] @ closure(lexicon)
    return nouns, hypernyms, sparse.csr_array((len(nouns), 0), dtype=np.float32), lexicon.digest
