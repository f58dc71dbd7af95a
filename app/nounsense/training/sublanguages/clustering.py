"""Choose each word's relevant associates, and find which of their senses cluster."""

import numpy as np
from scipy import sparse

from nounsense.lexicon.matrices import closure, word_synsets
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array, expand, greatest
from nounsense.senses.similarity import fits_syntax
from nounsense.senses.thresholds import PROBABILITY_EDGES, commonest_values

_SENSES_AT_ONCE = 200_000


def relevant(
    words: Array, partners: Array, counts: Array, least_count: int, threshold: float | None
) -> Array:
    """Mark the pairs in which the partner is an associate of the word.

    The measure is count(pair) / count(partner), which is low for a partner that goes with anything.
    """
    values = counts / np.bincount(partners, counts)[partners]
    marked: Array = counts >= least_count
    if threshold is not None:
        return np.asarray(marked & (values >= threshold))
    thresholds = commonest_values(values[marked], words[marked], PROBABILITY_EDGES)
    marked[marked] = values[marked] >= thresholds[words[marked]]
    return marked


def best_similarities(
    lexicon: Lexicon, role: int, associates: tuple[Array, Array], words: Array, senses: Array
) -> Array:
    """For each of `senses`, give its Resnik similarity to the closest other associate of its word.

    `associates` are parallel arrays of words and their associates, which play `role`. No two
    associates are compared: a synset joins two of them if it counts at least two below it.
    """
    above, size = closure(lexicon), len(lexicon.words)
    fitting = fits_syntax(lexicon, np.arange(len(lexicon.sense_word)), role)
    under = (word_synsets(lexicon, fitting) @ above > 0).astype(np.float32)
    listed = sparse.csr_array((np.ones(len(associates[0]), np.float32), associates), (size, size))
    shared = (listed @ under >= 2).tocsr()
    shared.sort_indices()
    best = np.zeros(len(senses), np.float32)
    for start in range(0, len(senses), _SENSES_AT_ONCE):
        part = slice(start, start + _SENSES_AT_ONCE)
        synsets = lexicon.sense_synset[senses[part]]
        sense, cells = expand(above.indptr[synsets], above.indptr[synsets + 1])
        ancestors = above.indices[cells]
        values = lexicon.synset_information[ancestors] * shared[words[part][sense], ancestors]
        best[part] = greatest(values, sense, len(synsets))
    return np.asarray(best * fitting[senses])
