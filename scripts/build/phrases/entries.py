"""List the fixed phrases: the lexicon's, names, and pairs that the corpus vouches for."""

from collections import Counter, defaultdict
from collections.abc import Mapping

import numpy as np

from nounsense.reading.lemmas import Lemmatiser
from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.phrases.typed import split_words
from nounsense.reading.spelling import fold
from nounsense.training.corpus.counts import Counts
from nounsense.training.corpus.shard import Shard
from scripts.build.phrases.literal import Definitions
from scripts.build.phrases.usage import before, capitalised
from scripts.wordnet import WordNet


def written_pairs(shard: Shard) -> Counts:
    """Count (kind, word, word): a whole "name", two "nouns", or any other "lower"-case pair."""
    capital, inner = capitalised(shard)
    word = np.array([text.isalpha() for text in shard.strings])[shard.form]
    pair = word & before(word, -1)
    noun = shard.where(shard.pos, "NOUN")
    lower = pair & ~capital & before(noun & ~capital, -1)
    nouns = lower & noun & shard.where(shard.dep, "compound")
    kinds = {
        "name": pair
        & inner
        & capital
        & before(capital, -1)
        & ~before(capital, -2)
        & ~before(capital),
        "nouns": nouns,
        "lower": lower & ~nouns & shard.where(shard.pos, "ADJ", "VERB", "NOUN", "PROPN"),
    }
    counts: Counts = Counter()
    folded = [fold(text) for text in shard.strings]
    for kind, mask in kinds.items():
        rows = np.flatnonzero(mask[:-1])
        pairs = zip(shard.form[rows].tolist(), shard.form[rows + 1].tolist(), strict=True)
        counts.update((kind, folded[first], folded[second]) for first, second in pairs)
    return counts


class Entries:
    """Gathers `Vocabulary.phrases` in `traits`."""

    def __init__(self, words: Mapping[str, int], lemmatiser: Lemmatiser):
        self._words, self._lemma = words, lemmatiser.lemma
        self.traits: defaultdict[str, int] = defaultdict(int)

    def add_lexicon(self, lexicon: WordNet, definitions: Definitions) -> None:
        for noun in lexicon.lemmas("n"):
            written = [word.text for word in split_words(f"the {noun}")]
            if len(written) < 2 or noun.startswith("genus "):
                continue
            lemmas = [self._lemma(word) for word in written]
            key = " ".join(lemmas)
            if not definitions.senses(noun):
                self.traits[" ".join(written)] |= v.NAME
                continue
            self.traits[key] |= v.LISTED
            if "-" in noun and " " not in noun and not all(map(self._is_free_word, lemmas)):
                self.traits[key] |= v.UNIT
            if self._is_not_a_pair_of_nouns(lemmas) and "a" not in _parts_of_speech(
                lexicon, lemmas[0]
            ):
                self.traits[key] |= v.ATTESTED

    def add_closed(self, splits: Mapping[str, int]) -> None:
        """A closed compound vouches for the open one."""
        for noun, at in splits.items():
            modifier, head = self._lemma(noun[:at]), self._lemma(noun[at:])
            if noun[at:] != head and noun == self._lemma(noun):  # sunglasses
                self.traits[f"{modifier} {noun[at:]}"] |= v.PLURAL
            self.traits[f"{modifier} {head}"] |= v.LISTED

    def add_corpus(self, pairs: Counts, lexicon: WordNet) -> None:
        """`pairs` is the total of `written_pairs`."""
        for (kind, first, second), count in pairs.items():
            if count < 3:
                continue
            modifier, head = self._lemma(first), self._lemma(second)
            if kind == "name":
                lower = sum(
                    _lower_case(pairs, *pair) for pair in {(first, second), (modifier, head)}
                )
                if count >= 10 * lower:
                    self.traits[f"{first} {second}"] |= self._name_trait(modifier, head, count)
                continue
            nouns = kind == "nouns" and count > pairs["lower", first, second]
            if nouns and self._is_not_a_pair_of_nouns([modifier, head]):
                self.traits[f"{modifier} {head}"] |= v.ATTESTED
            own_plural = self._words.get(head, 0) & v.OWN_PLURAL and any(
                lexicon.lexfile(sense.synset) == "noun.artifact"
                for sense in lexicon.senses(second, "n")[:1]
            )
            if (
                own_plural
                and (nouns or first.endswith("ing"))
                and not _lower_case(pairs, first, head)
            ):
                self.traits[f"{modifier} {second}"] |= v.PLURAL

    def _name_trait(self, modifier: str, head: str, count: int) -> int:
        first, second = (self._words.get(lemma, v.UNKNOWN) for lemma in (modifier, head))
        if first & second & v.PROPER or first & v.FUNCTION:  # the flags' own rules cover these
            return 0
        if second & v.PROPER:
            return v.NAME
        return v.NAME_WITH_CAPITALS if count >= 5 or first & v.PROPER else 0

    def _is_free_word(self, lemma: str) -> bool:
        traits = self._words.get(lemma, 0)
        return len(lemma) > 2 and bool(traits & v.WHOLE) and not traits & v.FUNCTION

    def _has_preposition(self, lemmas: list[str]) -> bool:
        return any(self._words.get(lemma, 0) & v.FUNCTION for lemma in lemmas)

    def _is_not_a_pair_of_nouns(self, lemmas: list[str]) -> bool:
        if len(lemmas) != 2 or self._has_preposition(lemmas):
            return False
        modifier, head = (self._words.get(lemma, v.UNKNOWN) for lemma in lemmas)
        return not (modifier & v.MODIFIER and head & v.HEAD)


def _lower_case(pairs: Counts, first: str, second: str) -> int:
    return pairs["nouns", first, second] + pairs["lower", first, second]


def _parts_of_speech(lexicon: WordNet, word: str) -> str:
    """Name those in which the word is common, taking a word with no tags to be all that it can."""
    tagged = {
        pos: lexicon.frequency(word, pos) + 1 for pos in "nvar" if word in lexicon.lemmas(pos)
    }
    return "".join(pos for pos, count in tagged.items() if 3 * count >= max(tagged.values()))
