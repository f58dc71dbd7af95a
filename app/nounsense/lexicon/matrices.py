"""The lexicon as sparse matrices, for acquisition and training. Serving doesn't import this."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from nounsense.lexicon.wordnet import Lexicon


@cache
def closure(lexicon: Lexicon) -> sparse.csr_array:
    """Give synsets x synsets, with 1 where the column is the row or lies above it."""
    size = len(lexicon.synset_lexfile)
    step = sparse.csr_array(
        (np.ones(len(lexicon.parent), bool), lexicon.parent, lexicon.parent_start), (size, size)
    )
    reach = step + sparse.eye_array(size, dtype=bool, format="csr")
    while (further := reach @ reach).nnz > reach.nnz:
        reach = further
    reach.sort_indices()
    return reach.astype(np.float32)


def word_synsets(lexicon: Lexicon, weights: NDArray[Any]) -> sparse.csr_array:
    """Give words x synsets, with each sense's weight."""
    shape = (len(lexicon.words), len(lexicon.synset_lexfile))
    values = weights.astype(np.float32)
    return sparse.csr_array((values, lexicon.sense_synset, lexicon.sense_start), shape, copy=True)
