"""Fit the weights that choose a verb: a softmax over the verbs that fit a compound's relation."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import log_softmax

from nounsense.artifacts.folder import Arrays
from nounsense.meanings.verbs import Pair, VerbEvidence
from nounsense.meanings.wordings import PLAIN
from scripts.build.paraphrases.inventory import Inventory, normalise, verb_of

Floats = NDArray[np.float32]
_BIAS_SCALE = 10.0  # a larger input has a lighter penalty
_PLAIN_BONUS = 1.0  # for Tratz's relations, which have no labelled verbs


class Example(NamedTuple):
    """`verbs` counts the votes for each verb."""

    pair: Pair
    relation: str
    verbs: Counter[str]


@dataclass(frozen=True)
class Settings:
    """`people_weight` is how many model-labelled compounds one of Task 9's counts as."""

    penalty: float = 30.0
    people_weight: float = 8.0


class _Block(NamedTuple):
    """One relation's examples, over the `verbs` that fit it."""

    inputs: Floats
    evidence: Floats
    targets: Floats
    verbs: NDArray[np.bool_]


def fit_choice(
    inventory: Inventory,
    evidence: VerbEvidence,
    labelled: Sequence[Example],
    people: Sequence[Example],
    features: Floats,
    settings: Settings,
) -> tuple[dict[str, Any], Arrays]:
    """Give `Paraphraser`'s facts and arrays. `features` has `labelled`'s rows, then `people`'s."""
    examples = [*labelled, *people]
    fits = np.zeros((len(inventory.wordings), len(inventory.verbs)), bool)
    for row, wordings in enumerate(inventory.wordings.values()):
        fits[row, [inventory.verbs[verb_of(wording)] for wording in wordings]] = True
    rows = np.array([list(inventory.wordings).index(example.relation) for example in examples])
    targets = _targets(inventory, examples)
    targets[len(labelled) :] *= settings.people_weight
    mean, scale = features.mean(0), np.sqrt(features.var(0).mean())
    # A column for each relation, and one for all, give the biases.
    relations = np.eye(len(PLAIN) + 1, dtype=np.float32)
    inputs = np.hstack([(features - mean) / scale, _BIAS_SCALE * (relations[rows] + relations[-1])])
    tables = _evidence(evidence, [example.pair for example in examples])
    blocks = []
    for relation, fitting in enumerate(fits[: len(PLAIN)]):
        mine = rows == relation
        evidence_rows = tables[:, mine][:, :, fitting].reshape(len(tables), -1).astype(np.float32)
        blocks.append(_Block(inputs[mine], evidence_rows, targets[mine][:, fitting], fitting))
    evidence_weights, found = _minimise(blocks, settings.penalty)
    weights, biases = found[: len(mean)], _BIAS_SCALE * found[len(mean) :]
    plain = [inventory.verbs[verb_of(wordings[0])] for wordings in inventory.wordings.values()]
    fine = np.tile(biases[-1], (len(fits) - len(PLAIN), 1))
    fine[np.arange(len(fine)), plain[len(PLAIN) :]] += _PLAIN_BONUS
    weights = (weights / scale).astype(np.float16)
    biases = np.vstack([biases[:-1] + biases[-1], fine]) - mean @ weights.astype(np.float32)
    meta = {
        "relations": list(inventory.wordings),
        "verbs": [verb for verb, _ in inventory.verbs],
        "plain": plain,
        "readings": [
            [(inventory.verbs[verb_of(wording)], wording.reading.value) for wording in wordings]
            for wordings in inventory.wordings.values()
        ],
        "evidence_weights": evidence_weights.tolist(),
    }
    return meta, {"weights": weights, "biases": np.where(fits, biases, -np.inf).astype(np.float32)}


def _targets(inventory: Inventory, examples: Sequence[Example]) -> Floats:
    """Share out each example among its verbs. Squaring the votes favours the top few."""
    targets = np.zeros((len(examples), len(inventory.verbs)), np.float32)
    for row, example in enumerate(examples):
        total = sum(count**2 for count in example.verbs.values())
        for verb, count in example.verbs.items():
            if (column := inventory.verbs.get(normalise(verb))) is not None:
                targets[row, column] += count**2 / total
    return targets


def _evidence(evidence: VerbEvidence, pairs: Sequence[Pair]) -> NDArray[np.uint8]:
    modifiers, heads, links = evidence.look_up(pairs)
    tables = np.zeros((3, len(pairs), evidence.as_subject.shape[1]), np.uint8)
    tables[0], tables[1] = evidence.as_subject[heads], evidence.as_object[modifiers]
    for row, verb, count in links:
        tables[2, row, verb] = count
    return tables


def _minimise(blocks: Sequence[_Block], penalty: float) -> tuple[Floats, Floats]:
    """Give the evidence's weights, and the inputs'."""
    shared, shape = len(blocks[0].evidence), (blocks[0].inputs.shape[1], len(blocks[0].verbs))

    def split(values: NDArray[Any]) -> tuple[Floats, Floats]:
        return values[:shared], values[shared:].reshape(shape)

    def loss(values: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        total, gradient = penalty * float(values @ values) / 2, penalty * values
        evidence_weights, weights = split(values.astype(np.float32))
        evidence_gradient, weight_gradient = split(gradient)
        for inputs, evidence, targets, verbs in blocks:
            scores = inputs @ weights[:, verbs] + (evidence_weights @ evidence).reshape(
                targets.shape
            )
            logs = log_softmax(scores, axis=1)
            errors = np.exp(logs) * targets.sum(1, keepdims=True) - targets
            total -= float((targets * logs).sum(dtype=np.float64))
            evidence_gradient += evidence @ errors.ravel()
            weight_gradient[:, verbs] += inputs.T @ errors
        return total, gradient

    start = np.zeros(shared + shape[0] * shape[1])
    options = {"maxiter": 60, "maxcor": 5}
    return split(minimize(loss, start, jac=True, method="L-BFGS-B", options=options).x.astype("f4"))
