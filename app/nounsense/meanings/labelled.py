"""The labelled compounds, which answer for themselves."""

from collections.abc import Sequence

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.meanings.grammar import FORMS, Wording
from nounsense.numerics.keys import find_sorted, pair_key
from nounsense.relations.views.base import Pair


class Labelled:
    """A sorted array of hashes, with a row of predicates (best first, padded with -1) and a wording
    (-1 for none) for each."""

    def __init__(self, arrays: Arrays) -> None:
        self._keys = arrays["labelled_keys"].data
        self._predicates = arrays["labelled_predicates"]
        self._wording_of = arrays["labelled_wordings"].data
        words = unpack_strings(arrays["labelled_words"])
        self._wordings = [*(Wording(text, form) for text in words for form in FORMS), None]

    def find(self, pairs: Sequence[Pair]) -> dict[int, tuple[list[int], Wording | None]]:
        """Give the predicates and wording of those that are labelled, by their place in `pairs`."""
        found = {}
        for place, pair in enumerate(pairs):
            if (row := find_sorted(self._keys, pair_key(*pair))) is not None:
                predicates = [number for number in self._predicates[row].tolist() if number >= 0]
                found[place] = predicates, self._wordings[self._wording_of[row]]
        return found
