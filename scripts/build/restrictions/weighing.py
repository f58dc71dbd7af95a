"""Fit the network that weighs the ranker's features, on SemCor's pairs.

WordNet's tag counts come from SemCor, so a pair's own document has to be taken out of them, and out
of the seeds, or frequency would look far more reliable than it is on new text.
"""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
import torch
from scipy import sparse

from nounsense.artifacts.folder import Arrays
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array, expand
from nounsense.senses.ranker import Ranker
from nounsense.senses.similarity import sense_ranks, sense_weights

_FOLDS, _BATCH = 12, 512


class Examples(NamedTuple):
    """A row of features for each sense of each word; each word's first row; its tagged row."""

    features: Array
    starts: Array
    answers: Array

    @classmethod
    def join(cls, blocks: list[Array], places: list[int]) -> Self:
        starts = np.cumsum([0, *map(len, blocks)])
        return cls(np.concatenate(blocks), starts, starts[:-1] + places)


def usable(lexicon: Lexicon, pairs: Array) -> Array:
    """Mark the rows of ambiguous words. "Be" is left out: it would swamp the other verbs."""
    words = lexicon.sense_word[pairs[:, 2]]
    return np.asarray(
        (np.diff(lexicon.sense_start)[words] > 1) & (words != lexicon.index("v")["be"])
    )


@dataclass(frozen=True)
class Tagged:
    """`tags` has a (document, sense) for each of SemCor's words; `pairs` is from `tagged_pairs`."""

    lexicon: Lexicon
    tags: Array
    pairs: Array

    def arrays(self, hidden: Array) -> Arrays:
        """Give the seeds and frequencies as if the `hidden` documents were never tagged."""
        lexicon, rank = self.lexicon, sense_ranks(self.lexicon)
        unseen = np.isin(self.tags[:, 0], hidden)
        lost = np.bincount(self.tags[unseen, 1], minlength=len(rank))
        frequency = np.maximum(lexicon.sense_frequency - lost, 0)
        if len(hidden):
            rank = self._ranks(frequency, rank)
        documents, senses = self.tags[~unseen].T
        shape = (len(rank), documents.max() + 1)
        by_document = sparse.csr_array((np.ones(len(senses)), (senses, documents)), shape)
        # A document keeps to one sense, so many uses in one say less than as many in several.
        spread = np.round(by_document.sqrt().sum(axis=1), 1) + 1 / (1 + rank)
        return {
            "sense_weights": sense_weights(lexicon, frequency, rank),
            "sense_spread": spread.astype(np.float32),
            "seeds": self.pairs[~np.isin(self.pairs[:, 0], hidden)][:, [2, 1, 3]].T.copy(),
        }

    def _ranks(self, frequency: Array, rank: Array) -> Array:
        """Renumber the senses. One that has lost its tags goes anywhere among the untagged."""
        lexicon, words = self.lexicon, self.lexicon.sense_word
        tagged = np.bincount(words, lexicon.sense_frequency > 0)[words]
        room = np.diff(lexicon.sense_start)[words] - tagged + 1
        anywhere = tagged - 1 + np.random.default_rng(0).random(len(words)) * room
        order = np.lexsort(
            (np.where(lexicon.sense_frequency > 0, anywhere, rank), -frequency, words)
        )
        ranks = np.empty_like(rank)
        ranks[order] = rank
        return ranks

    def examples(self, arrays: Arrays, documents: Array) -> Examples:
        """Describe the documents' ambiguous words, each with its own document hidden."""
        lexicon = self.lexicon
        words, wanted = lexicon.sense_word[self.pairs[:, 2]], usable(lexicon, self.pairs)
        blocks, answers = [], []
        for fold in (documents[start::_FOLDS] for start in range(_FOLDS)):
            ranker = Ranker(lexicon, arrays | self.arrays(fold))
            rows = np.flatnonzero(wanted & np.isin(self.pairs[:, 0], fold))
            rows = rows[np.lexsort((self.pairs[rows, 1], words[rows]))]
            keys = words[rows] * 8 + self.pairs[rows, 1]
            for group in np.split(rows, np.flatnonzero(np.diff(keys, prepend=-1)))[1:]:
                word, role = words[group[0]], self.pairs[group[0], 1]
                blocks += list(ranker.features(role, word, self.pairs[group, 3]))
                answers += list(self.pairs[group, 2] - lexicon.sense_start[word])
        return Examples.join(blocks, answers)


def fit_weighing(examples: Examples, hidden: int = 64, epochs: int = 8) -> Arrays:
    features, starts, answers = examples
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    mean, scale = features.mean(axis=0), features.std(axis=0) + 1e-6
    table = torch.from_numpy((features - mean) / scale)
    first = torch.nn.Linear(features.shape[1], hidden)
    out, direct = (
        torch.zeros(hidden, requires_grad=True),
        torch.zeros(len(mean), requires_grad=True),
    )
    batches = len(answers) // _BATCH + 1
    optimiser = torch.optim.AdamW([*first.parameters(), out, direct], weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.02, epochs * batches, pct_start=0.1)
    for _ in range(epochs):
        for batch in np.array_split(random.permutation(len(answers)), batches):
            word, rows = expand(starts[batch], starts[batch + 1])
            scores = first(table[rows]).relu() @ out + table[rows] @ direct
            totals = torch.zeros(len(batch)).index_add(0, torch.from_numpy(word), scores.exp())
            loss = totals.log().mean() - scores[rows == answers[batch][word]].mean()
            optimiser.zero_grad()
            loss.backward()
            optimiser.step()
            schedule.step()
    weights = first.weight.detach().numpy() / scale
    return {
        "weigh_in": weights.T.copy(),
        "weigh_bias": first.bias.detach().numpy() - weights @ mean,
        "weigh_out": out.detach().numpy(),
        "weigh_direct": direct.detach().numpy() / scale,
    }
