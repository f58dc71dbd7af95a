"""The labelled compounds, which answer for themselves."""

from collections.abc import Sequence

import numpy as np

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.meanings.grammar import FORMS, Wording
from nounsense.numerics.keys import pair_keys
from nounsense.relations.views.base import Pair


class Labelled:
    """A sorted array of hashes, with a row of predicates (best first, padded with -1) and a wording
    (-1 for none) for each."""

    def __init__(self, arrays: Arrays) -> None:
        self._keys = arrays["labelled_keys"]
        self._predicates = arrays["labelled_predicates"]
        self._wording_of = arrays["labelled_wordings"]
        words = unpack_strings(arrays["labelled_words"])
        self._wordings = [*(Wording(text, form) for text in words for form in FORMS), None]

    def find(self, pairs: Sequence[Pair]) -> dict[int, tuple[list[int], Wording | None]]:
        """Give the predicates and wording of those that are labelled, by their place in `pairs`."""
        keys = pair_keys(pairs)
        rows = self._keys[:-1].searchsorted(keys)
        places = np.flatnonzero(self._keys[rows] == keys)
        if not len(places):
            return {}
        rows = rows[places]
        found = zip(self._predicates[rows].tolist(), self._wording_of[rows].tolist(), strict=True)
        return {
            place: ([number for number in predicates if number >= 0], self._wordings[wording])
            for place, (predicates, wording) in zip(places.tolist(), found, strict=True)
        }
