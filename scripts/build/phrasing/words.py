"""Choose the words that get a vector, and shorten spaCy's vectors for them."""

from collections import Counter, defaultdict
from pathlib import Path

import numpy as np

from nounsense.artifacts.folder import Arrays, pack_strings
from nounsense.reading.tagger_vocabulary import plain
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from scripts.build import SAMPLE

VECTOR_WIDTH, VECTOR_STEP = 128, 0.5
_WORDS = 80_000
# Short lines give little context, so their words need vectors most. Names need them least.
_TERSE, _TERSE_WORTH, _NAME_WORTH = ("shopping-*", "instructions-*", "news-*"), 8, 0.25
_PIPES = ["tok2vec", "tagger", "parser", "senter", "attribute_ruler", "lemmatizer", "ner"]


def build_vectors(corpus: Path) -> Arrays:
    """The first row is for unknown words. Values are whole multiples of `VECTOR_STEP`."""
    import spacy

    vocab = spacy.load("en_core_web_lg", exclude=_PIPES).vocab
    worth: defaultdict[str, float] = defaultdict(float)
    for sources, lower, capital in ((SAMPLE, 1, _NAME_WORTH), (_TERSE, _TERSE_WORTH, _TERSE_WORTH)):
        counts: Counter[str] = Counter()
        for shard in map(Shard.load, Corpus.open(corpus, sources).shards):
            counts.update(dict(zip(shard.strings, np.bincount(shard.form).tolist(), strict=False)))
        for form, count in counts.items():
            worth[plain(form).lower()] += count * (capital if form.istitle() else lower)
    rows: dict[str, int] = {}
    for word in sorted(worth, key=lambda word: -worth[word]):
        if len(rows) < _WORDS and word.isprintable():
            found = (vocab.vectors.find(key=form) for form in (word, word.title(), word.upper()))
            if (row := next((row for row in found if row >= 0), None)) is not None:
                rows[word] = row
    vectors = vocab.vectors.data[list(rows.values())]
    vectors /= np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    vectors -= vectors.mean(0)
    commonest = vectors[: len(vectors) // 3]
    vectors = vectors @ np.linalg.eigh(commonest.T @ commonest)[1][:, -VECTOR_WIDTH:]
    rounded = np.rint(vectors / vectors.std() / VECTOR_STEP).astype(np.int8)
    return {"words": pack_strings(list(rows)), "vectors": np.pad(rounded, ((1, 0), (0, 0)))}
