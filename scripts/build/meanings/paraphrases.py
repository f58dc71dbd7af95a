"""Learn when a paraphrase is good enough to give, and choose the labelled compounds' wordings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from sklearn.linear_model import LogisticRegression

from nounsense.batching import batches
from nounsense.lexicon.backoff import numbered
from nounsense.meanings.grammar import Wording, repeats
from nounsense.meanings.predicates import NAMES, NUMBERS
from nounsense.meanings.wordings import (
    BARE,
    UNFOUNDED,
    Judge,
    Wordings,
    verb_columns,
    wording_names,
    wording_signs,
)
from nounsense.networks.compounds import CompoundEncoder
from nounsense.numerics import Dense
from nounsense.numerics.softmax import sigmoid
from nounsense.relations.views.base import Pair
from scripts.build.labels import Label, Verdict

_LEAST_VERB_SHARE = 0.15
# A label's own wording is nearly always good, so one that lacks a verdict is refused only if the
# judge doubts it. Any other must have a good verdict, and the judge's favour too.
_LEAST_OWN_ODDS, _LEAST_OTHER_ODDS = -0.5, 0.8
_AT_ONCE = 4096
Row = tuple[Pair, Wording]


def fit_judge(
    encoder: CompoundEncoder, calibration: dict[str, float], held_out: list[Verdict]
) -> list[list[float]]:
    """Give the weights of a `Judge`."""
    columns = numbered(wording_names(encoder.meta))
    known = [it for it in held_out if it.wording.words in columns]
    features = encoder.encode([it.pair for it in known])
    cells = np.arange(len(known)), [columns[it.wording.words] for it in known]
    signs = [it[cells] for it in wording_signs(encoder.meta["heads"], features)]
    inputs = np.c_[*signs, _chances(encoder, calibration, features)]
    good, is_verb = np.array([it.good for it in known]), verb_columns(encoder.meta)[cells[1]]
    groups = (kind & (signs[0] > UNFOUNDED) for kind in (~is_verb, is_verb))
    fits = (LogisticRegression(C=100).fit(inputs[rows], good[rows]) for rows in groups)
    return [[round(float(it), 4) for it in (*fit.coef_[0], *fit.intercept_)] for fit in fits]


def _chances(encoder: CompoundEncoder, calibration: dict[str, float], features: Dense) -> Dense:
    """Give the chance of each row's likeliest predicate, as a column."""
    odds = features[:, slice(*encoder.meta["heads"]["true"])].max(1, keepdims=True)
    return sigmoid(odds * calibration["scale"] + calibration["bias"])


def _odds(encoder: CompoundEncoder, meta: Mapping[str, Any], rows: list[Row]) -> dict[Row, float]:
    """Judge the paraphrases whose wording the encoder knows."""
    judge, columns = Judge(encoder.meta, meta["judge"]), numbered(wording_names(encoder.meta))
    wordings, found = defaultdict[Pair, list[Wording]](list), dict[Row, float]()
    for pair, wording in rows:
        wordings[pair] += [wording] * (wording.words in columns)
    for pairs in batches(wordings, _AT_ONCE):
        features = encoder.encode(pairs)
        odds = judge.odds(features, _chances(encoder, meta["calibration"], features))
        for pair, own in zip(pairs, odds.tolist(), strict=True):
            found |= {(pair, it): own[columns[it.words]] for it in wordings[pair]}
    return found


def labelled_wordings(
    encoder: CompoundEncoder, meta: Mapping[str, Any], labels: list[Label], verdicts: list[Verdict]
) -> list[Wording | None]:
    """Take a label's verb, or else its link, unless that was judged bad or is likely to be. Failing
    those, take the best other wording that was judged good and fits one of its predicates."""
    judged: defaultdict[Pair, dict[Wording, bool]] = defaultdict(dict)
    for pair, wording, good in verdicts:
        judged[pair][wording] = good
    rows = [(it.pair, own) for it in labels for own in (*_candidates(it), *judged[it.pair])]
    odds, wordings = _odds(encoder, meta, rows), Wordings(encoder.meta, meta)

    def choose(label: Label) -> Wording | None:
        pair, predicates = label.pair, [NUMBERS[name] for name in label.predicates]
        for own in _candidates(label):
            if judged[pair].get(own, odds.get((pair, own), 0) > _LEAST_OWN_ODDS):
                return own
        others = [
            other
            for other, good in judged[pair].items()
            if good and odds.get((pair, other), 0) > _LEAST_OTHER_ODDS
            if other.words in BARE or wordings.says(other, predicates)
        ]
        return max(others, key=lambda other: odds[pair, other], default=None)

    return list(map(choose, labels))


def _candidates(label: Label) -> Iterator[Wording]:
    if label.verb and not (label.link and repeats(label.pair[1], label.verb.words)):
        yield label.verb
    if label.link:
        yield label.link


def fitting_verbs(labels: list[Label], verbs: list[str]) -> dict[str, list[str]]:
    """A verb fits the predicates that are often the best where it's used."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for label in labels:
        if label.verb:
            uses[label.verb.words][label.predicates[0]] += 1
    return {
        name: [verb for verb in verbs if uses[verb][name] > _LEAST_VERB_SHARE * uses[verb].total()]
        for name in NAMES
    }
