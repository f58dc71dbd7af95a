"""The lexicon, with the lookups that only building and measuring need."""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Folder, builtin
from nounsense.lexicon.wordnet import Lexicon

LINKS = ("part_of", "substance_of", "member_of", "derivation", "pertains_to", "topic", "antonym")
# The bits of `sense_frames` beside TRANSITIVE: what a verb sense's sentence frames allow.
PERSON_SUBJECT, THING_SUBJECT, PERSON_OBJECT, THING_OBJECT = 2, 4, 8, 16


class Sense(NamedTuple):
    """`frequency` is how often the sense was tagged in the semantic concordances."""

    id: int
    key: str
    synset: int
    frequency: int
    capitalised: bool


class WordNet(Lexicon):
    def __init__(self, folder: Folder):
        super().__init__(folder)
        self.lexfiles: list[str] = folder.meta["lexfiles"]
        self.synset_instance = self._array("synset_instance")
        self._links: dict[str, NDArray[np.int32]] = {}

    @staticmethod
    @cache
    def load(path: Path | None = None) -> "WordNet":
        return WordNet(Folder.open(path or builtin("lexicon"), "lexicon"))

    def senses(self, lemma: str, pos: str) -> list[Sense]:
        """List a lemma's senses, most frequent first. An unknown lemma has none."""
        word = self.index(pos).get(lemma)
        return [] if word is None else [self.sense(number) for number in self.sense_ids(word)]

    def sense(self, number: int) -> Sense:
        return Sense(
            number,
            self.key(number),
            self.sense_synset.item(number),
            self.sense_frequency.item(number),
            self.sense_capitalised.item(number),
        )

    def synonyms(self, synset: int) -> list[str]:
        return [self.lemma(number) for number in self.members(synset)]

    def lexfile(self, synset: int) -> str:
        """Name the lexicographer file, such as "noun.artifact"."""
        return self.lexfiles[int(self.synset_lexfile[synset])]

    def is_instance(self, synset: int) -> bool:
        return bool(self.synset_instance[synset])

    def links(self, kind: str) -> NDArray[np.int32]:
        """Give all links of a kind in `LINKS`: a sorted row of sources above a row of targets."""
        if kind not in self._links:
            self._links[kind] = self._array(kind)
        return self._links[kind]

    def linked(self, synset: int, kind: str) -> list[int]:
        """List the synsets that one links to: `linked(wheel, "part_of")` has the vehicle."""
        sources, targets = self.links(kind)
        start, end = sources.searchsorted(np.array([synset, synset + 1], sources.dtype))
        linked: list[int] = targets[start:end].tolist()
        return linked
