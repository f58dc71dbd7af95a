"""General English, which a collection's terms stand out from."""

from functools import cache
from typing import NamedTuple

from nounsense.artifacts.folder import Folder, builtin, unpack_strings

KIND = "english"


class English(NamedTuple):
    """Each table is keyed by `word_key`s run together.

    `words` and `pairs` are uses in a million tokens. `gradable` is the share of an adjective's uses
    that are as in "very large" or "is large", which one that names a kind ("renal") seldom has.
    """

    words: dict[str, float]
    pairs: dict[str, float]
    gradable: dict[str, float]

    @staticmethod
    @cache
    def load() -> "English":
        arrays = Folder.open(builtin(KIND), KIND).arrays()
        return English(
            *(
                dict(zip(unpack_strings(arrays[it]), arrays[f"{it}_values"].tolist(), strict=True))
                for it in English._fields
            )
        )
