"""Ask the ranker about nouns and pairs, and turn its probabilities into chances of being right."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression

from nounsense.numerics.ragged import Array
from nounsense.senses.ranker import Ranker
from nounsense.senses.roles import HEAD_NOUN, MODIFIER_NOUN
from scripts.build.restrictions.weighing import Tagged

ROLES = MODIFIER_NOUN, HEAD_NOUN  # of a pair's two sides
LEAST_CONFIDENCE = 0.75
_OWN_PARTNERS, _ANY_PARTNERS, _FOLDS = 30, 3, 12


class Partners:
    """The nouns that each noun is seen with, on each side of the (modifier, head) `pairs`."""

    def __init__(self, pairs: Array):
        self._pairs = pairs
        self.rows: defaultdict[tuple[int, int], list[int]] = defaultdict(list)
        for row, pair in enumerate(pairs.tolist()):
            for side, noun in enumerate(pair):
                self.rows[side, noun].append(row)

    def of(self, side: int, noun: int) -> Array:
        return self._pairs[self.rows.get((side, noun), []), 1 - side]

    def typical(self, ranker: Ranker, side: int, noun: int) -> Array:
        """Give a noun's senses beside an unseen partner: their mean beside a sample of partners."""
        random = np.random.default_rng(noun)
        own = random.permutation(self.of(side, noun))[:_OWN_PARTNERS]
        others = self._pairs[random.integers(len(self._pairs), size=_ANY_PARTNERS), 1 - side]
        return np.asarray(ranker.probabilities(ROLES[side], noun, np.append(own, others)).mean(0))


class Calibration:
    """Logistic regression from the top sense's probability to the chance that it's right."""

    def __init__(self, probabilities: Iterable[Array], places: Array):
        tops, chosen = np.array([(it.max(), it.argmax()) for it in probabilities]).T
        self.right = chosen == places
        self._model = LogisticRegression().fit(_log_odds(tops), self.right)
        self.confidences = self(tops)

    def __call__(self, tops: Array) -> Array:
        return np.asarray(self._model.predict_proba(_log_odds(tops))[:, 1])

    def figures(self) -> dict[str, Any]:
        given = self.confidences >= LEAST_CONFIDENCE
        return {"words": len(given), "given": given.mean(), "right": self.right[given].mean()}


def _log_odds(probabilities: Array) -> Array:
    return np.asarray(logit(probabilities.clip(0.001, 0.999)))[:, None]


def calibrate(ranker: Ranker, semcor: Tagged, partners: Partners) -> dict[str, Calibration]:
    """Fit on SemCor's ambiguous nouns in compounds, each ranked with its own document hidden."""
    lexicon, documents = ranker.lexicon, np.unique(semcor.tags[:, 0])
    of_pair, of_noun, places = [], [], []
    for hidden in (documents[start::_FOLDS] for start in range(_FOLDS)):
        blind = Ranker(lexicon, ranker.arrays | semcor.arrays(hidden))
        tagged = semcor.pairs[np.isin(semcor.pairs[:, 0], hidden)]
        for _, role, sense, partner, _ in tagged.tolist():
            noun = lexicon.sense_word.item(sense)
            if role in ROLES and len(lexicon.sense_ids(noun)) > 1:
                of_pair.append(blind.probabilities(role, noun, np.array([partner]))[0])
                of_noun.append(partners.typical(blind, ROLES.index(role), noun))
                places.append(lexicon.sense_ids(noun).index(sense))
    return {
        "pair": Calibration(of_pair, np.array(places)),
        "noun": Calibration(of_noun, np.array(places)),
    }
