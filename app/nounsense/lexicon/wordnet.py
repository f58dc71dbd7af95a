"""WordNet 3.0 without its glosses, held as arrays.

Words, senses and synsets are numbered. A word is a lemma with its part of speech, and the senses of
word `w` are `sense_start[w]:sense_start[w + 1]`, most frequent first.
"""

from collections.abc import KeysView
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Folder, builtin, unpack_strings
from nounsense.lexicon.morphology import stems

PARTS_OF_SPEECH = "nvar"
TRANSITIVE = 1  # the bit of `sense_frames` for a verb sense that can take an object


class Lexicon:
    """Lemmas are lower case, with spaces. `pos` is "n", "v", "a" or "r".

    >>> lexicon = Lexicon.load()
    >>> [lexicon.key(sense) for sense in lexicon.sense_ids(lexicon.index("n")["employee"])]
    ['employee%1:18:00::']
    """

    def __init__(self, folder: Folder):
        self._folder = folder
        self.digest = folder.digest
        self._first_word: dict[str, int] = folder.meta["first_word"]
        arrays = folder.arrays(*folder.meta["core"])
        self.words = unpack_strings(arrays["words"])
        self.sense_start = _starts(arrays["word_senses"])
        self.sense_word = np.repeat(
            np.arange(len(self.words), dtype=np.int32), arrays["word_senses"]
        )
        self.sense_synset = arrays["sense_synset"]
        self.sense_frequency = arrays["sense_frequency"]
        self.sense_capitalised = arrays["sense_capitalised"]
        self.sense_frames = arrays["sense_frames"]
        self._lex_id = arrays["sense_lex_id"]
        self.synset_lexfile = arrays["synset_lexfile"]
        self.synset_information = arrays["synset_information"]
        self._type = arrays["synset_type"]  # a sense key's ss_type: 1 to 4, or 5 for a satellite
        self.parent_start, self.parent = _starts(arrays["parent_count"]), arrays["parent"]
        self._member_start = _starts(np.bincount(self.sense_synset))
        self._member = np.empty(len(self.sense_synset), np.int32)
        places = self._member_start[self.sense_synset] + arrays["sense_place"]
        self._member[places] = np.arange(len(places))
        self._indexes: dict[str, dict[str, int]] = {}
        self.key = lru_cache(20_000)(self._key)
        self.ancestors = lru_cache(20_000)(self._ancestors)

    @staticmethod
    @cache
    def load(path: Path | None = None) -> "Lexicon":
        return Lexicon(Folder.open(path or builtin("lexicon"), "lexicon"))

    def index(self, pos: str) -> dict[str, int]:
        """Map the lemmas of one part of speech to their word numbers."""
        if pos not in self._indexes:
            first = self._first_word[pos]
            end = min((n for n in self._first_word.values() if n > first), default=len(self.words))
            self._indexes[pos] = dict(zip(self.words[first:end], range(first, end), strict=True))
        return self._indexes[pos]

    def lemmas(self, pos: str) -> KeysView[str]:
        return self.index(pos).keys()

    def sense_ids(self, word: int) -> range:
        return range(self.sense_start.item(word), self.sense_start.item(word + 1))

    def find(self, key: str) -> int | None:
        """Give the number of the sense with this key."""
        lemma, _, rest = key.partition("%")
        pos = {"1": "n", "2": "v", "3": "a", "4": "r", "5": "a"}.get(rest[:1])
        word = self.index(pos).get(lemma.replace("_", " ")) if pos else None
        numbers = () if word is None else self.sense_ids(word)
        return next((number for number in numbers if self.key(number) == key), None)

    def frequency(self, lemma: str, pos: str) -> int:
        """Count a lemma's tagged uses, over all its senses."""
        word = self.index(pos).get(lemma)
        return 0 if word is None else sum(map(self.sense_frequency.item, self.sense_ids(word)))

    def base_forms(self, word: str, pos: str) -> list[str]:
        """List the lemmas that `word` can be: itself, then by the exceptions, then by the rules.

        >>> Lexicon.load().base_forms("glasses", "n")
        ['glasses', 'glass']
        """
        index = self.index(pos)
        forms = [word, *(self.exceptions[pos].get(word) or stems(word, pos))]
        return [form for form in dict.fromkeys(forms) if form in index]

    def likeliest_lemma(self, word: str, pos: str) -> str | None:
        """Take a lemma as it is, unless it's far more often an inflection ("years", "men")."""
        forms = self.base_forms(word, pos)
        if len(forms) < 2:
            return forms[0] if forms else None
        return max(
            forms, key=lambda form: (self.frequency(form, pos) + 0.5) * (12 if form == word else 1)
        )

    @cached_property
    def exceptions(self) -> dict[str, dict[str, tuple[str, ...]]]:
        """For each part of speech, the irregular forms and their lemmas."""
        found: dict[str, dict[str, tuple[str, ...]]] = {pos: {} for pos in PARTS_OF_SPEECH}
        for line in unpack_strings(self._array("exceptions")):
            pos, form, *bases = line.split("\t")
            found[pos][form] = (*found[pos].get(form, ()), *bases)
        return found

    def parents(self, synset: int) -> list[int]:
        """List the direct hypernyms. An adjective's parent is the head that it is similar to."""
        start = self.parent_start
        parents: list[int] = self.parent[start[synset] : start[synset + 1]].tolist()
        return parents

    def _ancestors(self, synset: int) -> frozenset[int]:
        """The synset itself and all that is above it."""
        return frozenset([synset]).union(*map(self.ancestors, self.parents(synset)))

    def members(self, synset: int) -> list[int]:
        """List the numbers of a synset's senses, in WordNet's order."""
        start = self._member_start
        members: list[int] = self._member[start[synset] : start[synset + 1]].tolist()
        return members

    def lemma(self, sense: int) -> str:
        return self.words[int(self.sense_word[sense])]

    def information(self, synset: int) -> float:
        """Give -ln p of meeting this synset or one below it, within its part of speech."""
        return float(self.synset_information[synset])

    def offset(self, synset: int) -> str:
        """Name a synset as WordNet's files do, such as "02402825-v"."""
        return f"{self._offsets[synset]:08d}-{' nvara'[self._type[synset]]}"

    @cached_property
    def _offsets(self) -> NDArray[np.int32]:
        return self._array("synset_offset_step").cumsum(dtype=np.int32)

    def _key(self, sense: int) -> str:
        synset = self.sense_synset.item(sense)
        kind, head = self._type.item(synset), ":"
        if kind == 5:
            first = self.members(self.parents(synset)[0])[0]
            head = f"{self.lemma(first)}:{self._lex_id.item(first):02d}"
        numbers = f"{kind}:{self.synset_lexfile.item(synset):02d}:{self._lex_id.item(sense):02d}"
        return f"{self.lemma(sense)}%{numbers}:{head}".replace(" ", "_")

    def _array(self, name: str) -> NDArray[Any]:
        return self._folder.arrays(name)[name]


def _starts(sizes: NDArray[Any]) -> NDArray[np.int32]:
    starts = np.zeros(len(sizes) + 1, np.int32)
    np.cumsum(sizes, out=starts[1:])
    return starts
