"""What compounds mean: the chance of each predicate, their literalness, and a wording."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import chain
from math import tanh
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nounsense.artifacts.folder import Folder, builtin, unpack_strings
from nounsense.errors import ArtifactError
from nounsense.meanings.grammar import Grammar, Wording
from nounsense.meanings.labelled import Labelled
from nounsense.meanings.predicates import NAMES, NUMBERS
from nounsense.meanings.wordings import Wordings
from nounsense.networks.compounds import CompoundEncoder
from nounsense.numerics import Dense
from nounsense.numerics.softmax import sigmoid
from nounsense.reading.qualities import is_quality
from nounsense.relations.views.base import Pair

KIND = "meanings"
LEAST_ALTERNATIVE = 0.3
_MADE_OF, _IDIOM, _NAMED, _DESCRIBED_AS = (
    NUMBERS[name] for name in ("made_of", "idiom", "named", "described_as")
)


@dataclass
class Evidence:
    """What is known of a batch. `chances` has a column for each predicate, and whatever knows
    better than the two nouns, such as a sentence, may change it. `denied` lists, for a row,
    the predicates that its paraphrase must not express."""

    pairs: Sequence[Pair]
    features: Dense
    chances: Dense
    literalness: list[float]
    bare_predicates: list[int]
    labelled_wordings: dict[int, Wording | None]
    denied: dict[int, list[int]] = field(default_factory=dict)


class Reading(NamedTuple):
    """`predicates` are those that may be true, with their chances, the likeliest first."""

    predicates: list[tuple[str, float]]
    literalness: float
    flags: tuple[str, ...]
    wording: Wording | None


class MeaningModel:
    def __init__(self, folder: Folder, encoder: CompoundEncoder) -> None:
        meta, arrays = folder.meta, folder.arrays()
        if meta["encoder"] != encoder.digest:
            raise ArtifactError(
                f"{folder.path} was built for another encoder. Restore both folders from a copy, "
                "or run `python -m scripts.build --start meanings`."
            )
        self.encoder = encoder
        self.grammar = Grammar.from_arrays(arrays)
        self.wordings = Wordings(encoder.meta, meta)
        self.labelled = Labelled(arrays)
        self._never_materials = frozenset(unpack_strings(arrays["never_materials"]))
        self._true = slice(*encoder.meta["heads"]["true"])
        self._literal_column: int = encoder.meta["heads"]["literal"][0]
        self._scale: float = meta["calibration"]["scale"]
        self._bias: float = meta["calibration"]["bias"]
        self._unknown_shift: float = meta["calibration"]["unknown_shift"]
        self._label_chances: list[float] = meta["label_chances"]
        self._clear: float = meta["clear"]
        self._literal: float = meta["literal"]

    @staticmethod
    @cache
    def load(path: Path | None = None) -> "MeaningModel":
        return MeaningModel(Folder.open(path or builtin(KIND), KIND), CompoundEncoder.load())

    def weigh(self, pairs: Sequence[Pair], features: Dense) -> Evidence:
        """Judge compounds by their two lemmas, which `features` describe."""
        logits = features[:, self._true] * self._scale + self._bias
        strangers = self.encoder.strangers(chain.from_iterable(pairs))
        for row, (modifier, head) in enumerate(pairs):
            if modifier in strangers or head in strangers:
                logits[row] += self._unknown_shift
            if modifier.rpartition(" ")[2] in self._never_materials:
                logits[row, _MADE_OF] = -np.inf
        chances = sigmoid(logits)
        literalness = [
            0.5 + tanh(odds / 2) / 2 for odds in features[:, self._literal_column].tolist()
        ]
        # The encoder reads a modifier's last word alone, and would make "without laces" a material.
        settled: dict[int, tuple[list[int], Wording | None]] = {
            row: ([_DESCRIBED_AS], None) for row, pair in enumerate(pairs) if is_quality(pair[0])
        }
        wordings = {}
        for row, (predicates, wordings[row]) in (settled | self.labelled.find(pairs)).items():
            best, other, unlisted = self._label_chances
            np.minimum(chances[row], unlisted, out=chances[row])
            chances[row, predicates] = other
            chances[row, predicates[0]] = best
            literalness[row] = _labelled_literalness(predicates, literalness[row], self._literal)
        return Evidence(pairs, features, chances, literalness, chances.argmax(1).tolist(), wordings)

    def read(self, evidence: Evidence) -> list[Reading]:
        chances = evidence.chances
        best, greatest = chances.argmax(1), chances.max(1, keepdims=True)
        ranked: list[list[tuple[str, float]]] = [[] for _ in best]
        rows, columns = np.nonzero(chances >= np.minimum(greatest, LEAST_ALTERNATIVE))
        found = zip(rows.tolist(), columns.tolist(), chances[rows, columns].tolist(), strict=True)
        for row, column, chance in sorted(found, key=lambda entry: -entry[2]):
            ranked[row].append((NAMES[column], chance))
        wordings = self.wordings.choose(evidence.pairs, evidence.features, best, greatest)
        return [
            self._reading(evidence, row, *each)
            for row, each in enumerate(zip(best.tolist(), ranked, wordings, strict=True))
        ]

    def _reading(
        self,
        evidence: Evidence,
        row: int,
        best: int,
        ranked: list[tuple[str, float]],
        wording: Wording | None,
    ) -> Reading:
        literalness, clear = evidence.literalness[row], ranked[0][1] >= self._clear
        flags: tuple[str, ...] = () if clear else ("unclear",)
        if best != evidence.bare_predicates[row]:
            wording = self.wordings.plain(evidence.features[row], best) if clear else None
        elif best == _IDIOM or literalness < self._literal:
            return Reading(ranked, min(literalness, self._literal), (*flags, "lexicalised"), None)
        elif row in evidence.labelled_wordings:
            wording = evidence.labelled_wordings[row] if clear else None
        if wording and row in evidence.denied and self.wordings.says(wording, evidence.denied[row]):
            wording = None
        return Reading(ranked, literalness, flags, None if best == _NAMED else wording)


def _labelled_literalness(predicates: Sequence[int], estimate: float, threshold: float) -> float:
    """The label picks a band (opaque, half opaque or literal), and the estimate a place in it."""
    half = threshold / 2
    if _IDIOM not in predicates:
        return threshold + (1 - threshold) * estimate
    return half * (estimate + (predicates[0] != _IDIOM))
