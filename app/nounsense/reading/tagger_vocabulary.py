"""What the tagger knows about a word out of context: its features and its possible lemmas."""

import re
import unicodedata
import zlib
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import unpack_strings
from nounsense.lexicon.morphology import stems
from nounsense.reading.phrases.reader import noun_lemma

# The embedding table's blocks of rows, in order. Row 0 of the first five is for an unknown word.
BLOCKS = {
    "word": 24_000,
    "first tag": 256,
    "second tag": 256,
    "use in compounds": 64,
    "capitals and frequency": 64,
    "last three letters": 2048,
    "last two letters": 512,
    "first two letters": 512,
    "pair with the next word": 40,
    "shape": 512,
}
_SIZES = list(BLOCKS.values())
OFFSETS = [sum(_SIZES[:block]) for block in range(len(BLOCKS))]
PAIR, SHAPE = len(BLOCKS) - 2, len(BLOCKS) - 1
PAIR_BITS = 17
# A word's edits give its lemma as a noun, as a noun again (bases: base, basis), verb and adjective.
EDIT_COLUMNS = "nnva"

_PLAIN = {0x2018: "'", 0x2019: "'", 0x201C: '"', 0x201D: '"', 0x2010: "-", 0x2011: "-"}
_SILENT = dict.fromkeys([*range(0x300, 0x370), 0xAD, 0x2060])
_FOLD = str.maketrans(_PLAIN | _SILENT)
_SHAPES = dict.fromkeys(range(65, 91), "X") | dict.fromkeys(range(97, 123), "x")
_SHAPES |= dict.fromkeys(range(48, 58), "d")
_REPEATS = re.compile(r"(?<=(.))(?<=\1\1\1)\1+")
_FEATURE_CHARACTERS = 24


def plain(form: str) -> str:
    """Drop accents and typographic variants, but keep the letter case."""
    return form if form.isascii() else unicodedata.normalize("NFKD", form).translate(_FOLD)


def shape_row(form: str) -> int:
    """Give the row for the pattern of a plain word's capitals, letters and digits."""
    return _hashed(SHAPE, _REPEATS.sub("", form[:_FEATURE_CHARACTERS].translate(_SHAPES)))


class Vocabulary:
    """Words in lower case, commonest first, with their corpus profiles and their lemmas.

    An edit such as "3:fe" turns a word into its lemma: cut three letters and add "fe". A noun's
    is the lemmatiser's, stored here so that a trained model's contexts always read alike.
    """

    def __init__(self, arrays: Mapping[str, NDArray[Any]]):
        self._numbers = {word: n for n, word in enumerate(unpack_strings(arrays["words"]), 1)}
        self._profiles = arrays["profiles"]
        self._word_edits = arrays["word_edits"]
        edits = [edit.split(":", 1) for edit in unpack_strings(arrays["edits"])]
        self._edits = [(int(cut), ending) for cut, ending in edits]

    def number(self, word: str) -> int:
        """Give a lower-case word's rank, or 0 if it is unknown."""
        return self._numbers.get(word, 0)

    def rows(self, form: str) -> list[int]:
        """Give a plain word's row in each block of the table, but its number for `Pairs.rows`."""
        word = form.lower()
        number = self.number(word)
        first, second, use, capitals = self._profiles[number].tolist()
        return [
            number if number < BLOCKS["word"] else 0,
            OFFSETS[1] + first,
            OFFSETS[2] + second,
            OFFSETS[3] + use,
            OFFSETS[4] + capitals,
            _hashed(5, word[-3:]),
            _hashed(6, word[-2:]),
            _hashed(7, word[:2]),
            number,
            shape_row(form),
        ]

    def lemmas(self, word: str) -> list[str]:
        """Give a lower-case word's lemma for each of `EDIT_COLUMNS`, were it inflected."""
        if number := self.number(word):
            edits = map(self._edits.__getitem__, self._word_edits[number].tolist())
            return [
                word[: len(word) - cut] + ending if cut or ending else word for cut, ending in edits
            ]
        if len(word) < 4:
            return [word] * len(EDIT_COLUMNS)
        nouns, verbs = stems(word, "n"), stems(word, "v") or [word]
        return [noun_lemma(word) if nouns else word, (nouns or [word])[0], verbs[-1], word]


class Pairs:
    """How the corpus tied neighbouring words, such as "cover" and "letter(s)", as a small class."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]):
        self._singular = arrays["singular_step"] + np.arange(len(arrays["singular_step"]))
        self._keys = arrays["pair_steps"].cumsum(dtype=np.int64)
        self._classes = arrays["pair_classes"]

    def rows(self, numbers: NDArray[np.int32]) -> NDArray[np.int32]:
        """Give the embedding row for each word with the one after it."""
        keys = numbers.astype(np.int64) << PAIR_BITS
        keys[:-1] |= self._singular[numbers[1:]]
        at = self._keys.searchsorted(keys)
        known = self._keys.take(at, mode="clip") == keys
        rows: NDArray[np.int32] = self._classes.take(at, mode="clip") * known + np.int32(
            OFFSETS[PAIR]
        )
        return rows


def _hashed(block: int, feature: str) -> int:
    return OFFSETS[block] + zlib.crc32(feature.encode(errors="replace")) % _SIZES[block]
