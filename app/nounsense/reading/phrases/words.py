"""Turn typed words into terms: lemmatise them, join the pieces of one word, split a closed one."""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import starmap
from typing import NamedTuple

from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.phrases.closed import Splitter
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
_WITH_PARTICLE = re.compile(
    r"(after|down|out|over|under|up)(?P<after>\w{3,})|(?P<before>\w{3,})(away|back|down|off|out|up)"
)
_LONGEST_UNIT = 4


class Term(NamedTuple):
    """A word of a compound. `tied` and `possessive` are as in `typed.Word`."""

    written: str
    lemma: str
    traits: int
    known: bool
    tied: bool = False
    possessive: bool = False

    @property
    def is_label(self) -> bool:
        """Whether it's a letter or a number, as in "vitamin D" and "type 2"."""
        return self.written.isdigit() or (len(self.written) == 1 and self.written.isascii())


def lemmas_of(terms: Sequence[Term]) -> str:
    return " ".join([term.lemma for term in terms])


class Terms:
    """Makes the terms of a compound."""

    def __init__(self, splitter: Splitter):
        self._vocabulary, self._splitter = splitter.vocabulary, splitter
        self._lemma = self._vocabulary.lemmatiser.lemma
        self._term = lru_cache(20_000)(self._look_up)

    def of(self, words: Sequence[Word], fewest: int) -> list[Term]:
        """Make terms, joining the pieces of a word (t shirt) if that leaves `fewest` terms."""
        terms = list(starmap(self._term, words))
        at = 0
        while len(terms) > fewest and at < len(terms) - 1:
            for size in range(min(_LONGEST_UNIT, len(terms) - at, len(terms) - fewest + 1), 1, -1):
                if joined := self._join(terms[at : at + size]):
                    terms[at : at + size] = [joined]
                    break
            at += 1
        return terms

    def of_plain(self, modifier: str, head: str) -> list[Term]:
        return [self._term(modifier), self._term(head)]

    def split(self, term: Term) -> list[Term] | None:
        """Split a closed compound: teapot, but not carpet."""
        word = term.lemma
        if at := self._splitter.cut(word):
            return self.of_plain(word[:at], word[at:])
        found = _WITH_PARTICLE.fullmatch(word) if term.traits & v.HEAD else None
        if found and self._term(found["after"] or found["before"]).known:
            pieces = [self._term(piece) for piece in found.groups() if piece]
            return [piece._replace(traits=v.FUNCTION) for piece in pieces]  # no pair of nouns
        return None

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

    def _look_up(self, word: str, tied: bool = False, possessive: bool = False) -> Term:
        lemma = self._lemma(word)
        traits = self._vocabulary.words.get(lemma)
        if traits is None:
            number = word[0].isdigit() and not word[-1].isalpha()
            return Term(word, lemma, v.WHOLE if number else v.UNKNOWN, False, tied, possessive)
        if traits & v.OWN_PLURAL and word != lemma:
            traits |= v.HEAD | v.MODIFIER  # singles bar
        return Term(word, lemma, traits, True, tied, possessive)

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
        # A lone letter keeps its hyphen, unless the lexicon has the word closed: t-shirt, email.
        is_closed = closed in vocabulary.words and (len(lemmas[0]) > 1 or traits & v.WHOLE)
        lemma = closed if is_closed else "-".join(lemmas)
        return Term(written, lemma, traits | v.WHOLE, True, terms[0].tied, terms[-1].possessive)
