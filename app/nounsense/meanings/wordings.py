"""Choose a paraphrase's wording: one that is likely to be true, or none."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.meanings.grammar import FORMS, Wording, repeats
from nounsense.meanings.predicates import BARE, NAMES, PREDICATES
from nounsense.numerics import Dense
from nounsense.relations.views.base import Pair


@dataclass(frozen=True)
class Thresholds:
    """The least chances at which each kind of wording is given."""

    verb: float  # that the compound has this very verb
    verb_predicate: float  # that the predicate is true, beside a verb that fits it
    plain: float  # that the predicate is true
    natural: float  # that the compound has a wording of that predicate
    bare: float  # that one of the predicates which share a preposition is the best
    bare_natural: float  # that the compound has that preposition


class Wordings:
    """Reads the encoder's chances for each link ("of", "made of") and each verb ("that treat").

    A specific verb comes first, then the predicate's plain wording, then a bare "for" or "of".
    """

    def __init__(self, encoder_meta: Mapping[str, Any], meta: Mapping[str, Any]) -> None:
        heads, self._links = encoder_meta["heads"], encoder_meta["links"]
        self._words: list[str] = [*self._links, "", *encoder_meta["verbs"], ""]  # "" is none
        self._chances = slice(heads["link"][0], heads["verb"][1])
        self._best = slice(*encoder_meta["blocks"]["best"])
        self._forms = slice(*heads["forms"])
        self._least = Thresholds(**meta["thresholds"])
        plain = [PREDICATES[name].wordings for name in NAMES]
        verbs = [meta["verbs"][name] for name in NAMES]
        # For each predicate: a row that marks its verbs, and a row that marks its plain wordings.
        self._fitting = np.stack([_marks(own, self._words) for own in (verbs, plain)], 1)
        self._sharing = _marks(BARE.values(), NAMES).T
        self._bare = [self._words.index(word) for word in BARE]

    def choose(
        self,
        pairs: Sequence[Pair],
        features: Dense,
        predicates: NDArray[np.intp],
        chances: Sequence[float],
    ) -> list[Wording | None]:
        """Word each compound's predicate, which is true with the given chance."""
        least, own = self._least, features[:, self._chances]
        fitting = own[:, None] * self._fitting[predicates]
        shared = np.square(features[:, self._best]) @ self._sharing
        rows = zip(
            pairs,
            chances,
            fitting.argmax(2).tolist(),
            fitting.max(2).tolist(),
            shared.tolist(),
            own[:, self._bare].tolist(),
            self._forms_of(features),
            strict=True,
        )
        chosen: list[Wording | None] = []
        for (_, head), chance, (verb, plain), (
            for_verb,
            for_plain,
        ), sharing, for_bare, forms in rows:
            number = None
            sure_verb = for_verb >= least.verb and chance >= least.verb_predicate
            if sure_verb and not repeats(head, self._words[verb]):
                number = verb
            elif for_plain >= least.natural and chance >= least.plain:
                number = plain
            else:
                for bare, together, natural in zip(self._bare, sharing, for_bare, strict=True):
                    if together >= least.bare and natural >= least.bare_natural:
                        number = bare
            chosen.append(None if number is None else self._wording(number, forms))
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
        fitting = np.flatnonzero(self._fitting[list(predicates)].any((0, 1)))
        return wording.words in {self._words[number] for number in fitting}

    def inflected(self, features: Dense, words: str) -> Wording:
        """Give the form that one row's modifier takes after any words."""
        (forms,) = self._forms_of(features[None])
        number = self._links.index(words) if words in self._links else -1
        return Wording(words, FORMS[forms[number]])

    def _forms_of(self, features: Dense) -> list[list[int]]:
        """Give the modifier's form after each link, and last, after a verb."""
        logits = features[:, self._forms].reshape(len(features), -1, len(FORMS))
        forms: list[list[int]] = logits.argmax(2).tolist()
        return forms

    def _wording(self, number: int, forms: Sequence[int]) -> Wording:
        return Wording(self._words[number], FORMS[forms[min(number, len(self._links))]])


def _marks(groups: Any, names: Sequence[str]) -> Dense:
    return np.array([[name in group for name in names] for group in groups], np.float32)
