"""Vectors for synsets, from their glosses, and for words, from their glosses and partners."""

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from nounsense.lexicon.matrices import word_synsets
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array
from nounsense.senses.ranker import GLOSS_SIZE, STEP, USAGE_SIZE, unit
from scripts.wordnet import LINKS, WordNet

_NEIGHBOURS_WEIGHT, _SPELLING_WEIGHT = 0.7, 0.7


def role_matrices(lexicon: Lexicon, counts: Array) -> list[sparse.csr_array]:
    """Give words x partners for each role, from `count_pairs`."""
    matrices, shape = [], (len(lexicon.words),) * 2
    for dependency in range(4):
        _, heads, dependents, totals = counts[counts[:, 0] == dependency].T
        matrix = sparse.csr_array((totals.astype(np.float32), (heads, dependents)), shape)
        matrices += [matrix, matrix.T.tocsr()]
    return matrices


def usage_vectors(matrices: list[sparse.csr_array], words: Array) -> Array:
    """Reduce the words' positive pointwise mutual information with their partners."""
    blocks = []
    for matrix in matrices:
        cells, partners = matrix.tocoo(), matrix.sum(axis=0) ** 0.75
        expected = matrix.sum(axis=1)[cells.row] * partners[cells.col] / partners.sum()
        cells.data = np.maximum(np.log((cells.data + 0.5) / (expected + 0.5)), 0)
        blocks.append(cells.tocsr()[words])
    joined = sparse.hstack(blocks, format="csr", dtype=np.float32)
    joined.eliminate_zeros()
    joined = joined[:, np.flatnonzero(np.bincount(joined.indices) > 2)]
    joined = sparse.diags_array(((joined * joined).sum(axis=1) + 1) ** -0.35) @ joined
    left, values, _ = randomized_svd(joined, USAGE_SIZE, n_iter=3, random_state=0)
    return unit(left * values**0.5)


def meaning_vectors(
    lexicon: Lexicon, glosses: Array, spellings: Array, words: Array, prior: Array
) -> tuple[Array, Array]:
    """Give vectors for all synsets and for `words`, from the sentence encoder's for each."""
    sources = np.repeat(np.arange(len(glosses)), np.diff(lexicon.parent_start))
    kinds = [WordNet.load().links(kind) for kind in LINKS if kind != "antonym"]
    ends = np.hstack([np.stack([sources, lexicon.parent]), *kinds])
    links = sparse.csr_array((np.ones(ends.shape[1], np.float32), ends), (len(glosses),) * 2)
    own = unit(glosses - glosses.mean(axis=0))
    smoothed = unit(own + _NEIGHBOURS_WEIGHT * unit((links + links.T) @ own))
    axes = np.linalg.eigh(smoothed.T @ smoothed)[1][:, -GLOSS_SIZE:]
    synsets = unit(smoothed @ axes)
    by_gloss = unit(word_synsets(lexicon, prior)[words] @ synsets)
    by_spelling = unit((spellings - spellings.mean(axis=0)) @ axes)
    return synsets, unit(by_gloss + _SPELLING_WEIGHT * by_spelling)


def quantise(vectors: Array) -> Array:
    return np.asarray(np.round(vectors / STEP), np.int8, order="C")
