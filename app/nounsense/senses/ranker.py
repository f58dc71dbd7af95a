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
# A seed counts as exp(sharpness * (cosine - 1)), at each of three sharpnesses.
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

    def selection(self, role: int, word: int, vectors: Array) -> Array:
        """Give partners x senses: ln p(partner | sense) / p(partner)."""
        wanted = project(self.arrays, "sense", role, self._glosses(word))
        return np.asarray(project(self.arrays, "partner", role, vectors) @ wanted.T)

    def features(self, role: int, word: int, partners: Array) -> Array:
        """Give partners x senses x features: these, in order, and then the role."""
        lexicon, arrays = self.lexicon, self.arrays
        senses = slice(lexicon.sense_start[word], lexicon.sense_start[word + 1])
        prior, vectors = self.prior(word), self.vectors(partners)
        likeness = vectors[:, :GLOSS_SIZE] @ self._glosses(word).T
        selection = self.selection(role, word, vectors)
        spread, affinity = arrays["sense_spread"][senses], arrays["sense_affinity"][senses]
        named = {
            "share of tags": np.log(prior),
            "share of documents": np.log(spread / spread.sum()),
            "word's tags": np.log(arrays["sense_weights"][senses].sum()),
            "word's senses": np.log(len(prior)),
            "capitalised": lexicon.sense_capitalised[senses],
            "transitive": lexicon.sense_frames[senses] & TRANSITIVE,
            "affinity over the word's": affinity - affinity @ prior,
            "likeness": likeness,
            "likeness over the word's": likeness - (likeness @ prior)[:, None],
            "selection": selection,
            "selection over the word's": selection - (selection @ prior)[:, None],
            **self._seed_features(role, senses, prior, vectors),
        }
        found = np.zeros((len(named) + ROLES, len(partners), len(prior)), np.float32)
        for at, values in enumerate(named.values()):
            found[at] = values
        found[len(named) + role] = 1
        return found.transpose(1, 2, 0)

    def _seed_features(self, role: int, senses: slice, prior: Array, vectors: Array) -> Arrays:
        """Say how like the partners are to each sense's seeds, and to its synonyms' seeds."""
        keys = self.lexicon.sense_synset[senses] * ROLES + role
        place, seeds = expand(*self._seed_keys.searchsorted([keys, keys + 1]))
        known = self.arrays["word_vectors"][self._seed_rows[seeds]].astype(np.float32)
        nearness = np.exp(_SHARPNESS * (unit(vectors) @ unit(known).T - 1))
        in_synset = np.eye(len(prior), dtype=np.float32)[place]
        own = in_synset * (self._seed_senses[seeds] == senses.start + place)[:, None]
        near_own, near_synonyms = nearness @ own, nearness @ (in_synset - own)
        broad, middling, sharp = _log_shares(near_own + _SMOOTHING * prior)
        return {
            "broad share of seeds": broad,
            "middling share of seeds": middling,
            "sharp share of seeds": sharp,
            "middling seeds": np.log(near_own[1] + 0.003),
            "share of seeds in this role": _log_shares(own.sum(axis=0) + 2 * prior),
            "synonyms' broad seeds": np.log(near_synonyms[0] + 0.03),
            "synonyms' middling seeds": np.log(near_synonyms[1] + 0.03),
            "synonyms' seeds": np.log1p((in_synset - own).sum(axis=0)),
        }

    def _glosses(self, word: int) -> Array:
        synsets = self.lexicon.sense_synset[self.lexicon.sense_ids(word)]
        return np.asarray(self.arrays["gloss_vectors"][synsets] * STEP)

    def vectors(self, words: Array) -> Array:
        """A word that the corpus hardly has gets its glosses' vector, and no usage vector."""
        rows = self._rows[words]
        vectors: Array = self.arrays["word_vectors"][rows] * STEP
        for at in (rows < 0).nonzero()[0]:
            vectors[at] = 0
            vectors[at, :GLOSS_SIZE] = unit(self.prior(words[at]) @ self._glosses(words[at]))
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


def _log_shares(weights: Array) -> Array:
    return np.asarray(np.log(weights / weights.sum(axis=-1, keepdims=True)))


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.sqrt(np.vecdot(vectors, vectors) + 1e-12)[..., None]
    return scaled
