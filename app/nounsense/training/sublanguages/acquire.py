"""Acquire restrictions from counted pairs: Sanfilippo 1997, sections 2 to 5."""

from dataclasses import dataclass, field

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array, best_of, greatest, groups, shares
from nounsense.senses.ranker import Ranker
from nounsense.senses.restrictions import Restrictions
from nounsense.senses.roles import DEPENDENCIES
from nounsense.senses.similarity import class_of, fits_syntax
from nounsense.senses.thresholds import SIMILARITY_EDGES, commonest_values
from nounsense.training.corpus.workers import Workers
from nounsense.training.sublanguages.clustering import best_similarities, relevant
from nounsense.training.sublanguages.estimates import rank_candidates, refine, topic_odds

DEFAULT_RELEVANCE, DEFAULT_SIMILARITY = 0.001, 5.0
MOST_CODES = 120  # for one word in one role, which bounds a lookup's work
_LEAST_ODDS = 0.5  # of a clustered sense against the word's likeliest one
_SURE = 0.5  # a sense this likely is a cluster by itself: "wear" has few near synonyms
_NONE = -1


@dataclass(frozen=True)
class Acquisition:
    """A threshold of None is chosen from the corpus. `topic_trust` weighs the corpus's subject."""

    least_count: int = 2
    relevance: float | None = DEFAULT_RELEVANCE
    similarity: float | None = DEFAULT_SIMILARITY
    rounds: int = 3
    topic_trust: float = 0.25
    workers: Workers = field(default_factory=Workers)
    ranker: Ranker | None = None

    def run(self, counts: Array) -> Restrictions:
        """Turn the rows of `count_pairs` into numbered restrictions."""
        resolved = [np.empty((6, 0), np.int64)]
        topic = topic_odds(self.ranker or Ranker.load(), counts) * self.topic_trust
        for dependency in range(len(DEPENDENCIES)):
            _, heads, dependents, totals = counts[counts[:, 0] == dependency].T
            if len(totals):
                resolved.append(self._resolve(dependency, (heads, dependents), totals, topic))
        return merge(np.hstack(resolved))

    def _resolve(
        self, dependency: int, words: tuple[Array, Array], counts: Array, topic: Array
    ) -> Array:
        """Intersect what the head's associates allow with what the dependent's do."""
        listed = [
            relevant(words[1 - side], words[side], counts, self.least_count, self.relevance)
            for side in (0, 1)
        ]
        both = np.logical_and(*listed)
        if not both.any():
            return np.empty((6, 0), np.int64)
        (heads, head_classes), (dependents, dependent_classes) = (
            self._choose(
                2 * dependency + side,
                words[side][both],
                words[1 - side][both],
                counts[both],
                (words[1 - side][listed[side]], words[side][listed[side]]),
                topic,
            )
            for side in (0, 1)
        )
        kinds = np.full(len(heads), dependency)
        rows = np.stack([kinds, head_classes, dependent_classes, heads, dependents, counts[both]])
        return np.asarray(rows[:, (heads != _NONE) & (dependents != _NONE)])

    def _choose(
        self,
        role: int,
        words: Array,
        partners: Array,
        counts: Array,
        lists: tuple[Array, Array],
        topic: Array,
    ) -> Array:
        """Give each word's likeliest sense among those that cluster, above a row of its classes."""
        lexicon = Lexicon.load()
        side = rank_candidates(role, words, partners, self.workers, self.ranker)
        similarity = best_similarities(lexicon, role, lists, partners[side.pair], side.sense)
        threshold = self.similarity
        if threshold is None:
            threshold = commonest_values(similarity, side.pair * 0, SIMILARITY_EDGES)[0]
        synsets, at = np.unique(lexicon.sense_synset[side.sense], return_inverse=True)
        classes = np.array([class_of(lexicon, each, threshold) for each in synsets.tolist()])[at]
        weights = (self.ranker or Ranker.load()).arrays["sense_weights"]
        prior = shares(weights, lexicon.sense_word)[side.sense]
        side.probability *= np.exp(topic[synsets[at]])
        side.probability = shares(side.probability, side.pair)
        estimate = refine(side, counts, classes, prior, self.rounds)
        likely = estimate >= _LEAST_ODDS * greatest(estimate, side.pair, len(words))[side.pair]
        sure = (estimate >= _SURE) & fits_syntax(lexicon, side.sense, role)
        kept = np.flatnonzero(sure | likely & (similarity >= threshold) & (similarity > 0))
        best = kept[best_of(estimate[kept], side.pair[kept])]
        chosen = np.full((2, len(words)), _NONE)
        chosen[:, side.pair[best]] = side.sense[best], classes[best]
        return chosen


def merge(resolved: Array) -> Restrictions:
    """Merge the pairs whose heads are similar and whose dependents are too, and number them.

    The rows of `resolved` are dependency, the two classes, the two senses, and count.
    """
    word_of = Lexicon.load().sense_word
    for side in (0, 1):
        dependency, *classes, heads, dependents, counts = resolved
        words = groups(dependency, word_of[(heads, dependents)[side]])
        resolved = resolved[:, _strongest(words, groups(dependency, *classes), counts)]
    dependency, *classes, heads, dependents, counts = resolved
    numbers = groups(dependency, *classes) + 1
    clusters = np.unique([numbers, dependency, *classes], axis=1)
    sides = [[numbers, 2 * dependency, heads], [numbers, 2 * dependency + 1, dependents]]
    members, member = np.unique(np.hstack(sides), axis=1, return_inverse=True)
    totals = np.bincount(member, np.tile(counts, 2), members.shape[1])
    return Restrictions(clusters.astype(np.int32), np.vstack([members, totals]).astype(np.int32))


def _strongest(words: Array, restrictions: Array, counts: Array) -> Array:
    """Mark the pairs whose restriction is among their word's `MOST_CODES` commonest."""
    code = groups(words, restrictions)
    totals, owners = np.bincount(code, counts), words[np.unique(code, return_index=True)[1]]
    rank = np.empty(len(owners), np.int64)
    rank[np.lexsort((-totals, owners))] = np.arange(len(owners)) - owners.searchsorted(owners)
    return np.asarray(rank[code] < MOST_CODES)
