"""Corpus evidence on which verbs and prepositions link two nouns."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.reading.phrases.associations import find_sorted, pair_hash, unpack_sorted

Pair = tuple[str, str]
Link = tuple[int, int, int]  # a pair's number, a verb, and its log count


class VerbEvidence:
    """Each table has a column for each verb, and a last row of zeros for the nouns that it lacks.

    `as_subject` says how much more often than other nouns a head takes each verb, and `as_object`
    the same of a modifier. A link is the verb that the corpus has most often between the two.
    """

    def __init__(self, arrays: Arrays):
        self._row = {noun: row for row, noun in enumerate(unpack_strings(arrays["verb_nouns"]))}
        self.as_subject: NDArray[np.uint8] = arrays["as_subject"]
        self.as_object: NDArray[np.uint8] = arrays["as_object"]
        self._hashes = unpack_sorted(arrays["link_steps"])
        self._verbs, self._counts = arrays["link_verbs"], arrays["link_counts"]

    def look_up(self, pairs: Sequence[Pair]) -> tuple[list[int], list[int], list[Link]]:
        """Give the modifiers' rows, the heads' rows, and the links."""
        modifiers, heads, links = [], [], []
        for number, pair in enumerate(pairs):
            modifier, head = pair[0].rpartition(" ")[2], pair[1].rpartition(" ")[2]
            modifiers.append(self._row.get(modifier, -1))
            heads.append(self._row.get(head, -1))
            at = find_sorted(self._hashes, pair_hash(modifier, head))
            if at is not None:
                links.append((number, self._verbs.item(at), self._counts.item(at)))
        return modifiers, heads, links
