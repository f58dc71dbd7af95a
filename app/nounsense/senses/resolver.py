"""Disambiguate word pairs with the restrictions in a database."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from nounsense.errors import InputError
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array
from nounsense.senses.associates import rank_by_associates
from nounsense.senses.compounds import compound_senses
from nounsense.senses.evidence import Evidence, gather
from nounsense.senses.ranker import Ranker
from nounsense.senses.replies import Word, describe_word, read_pair, read_word
from nounsense.senses.roles import DEPENDENCIES, POS, code
from nounsense.senses.scoring import score
from nounsense.senses.shipped import GENERAL, shipped_digests, shipped_restrictions
from nounsense.senses.similarity import PAPER_THRESHOLD, fits_syntax
from nounsense.store.contents import Contents, Sublanguage
from nounsense.store.database import Database
from nounsense.store.lookups import Lookups

_MOST_CODES = 5
Scores = list[Array | None]


class Resolver:
    """Thread-safe. `database_url` None is the SQLite file in the user's data folder."""

    def __init__(self, database_url: str | None = None):
        self.database = Database(database_url)
        self.contents = Contents(self.database)
        self.remote = self.database.remote
        self._lookups = Lookups(self.database)
        self._builtin: dict[str, Sublanguage] = {}

    def prepare(self) -> None:
        """Migrate, and load this release's built-in restrictions, unless that has been done."""
        self.contents.prepare(shipped_digests(), lambda name: shipped_restrictions(name).load())

    def close(self) -> None:
        self.database.close()

    def find(self, name: str | None) -> Sublanguage | None:
        """Give the sublanguage that a caller named, or None for general English."""
        if name is None or (name := name.lower()) == GENERAL:
            return None
        found = self._builtin.get(name) or self.contents.find(name)
        if found.builtin:  # only a user's can be removed or replaced
            self._builtin[name] = found
        return found

    def compound_senses(
        self, pairs: Sequence[tuple[str, str]], sublanguage: Sublanguage | None = None
    ) -> list[dict[str, Any] | None]:
        return compound_senses(self._lookups, pairs, sublanguage)

    def disambiguate(
        self,
        dependency: str,
        head: str,
        dependent: str,
        sublanguage: str | None = None,
        head_associates: Sequence[str] | None = None,
        dependent_associates: Sequence[str] | None = None,
        threshold: float | None = None,
    ) -> dict[str, Any]:
        """Rank both words' senses. A word's associates are the words that it takes as partners."""
        role = 2 * DEPENDENCIES.index(dependency)
        words = read_pair(role, head, dependent)
        lists = (dependent_associates, head_associates)
        if lists != (None, None):
            if sublanguage is not None:
                message = "Word lists take the place of the tables. Leave out the sublanguage."
                raise InputError(message, field="sublanguage")
            scores, facts = _from_lists(role, words, lists, threshold)
        elif threshold is not None:
            message = "A threshold applies to word lists. Give associates too, or leave it out."
            raise InputError(message, field="threshold")
        else:
            scores, facts = self._from_tables(role, words, sublanguage)
        first, second = map(describe_word, words, scores)
        return {"head": first, "dependent": second, **facts, "wordnet": "3.0"}

    def evidence(
        self, name: str, role: int, words: Sequence[int], ranker: Ranker | None = None
    ) -> Evidence:
        lexicon = Lexicon.load()
        head, dependent = (lexicon.words[word] for word in words)
        # A sublanguage doesn't reach as far as glosses, since general English stands behind it.
        glosses = (ranker or Ranker.load()).arrays["gloss_vectors"] if name == GENERAL else None
        return gather(words, self._lookups.codes(name, role, head, dependent), glosses)

    def _from_tables(
        self, role: int, words: Sequence[Word], sublanguage: str | None
    ) -> tuple[Scores, dict[str, Any]]:
        name = named.name if (named := self.find(sublanguage)) else GENERAL
        ranker = Ranker.load()
        priors = [None if word.number is None else ranker.prior(word.number) for word in words]
        unresolved: tuple[Scores, dict[str, Any]] = (
            priors,
            {"method": "most_frequent", "codes": [], "sublanguage": None},
        )
        numbers = [word.number for word in words if word.number is not None]
        if len(numbers) < 2:
            return unresolved
        found = special = self.evidence(name, role, numbers)
        if name != GENERAL and not found.matches:
            found = self.evidence(GENERAL, role, numbers)
        if not found.matches:
            return unresolved
        scores = score(ranker, role, numbers, found, None if name == GENERAL else special)
        codes = [[code(n, role), code(n, role + 1)] for n in found.numbers(*scores)[:_MOST_CODES]]
        source = name if found is special else GENERAL
        method = "restriction" if found.allowed else "extended"
        return [*scores], {"method": method, "codes": codes, "sublanguage": source}


def _from_lists(
    role: int, words: Sequence[Word], lists: Sequence[Sequence[str] | None], threshold: float | None
) -> tuple[Scores, dict[str, Any]]:
    """`lists` has, for each word, the associates of the other: the words that it clusters with."""
    lexicon, unknown = Lexicon.load(), []
    threshold = PAPER_THRESHOLD if threshold is None else threshold
    scores: Scores = []
    for side, word in enumerate(words):
        fellows = [read_word(text, POS[role + side]) for text in lists[side] or ()]
        unknown += [fellow.lemma for fellow in fellows if fellow.number is None]
        if word.number is None:
            scores.append(None)
            continue
        numbers = [fellow.number for fellow in fellows if fellow.number is not None]
        ranked = rank_by_associates(lexicon, role + side, word.number, numbers, threshold)
        if ranked is None:
            fitting = fits_syntax(lexicon, np.array(lexicon.sense_ids(word.number)), role + side)
            ranked = Ranker.load().prior(word.number) * (fitting | ~fitting.any())
        scores.append(ranked)
    facts: dict[str, Any] = {"method": "associates", "codes": [], "sublanguage": None}
    return scores, facts | {"unknown_associates": unknown}
