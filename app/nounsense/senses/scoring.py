"""Put the ranker's scores and the tables' evidence together."""

from collections.abc import Sequence

import numpy as np

from nounsense.numerics.ragged import Array
from nounsense.numerics.softmax import softmax
from nounsense.senses.evidence import Evidence, Match
from nounsense.senses.ranker import Ranker
from nounsense.senses.roles import VERB_WITH_OBJECT
from nounsense.senses.similarity import fits_syntax

_SETTLED = 0.75  # of each word's score goes to a sublanguage's restrictions that hold both words
_INTRANSITIVE_ODDS = 0.5  # not 0, as WordNet's verb frames have gaps


def score(
    ranker: Ranker,
    role: int,
    words: Sequence[int],
    found: Evidence,
    special: Evidence | None = None,
) -> list[Array]:
    """Give both words' probabilities. `special` is the evidence of a named sublanguage."""
    if not found.matches:
        return [ranker.prior(word) for word in words]
    before, scores = ranker.pair(role, words), []
    for side, word in enumerate(words):
        odds = found.features(side, before[side], before[1 - side]) @ ranker.arrays["table_weights"]
        if special:
            odds += special.shift(side, ranker.prior(word))
        if found.allowed and role + side == VERB_WITH_OBJECT:
            fitting = fits_syntax(ranker.lexicon, np.array(ranker.lexicon.sense_ids(word)), role)
            odds += np.log(_INTRANSITIVE_ODDS) * ~fitting
        scores.append(softmax(odds))
    return _settle(scores, special.allowed) if special and special.allowed else scores


def _settle(scores: Sequence[Array], matches: Sequence[Match]) -> list[Array]:
    joint = np.zeros((len(scores[0]), len(scores[1])))
    for match in matches:
        joint[match.places] += match.weight
    joint *= np.outer(*scores)
    joint *= _SETTLED / joint.sum()
    return [(1 - _SETTLED) * scores[side] + joint.sum(axis=1 - side) for side in (0, 1)]
