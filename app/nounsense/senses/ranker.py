"""Score a word's senses beside a partner, before the restriction tables have their say.

The evidence is each sense's frequency, the partners it was tagged with in SemCor and in WordNet's
examples ("seeds"), its gloss's likeness to the partner, and a selection network that learned from
the corpus which kinds of sense take which kinds of partner. A small network weighs them.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from nounsense.artifacts.folder import Arrays
from nounsense.lexicon.wordnet import TRANSITIVE, Lexicon
from nounsense.numerics.ragged import Array, expand
from nounsense.numerics.softmax import softmax
from nounsense.senses.roles import SUFFIXES
from nounsense.senses.shipped import shipped_folder

GLOSS_SIZE, USAGE_SIZE = 96, 80
STEP = np.float32(1 / 50)  # vectors are stored as whole multiples of this
ROLES = len(SUFFIXES)
FEATURES = 19 + ROLES
_SHARPNESS = np.array([4, 10, 40], np.float32)[:, None, None]
_SMOOTHING = np.array([0.3, 0.1, 0.1], np.float32)[:, None, None]


class Ranker:
    def __init__(self, lexicon: Lexicon, arrays: Arrays):
        self.lexicon, self.arrays = lexicon, arrays
        self._rows = np.full(len(lexicon.words), -1, np.int32)
        self._rows[arrays["known_words"]] = np.arange(len(arrays["known_words"]))
        senses, roles, partners = arrays["seeds"]
        keys = lexicon.sense_synset[senses] * ROLES + roles
        order = keys.argsort(kind="stable")
        self._seed_keys, self._seed_senses = keys[order], senses[order]
        self._seed_rows = self._rows[partners[order]]

    @staticmethod
    @cache
    def load() -> "Ranker":
        folder = shipped_folder()
        return Ranker(Lexicon.load(), folder.arrays(*folder.meta["ranker"]))

    def prior(self, word: int) -> Array:
        """Give the probabilities of a word's senses by frequency alone."""
        start = self.lexicon.sense_start
        weights = self.arrays["sense_weights"][start[word] : start[word + 1]]
        prior: Array = weights / weights.sum()
        return prior

    def pair(self, role: int, words: Sequence[int]) -> list[Array]:
        """Give the probabilities of a head's senses in `role`, and of its dependent's."""
        return [
            self.probabilities(role + side, words[side], np.array([words[1 - side]]))[0]
            for side in (0, 1)
        ]

    def probabilities(self, role: int, word: int, partners: Array) -> Array:
        """Give partners x senses."""
        if len(self.lexicon.sense_ids(word)) == 1:
            return np.ones((len(partners), 1), np.float32)
        return softmax(weigh(self.arrays, self.features(role, word, partners)))

    def features(self, role: int, word: int, partners: Array) -> Array:
        """Give partners x senses x FEATURES."""
        lexicon, arrays = self.lexicon, self.arrays
        senses = slice(lexicon.sense_start[word], lexicon.sense_start[word + 1])
        synsets, prior = lexicon.sense_synset[senses], self.prior(word)
        glosses, vectors = arrays["gloss_vectors"][synsets] * STEP, self._vectors(partners)
        likeness = vectors[:, :GLOSS_SIZE] @ glosses.T
        wanted = project(arrays, "sense", role, glosses)
        selection = project(arrays, "partner", role, vectors) @ wanted.T
        spread, affinity = arrays["sense_spread"][senses], arrays["sense_affinity"][senses]
        found = np.zeros((FEATURES, len(partners), len(prior)), np.float32)
        found[0] = np.log(prior)
        found[1] = np.log(spread / spread.sum())
        found[2] = np.log(arrays["sense_weights"][senses].sum())
        found[3] = np.log(len(prior))
        found[4] = lexicon.sense_capitalised[senses]
        found[5] = lexicon.sense_frames[senses] & TRANSITIVE
        found[6] = affinity - affinity @ prior
        found[7], found[8] = likeness, likeness - (likeness @ prior)[:, None]
        found[9], found[10] = selection, selection - (selection @ prior)[:, None]
        self._compare_seeds(found[11:19], role, senses.start, synsets, prior, vectors)
        found[19 + role] = 1
        return found.transpose(1, 2, 0)

    def _compare_seeds(
        self, found: Array, role: int, first: int, synsets: Array, prior: Array, vectors: Array
    ) -> None:
        """Fill in how like the partners are to each sense's seeds, and to its synonyms' seeds."""
        keys = synsets * ROLES + role
        sense, seeds = expand(
            self._seed_keys.searchsorted(keys), self._seed_keys.searchsorted(keys + 1)
        )
        known = self.arrays["word_vectors"][self._seed_rows[seeds]].astype(np.float32)
        cosines = unit(vectors) @ unit(known).T
        own = self._seed_senses[seeds] == first + sense
        groups = np.zeros((len(seeds), 2 * len(prior)), np.float32)
        groups[np.arange(len(seeds)), sense + len(prior) * ~own] = 1
        near = np.exp(_SHARPNESS * (cosines - 1)) @ groups
        sizes = groups.sum(axis=0)
        smoothed = near[:, :, : len(prior)] + _SMOOTHING * prior
        found[:3] = np.log(smoothed / smoothed.sum(axis=2, keepdims=True))
        found[3] = np.log(near[1, :, : len(prior)] + 0.003)
        in_role = sizes[: len(prior)] + 2 * prior
        found[4] = np.log(in_role / in_role.sum())
        found[5:7] = np.log(near[:2, :, len(prior) :] + 0.03)
        found[7] = np.log1p(sizes[len(prior) :])

    def _vectors(self, words: Array) -> Array:
        """A word that the corpus hardly has gets its glosses' vector, and no usage vector."""
        rows = self._rows[words]
        vectors: Array = self.arrays["word_vectors"][rows] * STEP
        for at in (rows < 0).nonzero()[0]:
            synsets = self.lexicon.sense_synset[self.lexicon.sense_ids(words[at])]
            vectors[at] = 0
            vectors[at, :GLOSS_SIZE] = unit(
                self.prior(words[at]) @ self.arrays["gloss_vectors"][synsets]
            )
        return vectors


def project(arrays: Arrays, side: str, role: int, vectors: Array) -> Array:
    """Run one half of the selection network. The halves' dot product is a log likelihood ratio."""
    hidden = np.maximum(vectors @ arrays[f"{side}_in"] + arrays[f"{side}_bias"], 0)
    projected: Array = hidden @ arrays[f"{side}_out"][role] + arrays[f"{side}_out_bias"][role]
    return projected


def weigh(arrays: Arrays, features: Array) -> Array:
    hidden = np.maximum(features @ arrays["weigh_in"] + arrays["weigh_bias"], 0)
    scores: Array = hidden @ arrays["weigh_out"] + features @ arrays["weigh_direct"]
    return scores


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.sqrt(np.vecdot(vectors, vectors) + 1e-12)[..., None]
    return scaled
