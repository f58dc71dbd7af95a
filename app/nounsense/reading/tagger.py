"""The serving tagger: words, their tags and their lemmas. `phrasing` has its upper layers."""

import struct
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

from nounsense.artifacts.folder import Folder, builtin
from nounsense.batching import batches
from nounsense.reading.spelling import singular_acronyms, spelling_key
from nounsense.reading.tagger_network import GAP, Network
from nounsense.reading.tagger_vocabulary import BLOCKS, Pairs, Vocabulary, plain

_CACHED_WORDS, _LONGEST_CACHED = 30_000, 40
_BLOCK_TOKENS = 512  # so many at a time stay in the processor's cache
_ROWS = struct.Struct(f"{len(BLOCKS)}i")
_LEMMA_COLUMN = {"NNS": 0, "NNPS": 0, "JJR": 3, "JJS": 3}
_LEMMA_COLUMN |= dict.fromkeys(["VBD", "VBG", "VBN", "VBP", "VBZ"], 2)


class Word(NamedTuple):
    """A token out of context.

    `text` is lower case and without accents. `keys` are the nouns that it may be a form of, in
    one spelling, and punctuation has none. `rows` are its features for the network.
    """

    text: str
    keys: tuple[str, ...]
    rows: bytes


def rows_of(words: Sequence[Word]) -> bytes:
    return b"".join([word.rows for word in words])


class Tagger:
    """Gives Penn Treebank tags.

    >>> tagger = Tagger.load()
    >>> tagger.tag([tagger.words(["Knives", "are", "sharp"])])
    [['NNS', 'VBP', 'JJ']]
    """

    def __init__(self, folder: Folder):
        self.path, self.digest = folder.path, folder.digest
        arrays = folder.arrays()
        self._tags: list[str] = folder.meta["tags"]
        self._vocabulary = Vocabulary(arrays)
        self.network = Network(arrays, Pairs(arrays))
        self._cached_word = lru_cache(_CACHED_WORDS)(self._word)

    @staticmethod
    def load(path: Path | None = None) -> "Tagger":
        return Tagger(Folder.open(path, "tagger")) if path else _builtin()

    def words(self, forms: Sequence[str]) -> list[Word]:
        cached = self._cached_word
        return [cached(f) if len(f) <= _LONGEST_CACHED else self._word(f) for f in forms]

    def tag(self, sentences: Sequence[Sequence[Word]]) -> list[list[str]]:
        tags = []
        for block in batches(sentences, size=lambda it: len(it) + GAP, most_size=_BLOCK_TOKENS):
            best, at = self.network.tags([rows_of(words) for words in block]), 0
            for words in block:
                tags.append([self._tags[number] for number in best[at : at + len(words)]])
                at += len(words) + GAP
        return tags

    def lemma(self, word: Word, tag: str) -> str:
        column = _LEMMA_COLUMN.get(tag)
        return word.text if column is None else self._vocabulary.lemmas(word.text)[column]

    def _word(self, form: str) -> Word:
        form = plain(form)
        text = form.lower()
        nouns = {text, singular_acronyms(form), *self._vocabulary.lemmas(text)[:2]}
        keys = tuple(sorted(set(map(spelling_key, nouns)))) if text[:1].isalnum() else ()
        return Word(text, keys, _ROWS.pack(*self._vocabulary.rows(form)))


@cache
def _builtin() -> Tagger:
    return Tagger(Folder.open(builtin("tagger"), "tagger"))
