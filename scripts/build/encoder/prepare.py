"""Gather the compound encoder's vocabulary, its teacher's labels and the corpus's compounds."""

import csv
from collections import Counter
from pathlib import Path
from typing import Any

from nounsense.lexicon.wordnet import Lexicon
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.views.base import Pair
from nounsense.training.corpus import counts
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.examples import read_rows
from scripts.build.networks.sources import in_slice
from scripts.build.networks.work import Work

_COMMON_NOUNS, _NAMES, _PHRASES = 28_000, 3_000, 2_500
_VERBS = 120


def prepare_compounds(work: Work, data: Path, own: Path, corpus: Corpus) -> None:
    reader, wordnet = PhraseReader.load(), Lexicon.load().lemmas("n")
    tratz = read_rows(data / "tratz-train.tsv")
    calibration = {example.pair for example in tratz if in_slice(example.pair, "calibrate", 8)}
    reported = ("compounds-1443.tsv", "tratz-val.tsv")
    reserved = {example.pair for name in reported for example in read_rows(data / name)}
    labelled: list[tuple[Pair, dict[str, str]]] = [(e.pair, {"tratz": e.relation}) for e in tratz]
    for path in sorted(own.glob("compounds*.tsv")):
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                labelled.append((reader.lemmas(row.pop("modifier"), row.pop("head")), row))
    labelled = [(pair, labels) for pair, labels in labelled if pair not in reserved]
    verbs = Counter(labels["verb"] for _, labels in labelled if labels.get("verb"))
    common_verbs = dict(verbs.most_common(_VERBS))
    for _, labels in labelled:
        if labels.get("verb") not in common_verbs:
            labels.pop("verb", None)

    def lemma_counts(found: counts.Counts) -> Counter[str]:
        lemmas: Counter[str] = Counter()
        for (word,), count in sorted(found.items()):
            if count > 1 and word.isascii():
                lemmas[reader.lemmas(word, word)[1]] += count
        return lemmas

    common = lemma_counts(counts.total(corpus, counts.words("NOUN")))
    names = counts.total(corpus, counts.words("PROPN"))
    natural: Counter[Pair] = Counter()
    for pair, count in sorted(counts.total(corpus, counts.compounds).items()):
        if (lemmas := reader.lemmas(*pair)) not in calibration:
            natural[lemmas] += count

    ranked = sorted(common, key=lambda noun: -common[noun] * (8 if noun in wordnet else 1))
    phrases = (" ".join(pair) for pair, _ in natural.most_common())
    vocabulary = dict.fromkeys(ranked[:_COMMON_NOUNS])
    vocabulary |= dict.fromkeys(noun for pair, _ in labelled for noun in pair)
    vocabulary |= dict.fromkeys([phrase for phrase in phrases if phrase in wordnet][:_PHRASES])
    known_names = [name for (name,), _ in names.most_common() if name in wordnet]
    vocabulary |= dict.fromkeys([name for name in known_names if name not in vocabulary][:_NAMES])
    nouns = list(vocabulary)
    numbers = {noun: number for number, noun in enumerate(nouns)}

    def rows(held_out: bool) -> list[dict[str, Any]]:
        return [
            {"pair": [numbers[noun] for noun in pair], **labels}
            for pair, labels in labelled
            if (pair in calibration) == held_out
        ]

    pairs = [pair for pair in natural if pair[0] in numbers and pair[1] in numbers]
    content = {
        "nouns": nouns,
        "natural": [[numbers[m], numbers[h], natural[m, h]] for m, h in pairs],
        "train": rows(held_out=False),
        "held_out": rows(held_out=True),
    }
    work.save_json("compounds", content)
