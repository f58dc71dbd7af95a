"""Judge from WordNet where a closed compound splits."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache

from nounsense.reading.lemmas import Lemmatiser
from scripts.build.phrases.traits import AFFIXES
from scripts.build.phrases.usage import Usage
from scripts.build.wordnet_files import Entry
from scripts.wordnet import WordNet


class Definitions:
    """WordNet's nouns, with the words of their definitions."""

    def __init__(self, lexicon: WordNet, entries: Sequence[Entry], lemmatiser: Lemmatiser):
        self._lexicon, self._entries = lexicon, entries
        self._lemma = cache(lemmatiser.lemma)

    def senses(self, noun: str) -> list[int]:
        """List the synsets in which `noun` isn't a name."""
        return [
            s.synset for s in self._lexicon.senses(noun, "n") if not self.is_name(noun, s.synset)
        ]

    def is_name(self, noun: str, synset: int) -> bool:
        written = next(w for w in self._entries[synset].words if w.lower() == noun)
        return (
            written[0].isupper()
            and re.split("[ -]+", written)[-1][:1].isupper()
            and not written.isupper()
        )

    def is_kind_of(self, synset: int, head: str) -> bool:
        above = self._lexicon.ancestors(synset) - {synset}
        return any(self._last_word(w) == head for s in above for w in self._lexicon.synonyms(s))

    def defines_by(self, synset: int, word: str) -> bool:
        return word in self._words(self._definition(synset))

    def mentions(self, synset: int, word: str) -> bool:
        """Is `word` in the definition, or part of a synonym? A clipping (lab) doesn't count."""
        phrases = " ".join(synonym for synonym in self.synonyms(synset) if " " in synonym)
        return self.defines_by(synset, word) or word in self._words(phrases)

    def synonyms(self, synset: int) -> list[str]:
        return self._lexicon.synonyms(synset)

    def all_synonyms(self, noun: str) -> set[str]:
        return {word for synset in self.senses(noun) for word in self.synonyms(synset)}

    def is_also_written(self, synset: int, spaced: str) -> bool:
        return spaced in (word.replace("-", " ") for word in self._lexicon.synonyms(synset))

    def _definition(self, synset: int) -> str:
        return self._entries[synset].gloss.partition('"')[0].lower()

    def _words(self, text: str) -> list[str]:
        return [self._lemma(word) for word in re.findall("[a-z]+", text)]

    def _last_word(self, noun: str) -> str:
        return self._lemma(noun.rpartition(" ")[2])


def find_splits(
    nouns: Iterable[str],
    definitions: Definitions,
    lemmas: Mapping[str, str],
    lexicon: WordNet,
    usage: Usage,
    is_also_open: Callable[[str, str], bool],
) -> dict[str, int]:
    """Find the closed compounds among `nouns`, each with the length of its modifier.

    A split needs support from the word's own entry, or the two words written apart somewhere, or
    two pieces that each make several compounds which have such support (butter|fly).
    """

    def is_piece(word: str, parts_of_speech: str) -> bool:
        lemma = lemmas.get(word, "")
        senses = [sense for pos in parts_of_speech for sense in lexicon.senses(lemma, pos)]
        if all(sense.capitalised for sense in senses) or usage.share(word, "function") > 0.9:
            return False
        if word in AFFIXES:
            return False
        tagged = any(sense.frequency for sense in senses)
        return len(word) > 3 or (usage[word]["common"] >= 20 and (tagged or len(word) == 3))

    support: dict[tuple[str, str], int] = {}
    for noun in nouns:
        for at in range(2, len(noun) - 2):
            left, right = noun[:at], noun[at:]
            doubled = left[-1] == right[0] and right[1:] in AFFIXES  # mapping
            if not doubled and is_piece(right, "n") and is_piece(left, "nva"):
                support[left, right] = max(
                    (
                        _support(definitions, s, left, right, lemmas)
                        for s in definitions.senses(noun)
                    ),
                    default=-1,
                )
    lefts = Counter(left for (left, _), points in support.items() if points >= 1)
    rights = Counter(right for (_, right), points in support.items() if points >= 2)

    def is_supported(left: str, right: str, points: int) -> bool:
        if points >= 2:
            return True
        if lemmas[left] != left and rights[right] < 4:  # friends|hip
            return False
        if is_also_open(left, right) and min(usage[left]["noun"], usage[right]["noun"]) >= 50:
            return True
        if points < 0 or left in definitions.all_synonyms(left + right):  # lab|oratory
            return False
        if points == 1:
            return rights[right] > 0 or (len(right) > 3 and usage[right]["noun"] >= 20)
        if right in definitions.all_synonyms(left + right):
            return lexicon.frequency(right, "n") > 0  # gunpowder is powder
        if len(left) > 3:
            frequent = usage[left]["noun"] >= 50
            return (lefts[left] >= 2 and rights[right] >= 3) or (frequent and rights[right] >= 15)
        return lefts[left] >= 8 and rights[right] >= (1 if len(right) > 3 else 8)

    ranked = sorted(support, key=lambda pair: (support[pair], lemmas[pair[0]] == pair[0]))
    return {a + b: len(a) for a, b in ranked if is_supported(a, b, support[a, b])}


def _support(
    definitions: Definitions, synset: int, left: str, right: str, lemmas: Mapping[str, str]
) -> int:
    points = 2 * definitions.is_also_written(synset, f"{left} {right}")
    points += 2 * definitions.is_kind_of(synset, lemmas[right])
    if (right == "ship" or len(left) == 2) and not points:  # kinship
        return -1
    return points + sum(definitions.mentions(synset, lemmas[word]) for word in (left, right))
