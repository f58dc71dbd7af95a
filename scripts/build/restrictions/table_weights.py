"""Fit how far the restriction tables' evidence moves the ranker's scores."""

import tempfile
from contextlib import closing

import numpy as np
from scipy.optimize import minimize

from nounsense.numerics.ragged import Array, shares
from nounsense.senses.evidence import FEATURES
from nounsense.senses.ranker import Ranker
from nounsense.senses.resolver import Resolver
from nounsense.senses.restrictions import Restrictions
from nounsense.senses.scoring import score
from nounsense.senses.shipped import GENERAL
from scripts.build.restrictions.weighing import Examples, usable


def fit_table_weights(ranker: Ranker, tables: Restrictions, pairs: Array) -> dict[str, float]:
    """Add `table_weights` to the ranker's arrays, and give accuracies on the ambiguous words.

    Neither the ranker nor the tables may have learned from the tagged `pairs`.
    """
    lexicon, cases, blocks, places = ranker.lexicon, [], [], []
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Resolver(f"sqlite:///{folder}/tables.sqlite")) as resolver,
    ):
        resolver.contents.prepare({GENERAL: tables.digest}, lambda _: tables.load())
        for _, role, sense, partner, _ in pairs[usable(lexicon, pairs)].tolist():
            side, word = role % 2, int(lexicon.sense_word[sense])
            words = (partner, word) if side else (word, partner)
            found = resolver.evidence(GENERAL, role - side, words, ranker)
            before = ranker.pair(role - side, words)
            cases.append((side, role - side, words, found))
            blocks.append(found.features(side, before[side], before[1 - side]))
            places.append(sense - lexicon.sense_start[word])
    ranker.arrays["table_weights"] = _fit(Examples.join(blocks, places))
    rankings = {
        "first_sense": [ranker.prior(words[side]) for side, _, words, _ in cases],
        "ranker_alone": [block[:, 0] for block in blocks],
        "as_served": [score(ranker, *case[1:])[case[0]] for case in cases],
    }
    tops = {name: np.array([it.argmax() for it in scores]) for name, scores in rankings.items()}
    return {"words": len(cases)} | {
        name: float(np.mean(top == places)) for name, top in tops.items()
    }


def _fit(examples: Examples) -> Array:
    features, starts, answers = examples
    word = np.repeat(np.arange(len(answers)), np.diff(starts))

    def loss(weights: Array) -> tuple[float, Array]:
        chances = shares(np.exp(features @ weights), word)
        slope = chances @ features - features[answers].sum(axis=0)
        return -np.log(chances[answers]).mean(), slope / len(answers)

    return np.asarray(minimize(loss, np.eye(FEATURES)[0], jac=True, method="L-BFGS-B").x)
