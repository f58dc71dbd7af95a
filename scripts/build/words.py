"""Build models/words: where closed compounds split, and the names that only look plural."""

from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from nounsense.artifacts.folder import Folder, builtin, pack_strings, write_folder
from nounsense.numerics.keys import text_key
from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.phrases.closed import TABLES, Splitter
from nounsense.reading.spelling import fold
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from scripts.build import LABELS, SAMPLE
from scripts.build.labels import CORE, read_tsv
from scripts.build.options import parse_options
from scripts.build.phrases.traits import AFFIXES
from scripts.build.phrasing.marked import queries

CARD = """# Words

Where closed compounds split, a logistic model for those that aren't listed, and the names whose
final "s" is no plural. Built by `python -m scripts.build.words`. See docs/input.md.

The splits are the model-labelled closed compounds in `data/compounds`. The names come from the
corpus and QueryNER's training queries, which docs/data.md credits. Licence: CC BY-SA 4.0.
"""
FOLDS = 5
_SUFFIXES = AFFIXES | {"ship", "hood"}
_FEWEST_USES, _TIMES_COMMONER, _IN_USE = 3, 10, 20


@cache
def _rows() -> list[dict[str, str]]:
    return [row for name in CORE for row in read_tsv(LABELS / "compounds" / f"{name}.tsv")]


def labelled_splits(vocabulary: v.Vocabulary) -> dict[str, int]:
    """Give the length of each word's modifier. It's negative if that split was judged false."""
    splits: dict[str, int] = {}
    for row in (row for row in _rows() if row["shape"] == "closed"):
        written = fold(row["modifier"] + row["head"])
        lemma = vocabulary.lemmatiser.lemma(written)
        word = lemma if lemma.startswith(fold(row["modifier"])) else written
        if splits.get(word, 0) <= 0:
            splits[word] = len(row["modifier"]) * (1 if row["predicates"] else -1)
    return splits


def fold_of(word: str) -> int:
    return text_key(word) % FOLDS


def fit_splitter(vocabulary: v.Vocabulary, splits: dict[str, int]) -> Splitter:
    """A word's features come from the other folds' words, as those of a new word would."""
    features, truths = [], []
    for number in range(FOLDS):
        others = _counted(vocabulary, {w: at for w, at in splits.items() if fold_of(w) != number})
        for word in (word for word in splits if fold_of(word) == number):
            for at in _judged(others, word, splits[word]):
                features.append(others.features(word, at))
                truths.append(at == splits[word])
    model = LogisticRegression(fit_intercept=False, max_iter=500).fit(features, truths)
    fitted = replace(_counted(vocabulary, splits), weights=model.coef_[0].round(4).tolist())
    settled = {word: at if at > 0 else _moved_s(fitted, word, -at) for word, at in splits.items()}
    return replace(fitted, labelled=settled)


def _moved_s(splitter: Splitter, word: str, false: int) -> int:
    """Where a split was judged false, an s may belong to the other side: backs+top, back+stop."""
    at = splitter.guess(word, 0, barred=false)
    moved = at and abs(at - false) == 1 and word[min(at, false)] == "s"
    return at if moved and word[at:] not in _SUFFIXES else 0


def _counted(vocabulary: v.Vocabulary, splits: dict[str, int]) -> Splitter:
    openers, closers = (defaultdict[str, list[int]](lambda: [0, 0, 0]) for _ in range(2))
    splitter = Splitter(vocabulary, splits, openers, closers, [])
    for word, true in splits.items():
        for at in _judged(splitter, word, true):
            openers[word[:at]][at != true] += 1
            closers[word[at:]][at != true] += 1
    for uses, side in ((openers, "modifier"), (closers, "head")):
        spaced = Counter(
            row[side] for row in _rows() if row["shape"] == "open" and row["predicates"]
        )
        for piece, count in spaced.items():
            if count > 1 and piece in vocabulary.words:
                uses[piece][2] = count
    return splitter


def _judged(splitter: Splitter, word: str, label: int) -> list[int]:
    return [at for at in splitter.cuts(word) if label > 0 or at == -label]


def names_in_s(data: Path, corpus: Path, vocabulary: v.Vocabulary) -> list[str]:
    """List the words that the lemmatiser would cut, though what would remain is far rarer and they
    are brands or mostly have a capital: Kubernetes, Redis, Adidas. So are acronyms in S: SSIS."""
    marks = ((text, mark) for _, text, marks in queries(data, "train") for mark in marks)
    brands = {text[start:end] for text, (start, end, kind) in marks if kind == "creator"}
    forms: Counter[str] = Counter()
    for shard in map(Shard.load, Corpus.open(corpus, SAMPLE).shards):
        forms.update(dict(zip(shard.strings, np.bincount(shard.form).tolist(), strict=False)))
    uses: Counter[str] = Counter()
    for form, count in forms.items():
        uses[form.lower()] += count
    names = []
    for word, count in uses.items():
        if word.endswith("s") and word.isalpha() and word.isascii():
            lemma = vocabulary.lemmatiser.lemma(word)
            capitals = count >= _FEWEST_USES and forms[word.title()] > forms[word]
            acronyms = forms[word[:-1].upper() + "s"]
            plural = lemma in vocabulary.words and (uses[lemma] >= _IN_USE or count < _IN_USE)
            if forms[word.upper()] >= max(_FEWEST_USES, 0.9 * count) and not forms[lemma]:
                names += [word] * (lemma != word)
            elif (capitals or word in brands) and not (plural or acronyms or lemma.endswith("s")):
                names += [word] * (count > _TIMES_COMMONER * uses[lemma])
    return sorted(names)


def base_vocabulary() -> v.Vocabulary:
    return v.Vocabulary.from_arrays(Folder.open(builtin("phrases"), "phrases").arrays(*v.ARRAYS))


if __name__ == "__main__":
    options = parse_options(__doc__)
    known = base_vocabulary()
    fitted = fit_splitter(known, labelled_splits(known))
    arrays = {"names": pack_strings(names_in_s(options.data, options.corpus, known))}
    for name in TABLES:
        table = dict(sorted(getattr(fitted, name).items()))
        arrays[name] = pack_strings(list(table))
        arrays[f"{name}_values"] = np.array(list(table.values()), np.uint16)
    meta = {"split_weights": fitted.weights}
    write_folder(builtin("words"), "words", card=CARD, meta=meta, arrays=arrays)
