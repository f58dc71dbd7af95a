"""Turn typed words into terms: lemmatise them, join the pieces of one word, split a closed one."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.phrases.typed import Word

# These are never a word of a compound, however they are spaced.
_PREFIXES = frozenset(
    [
        "anti",
        "bi",
        "co",
        "ex",
        "inter",
        "intra",
        "multi",
        "neo",
        "non",
        "pre",
        "pseudo",
        "re",
        "semi",
        "un",
    ]
)
_LONGEST_UNIT = 4
_LONGEST_CLOSED = 30


class Term(NamedTuple):
    """A word of a compound. `tied` and `possessive` are as in `typed.Word`."""

    written: str
    lemma: str
    traits: int
    known: bool
    tied: bool = False
    possessive: bool = False


class Terms:
    """Makes the terms of a compound."""

    def __init__(self, vocabulary: v.Vocabulary):
        self._vocabulary = vocabulary
        self._lemma = vocabulary.lemmatiser.lemma
        self._term = lru_cache(20_000)(self._look_up)

    def of(self, words: Sequence[Word], fewest: int) -> list[Term]:
        """Make terms, joining the pieces of a word (t shirt) if that leaves `fewest` terms."""
        terms = [self._term(word) for word in words]
        at = 0
        while len(terms) > fewest and at < len(terms) - 1:
            for size in range(min(_LONGEST_UNIT, len(terms) - at, len(terms) - fewest + 1), 1, -1):
                if joined := self._join(terms[at : at + size]):
                    terms[at : at + size] = [joined]
                    break
            at += 1
        return terms

    def split(self, term: Term) -> list[Term] | None:
        """Split a closed compound: teapot, but not carpet."""
        splits, word = self._vocabulary.splits, term.lemma
        at = splits.get(word) or (None if term.traits & v.WHOLE else self._guess_split(word))
        return [self._term(Word(word[:at])), self._term(Word(word[at:]))] if at else None

    def shown(self, terms: Sequence[Term]) -> list[str]:
        """Give the lemmas, keeping a plural that has its own sense in this place."""
        lemmas = [term.lemma for term in terms]
        for at, term in enumerate(terms):
            if term.written == term.lemma or term.possessive or not term.written.endswith("s"):
                continue
            pair = self._vocabulary.phrases.get(f"{lemmas[at - 1]} {term.written}", 0) if at else 0
            if pair & (v.PLURAL | v.NAME) or (term.traits & v.OWN_PLURAL and at + 1 < len(terms)):
                lemmas[at] = term.written  # reading glasses, United States, arms dealer
        return lemmas

    def _look_up(self, word: Word) -> Term:
        lemma = self._lemma(word.text)
        traits = self._vocabulary.words.get(lemma)
        if traits is None:
            number = word.text[0].isdigit() and not word.text[-1].isalpha()
            return Term(word.text, lemma, v.WHOLE if number else v.UNKNOWN, False, *word[1:])
        if traits & v.OWN_PLURAL and word.text != lemma:
            traits |= v.HEAD | v.MODIFIER  # singles bar
        return Term(word.text, lemma, traits, True, *word[1:])

    def _join(self, terms: Sequence[Term]) -> Term | None:
        vocabulary, lemmas = self._vocabulary, [term.lemma for term in terms]
        closed = self._lemma("".join([term.written for term in terms]))
        prefixed = len(terms) == 2 and terms[0].written in _PREFIXES
        unit = vocabulary.phrases.get(" ".join(lemmas), 0) & v.UNIT
        if not (unit or prefixed):
            if len(terms) > 2 or not terms[1].tied:
                return None
            unit = terms[1].written.isdigit() and terms[0].written.isalpha()  # COVID-19
            short = len(lemmas[0]) <= 2 and not terms[0].traits & v.FUNCTION
            if not (unit or (short and closed in vocabulary.words)):  # Wi-Fi
                return None
        written = "-".join([term.written for term in terms])
        traits = vocabulary.words.get(closed, v.UNKNOWN if unit else terms[-1].traits)
        lemma = closed if closed in vocabulary.words else "-".join(lemmas)
        return Term(written, lemma, traits | v.WHOLE, True, terms[0].tied, terms[-1].possessive)

    def _guess_split(self, word: str) -> int | None:
        """Cut a word that the lexicon lacks into two common nouns, as evenly as can be."""
        if len(word) > _LONGEST_CLOSED:
            return None
        for at in sorted(range(3, len(word) - 2), key=lambda at: abs(2 * at - len(word))):
            if all(self._term(Word(piece)).traits & v.PIECE for piece in (word[:at], word[at:])):
                return at
        return None
