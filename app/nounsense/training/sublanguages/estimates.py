"""Estimate which sense each word of a corpus's pairs has, and refine that against the corpus."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array, expand, groups, shares
from nounsense.senses.ranker import GLOSS_SIZE, STEP, Ranker
from nounsense.senses.roles import POS
from nounsense.training.corpus.workers import Workers

_PAIRS_A_TASK = 20_000
_PRIOR_PAIRS, _CLASS_PAIRS, _CLASS_TRUST = 5.0, 3.0, 0.2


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
    by_word = zip(distinct.tolist(), np.split(partners, starts[1:]), strict=False)
    ranked = [ranker.probabilities(role, word, group).ravel() for word, group in by_word]
    return np.concatenate([np.empty(0, np.float32), *ranked])


def topic_odds(ranker: Ranker, counts: Array) -> Array:
    """Give each synset's log odds of belonging to a corpus's subject, from `count_pairs`.

    The subject is how the corpus's nouns differ, on average, from those that WordNet counted. That
    makes this a linear discriminant on gloss vectors, whose variance is about 1 / GLOSS_SIZE.
    """
    lexicon, known = ranker.lexicon, ranker.arrays["known_words"]
    here = np.zeros(len(lexicon.words))
    dependency, *sides, totals = counts.T
    for role in (role for role, pos in enumerate(POS) if pos == "n"):
        here += np.bincount(sides[role % 2], totals * (dependency == role // 2), len(here))
    usual = np.bincount(lexicon.sense_word, lexicon.sense_frequency)[known]
    usual *= known < len(lexicon.index("n"))
    size = here[known].sum()
    excess = (here[known] - size * usual / usual.sum()) / (size + 1000)  # a few pages say little
    subject = excess.astype(np.float32) @ ranker.arrays["word_vectors"][:, :GLOSS_SIZE] * STEP
    odds: Array = ranker.arrays["gloss_vectors"] @ subject * (STEP * GLOSS_SIZE)
    return odds


def refine(side: Candidates, counts: Array, classes: Array, prior: Array, rounds: int) -> Array:
    """Iterate the estimates. `classes` has each candidate's class, and `prior` its frequency.

    A sense gains if its word has it throughout this corpus more than WordNet's counts suggest, and
    if the partner's other associates, weighted by their association, fall in its class.
    """
    words, partners = side.words[side.pair], side.partners[side.pair]
    weight = np.sqrt(counts)[side.pair]
    association = np.sqrt(counts / np.bincount(side.words, counts)[side.words])[side.pair]
    with_partner, in_pair = groups(partners, classes), groups(side.pair, classes)
    current = side.probability
    for _ in range(rounds):
        uses, links = weight * current, association * current
        of_sense = _totals(uses, side.sense) + _PRIOR_PAIRS * prior
        share_here = of_sense / (_totals(uses, words) + _PRIOR_PAIRS)
        fellows = np.maximum(_totals(links, with_partner) - _totals(links, in_pair), 0)
        expected = (_totals(links, classes) / links.sum() + 1e-4) * _totals(links, partners)
        smoothing = _CLASS_PAIRS * links.sum() / len(counts) / 10
        class_lift = (fellows + smoothing) / (expected + smoothing)
        odds = np.sqrt(share_here / prior) * class_lift**_CLASS_TRUST
        current = shares(side.probability * odds, side.pair)
    return current


def _totals(values: Array, group: Array) -> Array:
    """Give, for each value, the sum of its group's."""
    return np.asarray(np.bincount(group, values)[group])
