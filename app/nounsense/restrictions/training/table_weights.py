"""Fit how far the restriction tables' evidence moves the ranker's scores."""

import tempfile
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from nounsense.lexicon.ragged import Array, shares
from nounsense.restrictions.evidence import FEATURES
from nounsense.restrictions.ranker import Ranker
from nounsense.restrictions.resolver import Resolver
from nounsense.restrictions.restrictions import Restrictions
from nounsense.restrictions.shipped import GENERAL
from nounsense.restrictions.training.weighing import Examples, usable


def table_examples(
    ranker: Ranker, tables: Restrictions, pairs: Array
) -> tuple[Examples, Array, Array]:
    """Look up tagged `pairs`, which neither the ranker nor the tables may have learned from.

    Also gives each row's prior, and whether anything in the tables matched its pair.
    """
    lexicon, blocks, answers, priors, matched = ranker.lexicon, [], [], [], []
    with tempfile.TemporaryDirectory() as folder:
        resolver = Resolver(f"sqlite:///{Path(folder, 'tables.sqlite')}")
        resolver.contents.prepare({GENERAL: tables.digest}, lambda _: tables.load())
        for _, role, sense, partner, _ in pairs[usable(lexicon, pairs)].tolist():
            side, word = role % 2, int(lexicon.sense_word[sense])
            words = (partner, word) if side else (word, partner)
            found, before = (
                resolver.evidence(GENERAL, role - side, words),
                ranker.pair(role - side, words),
            )
            blocks.append(found.features(side, before[side], before[1 - side]))
            answers.append(sense - lexicon.sense_start[word])
            priors.append(ranker.prior(word))
            matched += [bool(found.matches)] * len(priors[-1])
        resolver.close()
    return Examples.join(blocks, answers), np.concatenate(priors), np.array(matched)


def fit_table_weights(examples: Examples) -> Array:
    features, starts, answers = examples
    word = np.repeat(np.arange(len(answers)), np.diff(starts))

    def loss(weights: Array) -> tuple[float, Array]:
        chances = shares(np.exp(features @ weights), word)
        slope = chances @ features - features[answers].sum(axis=0)
        return -np.log(chances[answers]).mean(), slope / len(answers)

    return np.asarray(minimize(loss, np.eye(FEATURES)[0], jac=True, method="L-BFGS-B").x)
