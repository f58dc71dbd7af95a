"""Record how each pair of neighbouring noun-like words was tied when the corpus had it."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays, unpack_strings
from nounsense.reading.tagger_vocabulary import PAIR_BITS, Vocabulary, plain
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from scripts.build.tagger.examples import COMMON, NAME, NAME_MODIFIER, UNLINKED, link_labels
from scripts.build.tagger.silver import corrected
from scripts.build.tagger.words import may_be_noun
from scripts.wordnet import WordNet

_MOST_PAIRS = 450_000
_WORDNET_USES = 2  # what a WordNet entry counts for, in uses


def build_pairs(corpus: Corpus, words: Arrays, lexicon: WordNet) -> Arrays:
    """Give each pair a class: its usual link, how often it is seen, and how steady the link is.

    The corpus must not hold the sentences that the network learns from, or the classes would give
    their labels away.
    """
    vocabulary = Vocabulary(words)
    listed = unpack_strings(words["words"])
    singular = np.array([0, *(vocabulary.number(vocabulary.lemmas(w)[0]) for w in listed)])
    singular = np.where(singular > 0, singular, np.arange(len(singular)))
    nominal = may_be_noun(words["profiles"]) & np.array([False, *(w[0].isalpha() for w in listed)])

    entries = []
    for lemma in lexicon.lemmas("n"):
        numbers = [vocabulary.number(word) for word in lemma.split()]
        if len(numbers) == 2 and nominal[numbers].all() and lemma.split()[0] in lexicon.lemmas("n"):
            link = NAME if lexicon.senses(lemma, "n")[0].capitalised else COMMON
            entries.append((numbers[0] << PAIR_BITS | singular[numbers[1]]) * 4 + link)
    seen = corpus.map(partial(_seen, vocabulary, singular, nominal))
    cells, uses = np.unique(
        np.concatenate([*seen, np.repeat(entries, _WORDNET_USES)]), return_counts=True
    )
    keys, pair = np.unique(cells // 4, return_inverse=True)
    counts = np.zeros((len(keys), 4), np.int32)
    counts[pair, cells % 4] = uses

    worth = (
        counts[:, COMMON]
        + counts[:, NAME_MODIFIER]
        + 0.4 * counts[:, UNLINKED]
        + 0.25 * counts[:, NAME]
    )
    kept = np.sort(np.argsort(-worth, kind="stable")[: min(_MOST_PAIRS, (worth > 1).sum())])
    keys, counts = keys[kept], counts[kept]
    total = counts.sum(1)
    steadiness = np.digitize(counts.max(1) / total, [0.65, 0.9])
    classes = 1 + (counts.argmax(1) * 3 + np.digitize(total, [4, 16])) * 3 + steadiness
    return {
        "singular_step": (singular - np.arange(len(singular))).astype(np.int32),
        "pair_steps": np.diff(keys, prepend=0).astype(np.uint32),
        "pair_classes": classes.astype(np.uint8),
    }


def _seen(
    vocabulary: Vocabulary, singular: NDArray[np.int64], nominal: NDArray[np.bool_], shard: Shard
) -> NDArray[np.int64]:
    shard = corrected(shard)
    word = np.array([vocabulary.number(plain(text).lower()) for text in shard.strings])[shard.form]
    at = np.flatnonzero(nominal[word[:-1]] & nominal[word[1:]])
    cells: NDArray[np.int64] = (word[at] << PAIR_BITS | singular[word[at + 1]]) * 4
    return cells + link_labels(shard)[at]
