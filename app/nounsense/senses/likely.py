"""The senses that a compound's nouns are likely to have, which the ranker worked out beforehand."""

from functools import cache

import numpy as np

from nounsense.artifacts.folder import Arrays
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.keys import find_sorted
from nounsense.senses.shipped import senses_folder

NO_SENSE = -1
# Against model-labelled nouns, this share of an acquired table's unusual senses are right.
_OWN_TABLE = 0.55
_USUAL = 0.9  # the confidence in a listed noun's one usual sense


Likely = tuple[int, float]  # a sense, and the confidence in it


class LikelySenses:
    """An answer is two bytes: the sense's place, and its confidence in percent or else 0.

    Each noun has an answer as a modifier and one as a head. A pair that differs has its own two.
    """

    def __init__(self, lexicon: Lexicon, arrays: Arrays, sublanguages: list[str]):
        self._starts, self._nouns = lexicon.sense_start.data, len(arrays["noun_answers"])
        self._of_noun, self._of_pair = (
            arrays[f"{it}_answers"].tobytes() for it in ("noun", "pair")
        )
        self._pairs = arrays["pair_steps"].cumsum(dtype=np.int64).data
        self._usual: dict[tuple[str, int], list[int]] = {}
        for sublanguage, noun, sense in arrays["usual"].tolist():
            self._usual.setdefault((sublanguages[sublanguage], noun), []).append(sense)

    @staticmethod
    @cache
    def load() -> "LikelySenses":
        folder = senses_folder()
        return LikelySenses(
            Lexicon.load(), folder.arrays(*folder.meta["likely"]), folder.meta["usual"]
        )

    def general(self, modifier: int | None, head: int | None) -> list[Likely | None]:
        """Take the words' numbers, with None for one that WordNet lacks."""
        pair = None
        if modifier is not None and head is not None:
            pair = find_sorted(self._pairs, modifier * self._nouns + head)
        return [self._answer(modifier, 0, pair), self._answer(head, 1, pair)]

    def special(
        self, general: Likely | None, noun: int, tabled: int | None, builtin: str | None
    ) -> Likely | None:
        """Revise an answer for a sublanguage, whose tables give the noun the sense `tabled`.

        A `builtin` one lists its common nouns' usual senses. For its other nouns it only objects.
        """
        usual = self._usual.get((builtin, noun)) if builtin else None
        if general and (general[0] in usual if usual else tabled in (None, general[0])):
            return general
        if usual:
            return (usual[0], _USUAL) if len(usual) == 1 and usual[0] != NO_SENSE else None
        return None if builtin or tabled is None else (tabled, _OWN_TABLE)

    def _answer(self, noun: int | None, side: int, pair: int | None) -> Likely | None:
        if noun is None:
            return None
        answers, row = (self._of_noun, noun) if pair is None else (self._of_pair, pair)
        place = 4 * row + 2 * side
        percent = answers[place + 1]
        return (self._starts[noun] + answers[place], percent / 100) if percent else None
