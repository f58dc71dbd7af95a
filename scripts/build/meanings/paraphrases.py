"""Learn when a paraphrase is good enough to give, and choose the labelled compounds' wordings."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import astuple
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from nounsense.meanings.grammar import Wording, repeats
from nounsense.meanings.predicates import NAMES
from nounsense.meanings.wordings import Judge, wording_names, wording_signs
from nounsense.networks.compounds import CompoundEncoder
from nounsense.relations.views.base import Pair
from scripts.build.labels import Label, Verdict

_LEAST_VERB_SHARE = 0.15
# A wording that a label has is nearly always good, so the judge only vetoes the worst.
_LEAST_LABELLED_ODDS = -0.5
_AT_ONCE = 4096


def fit_judge(
    encoder: CompoundEncoder, calibration: dict[str, float], held_out: list[Verdict]
) -> Judge:
    known = [it for it in held_out if it.wording.words in wording_names(encoder.meta)]
    signs = _signs(encoder, calibration, [(it.pair, it.wording) for it in known])
    fit = LogisticRegression(C=100).fit(signs, [it.good for it in known])
    return Judge(*(round(float(it), 4) for it in (*fit.coef_[0], *fit.intercept_)))


def _signs(
    encoder: CompoundEncoder, calibration: dict[str, float], rows: Sequence[tuple[Pair, Wording]]
) -> NDArray[Any]:
    """Give what a `Judge` weighs, in a row for each paraphrase."""
    names, heads, parts = wording_names(encoder.meta), encoder.meta["heads"], [np.empty((0, 3))]
    for start in range(0, len(rows), _AT_ONCE):
        pairs, wordings = zip(*rows[start : start + _AT_ONCE], strict=True)
        features = encoder.encode(pairs)
        cells = np.arange(len(pairs)), [names.index(it.words) for it in wordings]
        odds = (
            features[:, slice(*heads["true"])].max(1) * calibration["scale"] + calibration["bias"]
        )
        parts.append(np.c_[*(it[cells] for it in wording_signs(heads, features)), expit(odds)])
    return np.concatenate(parts)


def labelled_wordings(
    encoder: CompoundEncoder,
    calibration: dict[str, float],
    judge: Judge,
    labels: list[Label],
    verdicts: list[Verdict],
) -> list[Wording | None]:
    """Take a label's verb, or else its link, unless that was judged bad or is likely to be."""
    judged = {(pair, wording): good for pair, wording, good in verdicts}
    names = set(wording_names(encoder.meta))
    rows = [(it.pair, own) for it in labels for own in _candidates(it) if own.words in names]
    *weights, intercept = astuple(judge)
    odds = _signs(encoder, calibration, rows) @ weights + intercept
    good = dict(zip(rows, (odds > _LEAST_LABELLED_ODDS).tolist(), strict=True)) | judged
    return [
        next((own for own in _candidates(label) if good.get((label.pair, own), True)), None)
        for label in labels
    ]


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
