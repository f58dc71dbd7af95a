"""Estimate which sense each word of a corpus's pairs has, and refine that against the corpus."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array, expand, shares
from nounsense.senses.ranker import GLOSS_SIZE, STEP, Ranker
from nounsense.senses.roles import POS
from nounsense.training.corpus.workers import Workers

_PAIRS_A_TASK = 20_000
_PRIOR_PAIRS, _CLASS_PAIRS, _CLASS_TRUST = 5.0, 3.0, 0.2
_TOPIC_TRUST = 0.5


@dataclass
class Candidates:
    """Every sense of one side of each pair. `pair`, `sense` and `probability` are parallel."""

    words: Array
    partners: Array
    pair: Array
    sense: Array
    probability: Array


def rank_candidates(
    role: int, words: Array, partners: Array, workers: Workers, ranker: Ranker | None
) -> Candidates:
    """Ask the ranker about each pair. Without one, each worker loads the built-in ranker."""
    start = Lexicon.load().sense_start
    order = words.argsort(kind="stable")
    tasks = [
        (words[rows], partners[rows])
        for rows in np.array_split(order, len(order) // _PAIRS_A_TASK + 1)
    ]
    workers = workers if len(tasks) > 2 or workers.scheduler else Workers(1)
    found = np.concatenate(list(workers.map(partial(_rank, ranker, role), tasks)))
    place, sense = expand(start[words[order]], start[words[order] + 1])
    return Candidates(words, partners, order[place], sense, found.astype(np.float64))


def _rank(ranker: Ranker | None, role: int, task: tuple[Array, Array]) -> Array:
    words, partners = task
    ranker = ranker or Ranker.load()
    distinct, starts = np.unique(words, return_index=True)
    groups = zip(distinct.tolist(), np.split(partners, starts[1:]), strict=False)
    ranked = [ranker.probabilities(role, word, group).ravel() for word, group in groups]
    return np.concatenate([np.empty(0, np.float32), *ranked])


def topic_odds(ranker: Ranker, counts: Array) -> Array:
    """Give each synset's log odds of belonging to a corpus's subject, from `count_pairs`.

    The subject is how the corpus's nouns differ, on average, from those that WordNet counted. That
    makes this a linear discriminant on gloss vectors, whose variance is about 1 / GLOSS_SIZE.
    """
    lexicon, known = ranker.lexicon, ranker.arrays["known_words"]
    here = np.zeros(len(lexicon.words))
    for role in (role for role, pos in enumerate(POS) if pos == "n"):
        rows = counts[counts[:, 0] == role // 2]
        here += np.bincount(rows[:, 1 + role % 2], rows[:, 3], len(here))
    usual = np.bincount(lexicon.sense_word, lexicon.sense_frequency)[known]
    usual *= known < len(lexicon.index("n"))
    size = here[known].sum()
    excess = (here[known] - size * usual / usual.sum()) / (size + 1000)  # a few pages say little
    subject = excess.astype(np.float32) @ ranker.arrays["word_vectors"][:, :GLOSS_SIZE] * STEP
    odds: Array = ranker.arrays["gloss_vectors"] @ subject * (STEP * GLOSS_SIZE * _TOPIC_TRUST)
    return odds


def refine(side: Candidates, counts: Array, classes: Array, prior: Array, rounds: int) -> Array:
    """Iterate the estimates. `classes` has each candidate's class, and `prior` its frequency.

    A sense gains if its word has it throughout this corpus more than WordNet's counts suggest, and
    if the partner's other associates, weighted by their association, fall in its class.
    """
    words, partners = side.words[side.pair], side.partners[side.pair]
    weight = np.sqrt(counts)[side.pair]
    association = np.sqrt(counts / np.bincount(side.words, counts)[side.words])[side.pair]
    group = np.unique(partners << 32 | classes, return_inverse=True)[1]
    own = np.unique(side.pair << 32 | classes, return_inverse=True)[1]
    current = side.probability
    for _ in range(rounds):
        mass = weight * current
        here = (np.bincount(side.sense, mass)[side.sense] + _PRIOR_PAIRS * prior) / (
            np.bincount(words, mass)[words] + _PRIOR_PAIRS
        )
        mass = association * current
        others = np.maximum(np.bincount(group, mass)[group] - np.bincount(own, mass)[own], 0)
        rate = np.bincount(classes, mass)[classes] / mass.sum() + 1e-4
        expected = rate * np.bincount(partners, mass)[partners]
        smoothing = _CLASS_PAIRS * mass.sum() / len(counts) / 10
        lift = (others + smoothing) / (expected + smoothing)
        current = shares(side.probability * np.sqrt(here / prior) * lift**_CLASS_TRUST, side.pair)
    return current
