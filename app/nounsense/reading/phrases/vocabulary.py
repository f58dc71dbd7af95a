"""What the phrase reader knows about words and fixed phrases."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Final, Self

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.reading.lemmas import Lemmatiser

# A word's traits, as bits.
HEAD: Final = 1  # it can be the head of a noun compound
MODIFIER: Final = 2  # before a noun, it is taken as a noun
FUNCTION: Final = 4  # of, and, very
PROPER: Final = 8  # nearly always has a capital, and is no acronym or nationality
FIRST_NAME: Final = 16
STARTS_NAME: Final = 32  # Mount, President
ENDS_NAME: Final = 64  # Street, Baker
PIECE: Final = 128  # a common noun that an unlisted closed compound may be made of
WHOLE: Final = 256  # never split, unless `splits` says where
OWN_PLURAL: Final = 512  # before a noun, its plural in -s has a sense of its own: arms dealer
UNKNOWN: Final = HEAD | MODIFIER

# A phrase's traits.
LISTED: Final = 1  # a noun in the lexicon
UNIT: Final = 4  # one word with hyphens: t-shirt, mother-in-law
ATTESTED: Final = 8  # the corpus or the lexicon has it as two nouns, though a word seldom is one
NAME: Final = 16
NAME_WITH_CAPITALS: Final = 32
PLURAL: Final = 64  # it keeps its plural head: reading glasses

NUMBER_TABLES = ("words", "phrases", "splits")
TEXT_TABLES = ("exceptions",)
ARRAYS = [name + part for name in (*NUMBER_TABLES, *TEXT_TABLES) for part in ("", "_values")]


@dataclass(frozen=True)
class Vocabulary:
    """`words` and `phrases` map lemmas to traits; a name or a plural phrase is listed as written.

    `splits` gives the length of a closed compound's modifier.
    """

    words: Mapping[str, int]
    phrases: Mapping[str, int]
    splits: Mapping[str, int]
    exceptions: Mapping[str, str]

    @cached_property
    def lemmatiser(self) -> Lemmatiser:
        return Lemmatiser(self.words, self.exceptions)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        tables: dict[str, Any] = {}
        for name in (*NUMBER_TABLES, *TEXT_TABLES):
            packed = arrays[f"{name}_values"]
            values = unpack_strings(packed) if name in TEXT_TABLES else packed.tolist()
            tables[name] = dict(zip(unpack_strings(arrays[name]), values, strict=True))
        return cls(**tables)
