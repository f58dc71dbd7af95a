"""Freeze a fitted model into a folder."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from nounsense.artifacts.folder import Arrays, write_folder
from nounsense.numerics.keys import pair_keys
from nounsense.relations.model import FORMAT, KIND, Model
from nounsense.relations.views.resources import COPIED
from nounsense.training.metrics import score
from nounsense.training.svm import Machine
from nounsense.training.trainer import Embedded, Fit, Trainer

HEADLINE = ("accuracy", "macro_f1", "weighted_f1", "calibration_error", "scored")
_CREDIT = (
    "The model holds numbers computed from nounsense's statistics, sense classes and encoders, "
    "which derive from Wikipedia, the Open American National Corpus, WordNet 3.0 and other data "
    "credited in their cards. Share it under CC BY-SA 4.0, and on the terms of its training data."
)


@dataclass(frozen=True)
class Description:
    """What a model's folder says of itself. Without `metrics`, it gives the inner folds' figures.

    A `builtin` model uses the folders beside it, and any other holds its own copies.
    """

    definitions: Mapping[str, str] = field(default_factory=dict)
    wordings: Mapping[str, str] = field(default_factory=dict)
    metrics: Mapping[str, Any] | None = None
    credit: str = ""
    builtin: bool = False


def save_model(trainer: Trainer, fit: Fit, path: Path, description: Description) -> Model:
    arrays: Arrays = {"trained_on": pair_keys(example.pair for example in trainer.examples)}
    meta: dict[str, Any] = {
        "labels": trainer.labels,
        "definitions": _by_label(trainer.labels, description.definitions),
        "wordings": _by_label(trainer.labels, description.wordings),
        "metrics": description.metrics or _inner_figures(trainer, fit),
        "recipe": asdict(trainer.recipe),
        "compounds": len(trainer.examples),
        "calibration": asdict(fit.calibration),
        "bare": _freeze("bare", trainer.bare, fit.bare, arrays),
    }
    if trainer.context and fit.context and fit.blend:
        meta["context"] = _freeze("context", trainer.context, fit.context, arrays)
        meta["blend"] = asdict(fit.blend)
    resources = trainer.resources
    meta["resources"] = dict(sorted(resources.digests.items()))
    meta["copies"] = [] if description.builtin else [n for n in COPIED if n in resources.digests]
    folder = write_folder(
        path,
        KIND,
        card=_card(meta, description.credit),
        meta=meta,
        arrays=arrays,
        folders={name: resources.path(name) for name in meta["copies"]},
        format_version=FORMAT,
    )
    return Model(folder)


def _by_label(labels: Sequence[str], texts: Mapping[str, str]) -> dict[str, str]:
    folded = {label.casefold(): text for label, text in texts.items()}
    return {label: folded[label.casefold()] for label in labels if label.casefold() in folded}


def _freeze(name: str, embedded: Embedded, machine: Machine, arrays: Arrays) -> dict[str, Any]:
    svms = machine.svms
    kernels: list[dict[str, Any]] = []
    for (view, kernel), weight in zip(embedded.kernels, machine.weights.tolist(), strict=True):
        if weight:
            frozen = kernel.freeze(svms.rows, weight * svms.coefficients)
            arrays |= {f"{name}.{len(kernels)}.{key}": array for key, array in frozen.items()}
            kernels.append({"view": view.name, "weight": weight})
    return {
        "kernels": kernels,
        "cost": machine.cost,
        "support_vectors": len(svms.rows),
        "intercepts": svms.intercepts.tolist(),
    }


def _inner_figures(trainer: Trainer, fit: Fit) -> dict[str, Any]:
    rows, margins = fit.bare.out_of_fold()
    scores = fit.calibration(margins, trainer.unknown_nouns[rows])
    sure = fit.calibration.sure(scores, trainer.unknown_nouns[rows])
    figures = score(scores, trainer.bare.labels[rows], sure, trainer.labels)
    method = "bare compounds, out of fold; the same folds chose the settings"
    return {name: figures[name] for name in HEADLINE} | {"method": method}


def _card(meta: Mapping[str, Any], credit: str) -> str:
    metrics = meta["metrics"]
    sets = {"Bare compounds": meta["bare"], "Contexts": meta.get("context")}
    lines = [
        "# A nounsense model",
        "",
        f"One-versus-all kernel SVMs for {len(meta['labels'])} relations, trained on "
        f"{meta['compounds']:,} compounds. Accuracy is {metrics['accuracy']:.1%} and macro F1 "
        f"{metrics['macro_f1']:.1%} on {metrics['scored']:,} compounds ({metrics['method']}).",
        "",
        "| SVMs for | Kernels and their weights | C | Support vectors |",
        "|---|---|---|---|",
    ]
    for title, spec in sets.items():
        if spec:
            kernels = ", ".join(f"{k['view']} {k['weight']:.2f}" for k in spec["kernels"])
            lines.append(f"| {title} | {kernels} | {spec['cost']:g} | {spec['support_vectors']} |")
    lines += ["", "## Credit and licence", "", f"{credit} {_CREDIT}".strip(), ""]
    return "\n".join(lines)
