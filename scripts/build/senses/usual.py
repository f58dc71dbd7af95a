"""The model-labelled senses that a sublanguage's common nouns usually have."""

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array, shares
from nounsense.senses.likely import NO_SENSE
from nounsense.senses.ranker import Ranker
from nounsense.senses.restrictions import Restrictions
from nounsense.training.corpus.workers import Workers
from nounsense.training.sublanguages.acquire import Acquisition
from scripts.build import LABELS
from scripts.build.labels import read_tsv

_UNUSUAL_ODDS = 1e-3


def read_usual(lexicon: Lexicon) -> tuple[list[str], Array]:
    """Give the sublanguages, and rows of (sublanguage, noun, sense or NO_SENSE)."""
    rows = list(read_tsv(LABELS / "sublanguage-senses.tsv"))
    names, nouns = sorted({row["sublanguage"] for row in rows}), lexicon.index("n")
    usual = [
        (names.index(row["sublanguage"]), nouns[row["noun"]], sense)
        for row in rows
        for key in row["senses"].split()
        for sense in [NO_SENSE if key == "none" else lexicon.find(key)]
    ]
    return names, np.array(usual, np.int32)


class _Guided(Ranker):
    """Multiplies each sense's probability by its `odds`."""

    odds: Array

    def probabilities(self, role: int, word: int, partners: Array) -> Array:
        found = (
            super().probabilities(role, word, partners) * self.odds[self.lexicon.sense_ids(word)]
        )
        return np.asarray(found / found.sum(axis=1, keepdims=True))


def acquire(ranker: Ranker, counts: Array, nouns: Array, senses: Array) -> Restrictions:
    """Hold each of `nouns` to its `senses`, and leave out those whose sense WordNet lacks."""
    word_of, guided = ranker.lexicon.sense_word, _Guided(ranker.lexicon, ranker.arrays)
    unusual = np.isin(word_of, nouns) & ~np.isin(np.arange(len(word_of)), senses)
    guided.odds = shares(np.where(unusual, _UNUSUAL_ODDS, 1), word_of)
    lacking = np.isin(counts[:, 1:3], nouns[senses == NO_SENSE]).any(axis=1)
    return Acquisition(workers=Workers(1), ranker=guided).run(counts[~lacking])
