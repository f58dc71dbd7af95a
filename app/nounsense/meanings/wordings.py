"""Choose a paraphrase's wording: one that is likely to be true, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.meanings.grammar import FORMS, Wording, repeats
from nounsense.meanings.predicates import NAMES, PREDICATES
from nounsense.numerics import Dense
from nounsense.relations.views.base import Pair

BARE = ("for", "of")
# Only plausible wordings were judged, so the encoder's verdict on any other is unfounded.
_LEAST_CHANCE, UNFOUNDED = np.float32(0.015), np.float32(-100)


class Judge:
    """Gives the log odds that a paraphrase would be judged true and natural.

    They are a weighted sum of the encoder's own verdict, the log chance of the wording, the
    predicate's chance, and 1. `weights` has those four for the links, and then for the verbs.
    """

    def __init__(self, encoder_meta: Mapping[str, Any], weights: Sequence[Sequence[float]]) -> None:
        self._heads = encoder_meta["heads"]
        columns = np.array(weights, np.float32)[verb_columns(encoder_meta).astype(int)]
        self._verdict, self._wording, self._predicate, self._intercept = columns.T.copy()

    def odds(self, features: Dense, chances: Dense) -> Dense:
        """Give a column for each wording. `chances` is one column: each row's predicate's."""
        verdicts, log_chances = wording_signs(self._heads, features)
        odds: Dense = self._verdict * verdicts + self._wording * log_chances
        odds += self._predicate * chances + self._intercept
        return odds


@dataclass(frozen=True)
class Thresholds:
    """The least log odds at which each kind of wording is given."""

    verb: float
    plain: float
    bare: float


class Wordings:
    """Reads the encoder's view of each link ("of", "made of") and each verb ("that treat").

    A specific verb comes first, then the predicate's plain wording, then a bare "for" or "of".
    """

    def __init__(self, encoder_meta: Mapping[str, Any], meta: Mapping[str, Any]) -> None:
        heads, self._links = encoder_meta["heads"], encoder_meta["links"]
        self._words = wording_names(encoder_meta)
        self._chances = slice(heads["link"][0], heads["verb"][1])
        self._first_form = heads["forms"][0]
        self._judge, least = Judge(encoder_meta, meta["judge"]), Thresholds(**meta["thresholds"])
        plain = [PREDICATES[name].wordings for name in NAMES]
        kinds = [meta["verbs"][name] for name in NAMES], plain, [BARE] * len(NAMES)
        # For each predicate: rows that mark its verbs, its plain wordings and the bare ones.
        self._fitting = np.stack([_marks(own, self._words) for own in kinds], 1)
        leads = -np.c_[[least.verb, least.plain, least.bare]]
        self._leads = np.where(self._fitting, leads, -np.inf).astype(np.float32)
        self._wordings = [[Wording(words, form) for form in FORMS] for words in self._words]

    def choose(
        self, pairs: Sequence[Pair], features: Dense, predicates: NDArray[np.intp], chances: Dense
    ) -> list[Wording | None]:
        """Word each compound's predicate, whose chance of being true is in the column `chances`."""
        leads = self._leads.take(predicates, 0)
        leads += self._judge.odds(features, chances)[:, None]
        numbers, greatest = leads.argmax(2).tolist(), leads.max(2).tolist()
        rows = zip(pairs, numbers, greatest, features, strict=True)
        chosen: list[Wording | None] = []
        for (_, head), (verb, plain, bare), (of_verb, of_plain, of_bare), own in rows:
            if of_verb > 0 and not repeats(head, self._words[verb]):
                chosen.append(self._wording(own, verb))
            elif of_plain > 0:
                chosen.append(self._wording(own, plain))
            else:
                chosen.append(self._wording(own, bare) if of_bare > 0 else None)
        return chosen

    def plain(self, features: Dense, predicate: int) -> Wording | None:
        """Word a predicate that something other than the two nouns has settled, for one row."""
        wordings = PREDICATES[NAMES[predicate]].wordings
        if not wordings:
            return None
        if NAMES[predicate] in ("located_in", "during"):  # the noun chooses: on a farm, at night
            chances = features[self._chances]
            return self.inflected(
                features, max(wordings, key=lambda words: chances[self._words.index(words)])
            )
        return self.inflected(features, wordings[0])

    def says(self, wording: Wording, predicates: Sequence[int]) -> bool:
        """Say whether a wording can express one of these predicates."""
        fitting = np.flatnonzero(self._fitting[list(predicates), :2].any((0, 1)))
        return wording.words in {self._words[number] for number in fitting}

    def inflected(self, features: Dense, words: str) -> Wording:
        """Give the form that one row's modifier takes after any words."""
        number = self._links.index(words) if words in self._links else len(self._links)
        return Wording(words, self._wording(features, number).form)

    def _wording(self, features: Dense, number: int) -> Wording:
        """The encoder gives the modifier's form after each link, and last, after any verb."""
        start = self._first_form + len(FORMS) * min(number, len(self._links))
        return self._wordings[number][features[start : start + len(FORMS)].argmax()]


def wording_names(encoder_meta: Mapping[str, Any]) -> list[str]:
    """Name the columns of `wording_signs`. The links and the verbs each end in "", for none."""
    return [*encoder_meta["links"], "", *encoder_meta["verbs"], ""]


def verb_columns(encoder_meta: Mapping[str, Any]) -> NDArray[np.bool_]:
    return np.arange(len(wording_names(encoder_meta))) > len(encoder_meta["links"])


def wording_signs(heads: Mapping[str, list[int]], features: Dense) -> tuple[Dense, Dense]:
    """Give the encoder's verdict on each wording, and the log of its chance."""
    chances = features[:, heads["link"][0] : heads["verb"][1]]
    verdicts = np.where(chances > _LEAST_CHANCE, features[:, slice(*heads["good"])], UNFOUNDED)
    return verdicts, np.log(chances + _LEAST_CHANCE)


def _marks(groups: Any, names: Sequence[str]) -> Dense:
    return np.array([[name in group for name in names] for group in groups], np.float32)
