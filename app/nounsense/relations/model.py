"""A stored model, as it is served."""

import json
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import MANIFEST, Arrays, Folder, builtin
from nounsense.numerics.keys import among
from nounsense.reading.contexts import Context, Unused
from nounsense.relations.calibration import Blend, Calibration
from nounsense.relations.views import make_views
from nounsense.relations.views.base import Batch, Matrix, Pair
from nounsense.relations.views.resources import Resources

KIND = "model"
FORMAT = 1
BUILT_IN = ("default", "fine")
_NO_CONTEXT_SVMS = "this model was trained without contexts"


class Predictions(NamedTuple):
    """One entry for each compound of a batch. `probabilities` has a column for each label."""

    probabilities: Matrix
    flags: list[list[str]]
    contexts_used: list[int]
    explanations: list[dict[str, Any]] | None


@cache
def builtin_labels() -> frozenset[str]:
    manifests = (json.loads((builtin(name) / MANIFEST).read_bytes()) for name in BUILT_IN)
    return frozenset(label for own in manifests for label in own["meta"]["labels"])


class _FrozenSvms:
    """One set of SVMs, as a scorer for each of its views."""

    def __init__(self, name: str, spec: dict[str, Any], arrays: Arrays, resources: Resources):
        self.intercepts = np.array(spec["intercepts"])
        frozen: dict[str, list[Arrays]] = {}
        for number, kernel in enumerate(spec["kernels"]):
            prefix = f"{name}.{number}."
            own = {k.removeprefix(prefix): v for k, v in arrays.items() if k.startswith(prefix)}
            frozen.setdefault(kernel["view"], []).append(own)
        self.views = make_views(list(frozen), resources)
        self.scorers = {view.name: view.scorer(frozen[view.name]) for view in self.views}

    def margins(self, batch: Batch) -> tuple[Matrix, list[Matrix]]:
        """Give the margins, and each view's share of them."""
        shares = [scorer.margins(batch) for scorer in self.scorers.values()]
        return sum(shares, self.intercepts), shares

    def strangers(self, nouns: Iterable[str]) -> Iterable[str]:
        """Give the nouns that no view knows."""
        for scorer in self.scorers.values():
            nouns = nouns and scorer.strangers(nouns)
        return nouns

    def explain(self, labels: list[str], shares: list[Matrix], row: int) -> dict[str, Any]:
        views = {name: it[row].astype(float) for name, it in zip(self.scorers, shares, strict=True)}

        def named(values: Matrix) -> dict[str, float]:
            return dict(zip(labels, values.tolist(), strict=True))

        return {
            "margins": named(sum(views.values(), self.intercepts)),
            "intercepts": named(self.intercepts),
            "views": {view: named(share) for view, share in views.items()},
        }


class Model:
    """SVMs for bare compounds and, if it was trained with sentences, SVMs for contexts."""

    def __init__(self, folder: Folder) -> None:
        meta, arrays = folder.meta, folder.arrays()
        self.version = folder.digest[:12]
        self.labels: list[str] = meta["labels"]
        self.definitions: dict[str, str] = meta["definitions"]
        self.wordings: dict[str, str] = meta.get("wordings", {})
        self.metrics: dict[str, Any] = meta["metrics"]
        self.uses_contexts: bool = "context" in meta
        copies = {name: folder.path / name for name in meta["copies"]}
        resources = self._resources = Resources(copies, meta["resources"])
        self._trained_on = arrays["trained_on"]
        self._calibration = Calibration(**meta["calibration"])
        self._bare = _FrozenSvms("bare", meta["bare"], arrays, resources)
        self.views = list(self._bare.scorers)
        if self.uses_contexts:
            resources.tagger  # noqa: B018  (loaded now, so that a damaged folder is refused now)
            self._context = _FrozenSvms("context", meta["context"], arrays, resources)
            self._blend = Blend(**meta["blend"])
            self.views += self._context.scorers

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(Folder.open(path, KIND, FORMAT))

    @cached_property
    def has_builtin_labels(self) -> bool:
        """A user's scheme may share one label's name with ours, and mean something else by it."""
        return builtin_labels().issuperset(self.labels)

    @property
    def reads_sentences(self) -> bool:
        """Sentences bear on the meaning, even where no SVMs read them for the relation."""
        return self.uses_contexts or self.has_builtin_labels

    def was_trained_on(self, pairs: Sequence[Pair]) -> NDArray[np.bool_]:
        return among(pairs, self._trained_on)

    def networks_have_learned(self, pairs: Sequence[Pair]) -> NDArray[np.bool_]:
        return np.asarray(np.any([view.has_learned(Batch(pairs)) for view in self._bare.views], 0))

    def predict(self, batch: Batch, explain: bool = False) -> Predictions:
        size = len(batch.pairs)
        if not size:
            return Predictions(np.empty((0, len(self.labels))), [], [], [] if explain else None)
        strangers = self._bare.strangers(batch.nouns)
        flags = [
            ["unknown_modifier"] * (modifier in strangers) + ["unknown_head"] * (head in strangers)
            for modifier, head in batch.pairs
        ]
        unknown = np.array(list(map(len, flags)))
        margins, shares = self._bare.margins(batch)
        probabilities = self._calibration(margins, unknown)
        explanations: list[dict[str, Any]] | None = None
        if explain:
            explanations = [
                self._bare.explain(self.labels, shares, row) | {"contexts": []}
                for row in range(size)
            ]
        used = [0] * size
        if batch.sentences and any(batch.sentences):
            used = self._add_contexts(batch, probabilities, explanations)
            for row, sentences, count in zip(flags, batch.sentences, used, strict=True):
                if count < len(sentences):
                    row.append("unused_context")
        sure = self._calibration.sure(probabilities, unknown).tolist()
        for row, is_sure in zip(flags, sure, strict=True):
            if not is_sure:
                row.append("uncertain")
        return Predictions(probabilities, flags, used, explanations)

    def _add_contexts(
        self, batch: Batch, probabilities: Matrix, explanations: list[dict[str, Any]] | None
    ) -> list[int]:
        """Update the probabilities and explanations in place, and count the contexts used."""
        sentences = batch.sentences or ()
        if self.reads_sentences:
            readings = batch.readings(self._resources.tagger)
        else:
            readings = [[Unused(_NO_CONTEXT_SVMS)] * len(own) for own in sentences]
        sets = [[one for one in own if isinstance(one, Context)] for own in readings]
        if explanations is not None:
            for explanation, own, read in zip(explanations, sentences, readings, strict=True):
                explanation["contexts"] = list(map(_describe, own, read))
        if self.uses_contexts and (support := self._support(batch, sets)):
            rows = list(support)
            margins, shares = self._context.margins(batch.with_contexts(support))
            probabilities[rows] = self._blend(probabilities[rows], margins)
            if explanations is not None:
                for number, row in enumerate(rows):
                    found = self._context.explain(self.labels, shares, number)
                    found["weight"] = self._blend.weight(margins[[number]]).item()
                    explanations[row] |= {f"context_{key}": it for key, it in found.items()}
        return [len(contexts) for contexts in sets]

    def _support(self, batch: Batch, sets: list[list[Context]]) -> dict[int, list[Context]]:
        """Give the contexts of each row that has some, less those that only deny something."""
        if "reader" in self.views and (flat := [one for own in sets for one in own]):
            denies = iter(batch.said(self._resources.reader, flat).only_denies.tolist())
            sets = [[one for one in own if not next(denies)] for own in sets]
        return {row: own for row, own in enumerate(sets) if own}


def _describe(sentence: str, reading: Context | Unused) -> dict[str, Any]:
    if isinstance(reading, Context):
        return {"text": sentence, "used": True, "read_as": " ".join(reading.tokens), "reason": None}
    return {"text": sentence, "used": False, "read_as": None, "reason": reading.reason}
