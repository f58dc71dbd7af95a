"""Measure a recipe by nested cross-validation, or a stored model on rows that it hasn't seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nounsense.errors import InputError
from nounsense.relations.model import Model
from nounsense.relations.views.base import Batch, Matrix, Rows
from nounsense.training.examples import Example, respell
from nounsense.training.folds import split, testable
from nounsense.training.metrics import score
from nounsense.training.trainer import Fit, Trainer

Fits = Sequence[tuple[Rows, Fit]]


@dataclass(frozen=True)
class Scored:
    """Held-out probabilities for some examples, and which answers weren't flagged `uncertain`."""

    rows: Rows
    probabilities: Matrix
    truth: Rows
    sure: Matrix
    labels: Sequence[str]
    learned: int = 0  # how many of them a network has learned from, for lack of others

    def figures(self) -> dict[str, Any]:
        figures = score(self.probabilities, self.truth, self.sure, self.labels)
        return figures | {"learned_by_encoder": self.learned}


def outer_folds(trainer: Trainer) -> Rows:
    """Follow the file's `fold` column, or else make five stratified folds."""
    examples = trainer.examples
    if not any(example.fold for example in examples):
        labels = trainer.bare.labels[: len(examples)]
        return split([example.pair for example in examples], labels, trainer.recipe.seed)
    for example in examples:
        if not example.fold:
            raise InputError(
                f"{' '.join(example.pair)!r} has no fold. Fill the column, or drop it."
            )
    names, folds = np.unique([example.fold for example in examples], return_inverse=True)
    if not 2 <= len(names) <= 20:
        raise InputError(f"The fold column needs 2 to 20 different values, and has {len(names)}.")
    return folds


def fit_folds(trainer: Trainer, folds: Rows) -> Iterator[tuple[Rows, Fit]]:
    """Yield each fold's rows that can test the views, with a model fitted to the other folds."""
    fresh = testable(trainer.bare.learned[: len(folds)])
    for fold in np.unique(folds[fresh]):
        if (folds != fold).sum() < 2:
            raise InputError("One fold holds nearly every row. Spread the rows over the folds.")
        yield np.flatnonzero((folds == fold) & fresh), trainer.fit(np.flatnonzero(folds != fold))


def score_folds(trainer: Trainer, fits: Fits, contexts: bool = True, offset: int = 0) -> Scored:
    parts = [trainer.probabilities(fit, rows + offset, contexts) for rows, fit in fits]
    sure = [
        fit.calibration.sure(part, trainer.unknown_nouns[rows + offset])
        for part, (rows, fit) in zip(parts, fits, strict=True)
    ]
    rows = np.concatenate([rows for rows, _ in fits])
    truth = trainer.bare.labels[rows]
    learned = int(trainer.bare.learned[rows].sum())
    return Scored(rows, np.concatenate(parts), truth, np.concatenate(sure), trainer.labels, learned)


def cross_validate(trainer: Trainer) -> Scored:
    return score_folds(trainer, list(fit_folds(trainer, outer_folds(trainer))))


def score_model(model: Model, examples: Sequence[Example]) -> Scored:
    """Score a stored model on the examples that neither it nor its encoder has learned from."""
    respell(examples, model.labels)
    for example in examples:
        if example.relation not in model.labels:
            raise InputError(
                f"The model has no relation {example.relation!r}. It has {', '.join(model.labels)}."
            )
    rows = np.flatnonzero(~model.was_trained_on([example.pair for example in examples]))
    if not len(rows):
        raise InputError(
            "The model was trained on every compound of this file. Give it other compounds, or "
            "leave out --model to cross-validate."
        )
    learned = model.networks_have_learned([examples[row].pair for row in rows.tolist()])
    tested = testable(learned)
    rows = rows[tested]
    fresh = [examples[row] for row in rows.tolist()]
    answers = model.predict(Batch([e.pair for e in fresh], [e.sentences for e in fresh]))
    truth = np.array([model.labels.index(example.relation) for example in fresh])
    sure = np.array(["uncertain" not in flags for flags in answers.flags])
    return Scored(
        rows, answers.probabilities, truth, sure, model.labels, int(learned[tested].sum())
    )
