"""Count how each word form is used: its part of speech, its case, and the words before it."""

from collections import Counter
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import NDArray

from nounsense.reading.spelling import fold, singular_acronyms
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard

Mask = NDArray[np.bool_]
_FUNCTION_TAGS = ("DET", "ADP", "PRON", "CCONJ", "SCONJ", "AUX", "PART")


@dataclass(frozen=True)
class Usage:
    """`usage["arms"]["plural"]` is a count. The uses are those that `_uses` names."""

    counts: dict[str, Counter[str]]

    @classmethod
    def count(cls, corpus: Corpus) -> Self:
        totals: dict[str, NDArray[np.int64]] = {}
        names: list[str] = []
        for names, words, table in corpus.map(_count_shard):  # noqa: B007
            for word, row in zip(words, table, strict=True):
                totals[word] = totals[word] + row if word in totals else row.copy()
        return cls(
            {
                word: Counter({name: n for name, n in zip(names, row.tolist(), strict=True) if n})
                for word, row in totals.items()
                if row[0] >= 3
            }
        )

    def __getitem__(self, word: str) -> Counter[str]:
        return self.counts.get(word) or Counter()

    def share(self, word: str, use: str, of: str = "all") -> float:
        """Give a proportion, shrunk towards 0 for a rare word."""
        counts = self[word]
        return counts[use] / (counts[of] + 1)


def before(mask: Mask, steps: int = 1) -> Mask:
    """Mark the rows that have a marked row `steps` earlier (or later, if negative)."""
    return np.roll(mask, steps)


def capitalised(shard: Shard) -> tuple[Mask, Mask]:
    """Mark the words with a capital, and those that aren't first in a sentence or a quotation."""
    capital = np.array([text[:1].isupper() for text in shard.strings])[shard.form]
    inner = before(~shard.where(shard.pos, "PUNCT") | shard.where(shard.form, ","))
    inner[shard.bounds[:-1]] = False
    return capital, inner


def _count_shard(shard: Shard) -> tuple[list[str], list[str], NDArray[np.int64]]:
    uses = _uses(shard)
    size = len(shard.strings)
    table = np.stack([np.bincount(shard.form[rows], minlength=size) for rows in uses.values()], 1)
    kept = [i for i in np.flatnonzero(table[:, 0]).tolist() if shard.strings[i].isalpha()]
    return list(uses), [fold(shard.strings[i]) for i in kept], table[kept]


def _uses(shard: Shard) -> dict[str, Mask]:
    def governs(mask: Mask) -> Mask:
        return np.bincount(shard.head[mask], minlength=len(mask)) > 0

    capital, inner = capitalised(shard)
    upper = np.array([text.isupper() for text in shard.strings])[shard.form]
    acronyms = np.array([text != singular_acronyms(text) for text in shard.strings])[shard.form]
    noun = shard.where(shard.pos, "NOUN", "PROPN") & ~(capital & inner & ~upper)
    plural = shard.where(shard.tag, "NNS", "NNPS")
    modifier = shard.where(shard.dep, "compound")
    determiner = shard.where(shard.dep, "det", "poss", "nmod:poss", "nummod")
    argument = shard.where(shard.dep, "dobj", "obj", "pobj", "obl", "nsubj") & ~plural
    argument &= shard.where(shard.pos, "NOUN", "PROPN")
    named = capital & inner
    phrase = governs(~determiner & ~shard.where(shard.dep, "case", "punct", "cc", "conj"))
    argument &= ~(named & phrase)  # Wall Street says nothing about streets
    after_article = before(shard.where(shard.pos, "DET", "ADJ"))
    articles = {
        "a": argument & governs(determiner & shard.where(shard.lemma, "a", "an")),
        "the": argument & governs(determiner & shard.where(shard.lemma, "the")),
        "bare": argument & ~governs(determiner),
    }
    uses = {
        "all": np.ones(len(noun), bool),
        "common": ~named | upper,
        "noun": noun,
        "plural": noun & plural,
        "adjective": ~named & shard.where(shard.pos, "ADJ"),
        "named adjective": named & shard.where(shard.pos, "ADJ"),
        "function": shard.where(shard.pos, *_FUNCTION_TAGS),
        "modifier": noun & modifier & after_article & before(shard.where(shard.pos, "NOUN"), -1),
        "inner": inner,
        "capital": named,
        "upper": inner & upper,
        "acronyms": acronyms,
        "after name": before(named),
        "ends name": before(named) & capital,
        "before name": inner & before(capital, -1),
        "starts name": named & before(capital, -1),
        "first name": named
        & before(capital, -1)
        & ~before(capital)
        & ~governs(determiner)[shard.head],
        "after a": before(shard.where(shard.form, "a")),
        "after an": before(shard.where(shard.form, "an")),
        **articles,
    }
    # Only a noun with no words of its own but an article shows the idiom: at sea, on a farm.
    uses |= {f"{article} alone": rows & ~phrase for article, rows in articles.items()}
    for preposition in ("in", "on", "at", "during"):
        word = shard.where(shard.lemma, preposition)
        for article, rows in articles.items():
            uses[f"{preposition} {article}"] = (
                rows & ~phrase & before(word, 1 + (article != "bare"))
            )
    return uses
