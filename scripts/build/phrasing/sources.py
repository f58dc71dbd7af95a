"""Gather what the network learns from: the labels, the treebank and the parsed corpus."""

from pathlib import Path
from typing import TypeVar

import numpy as np

from nounsense.reading import classes as out
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from scripts.build.labels import CORE, labelled_compounds
from scripts.build.phrasing import lessons
from scripts.build.phrasing.examples import Examples, Forms
from scripts.build.phrasing.marked import queries, stand_off, written
from scripts.build.phrasing.parses import parsed_examples
from scripts.build.tagger.silver import corrected
from scripts.build.tagger.treebank import as_shard, read_treebank

# The parser is wrong about too many steps, headlines and titles for those labels to be copied.
_PROSE = ("law-cfr*", "medicine-craft*", "software-aws-rds*", "oanc-government*", "wikipedia-00*")
_COMPOUNDS, _TERMS = 14_000, 5_000
_ARTICLES = ["the", "a", "an", "The", "A", "An"]
_TELEGRAPHIC = 0.25
_POLISHES = 3
Item = TypeVar("Item")


class Sources:
    def __init__(self, data: Path, corpus: Path) -> None:
        self._data, self._corpus = data, corpus
        self._random = np.random.default_rng(0)
        self.forms = Forms()
        marked = [*stand_off(data, "lines"), *written("sentences")]
        self._marked = [one for one in marked if not one.held_out]
        self._barred = {one.text for one in stand_off(data, "phrases") if one.held_out}
        self._barred |= {one.text for one in queries(data, "dev")}
        self._queries = [one for one in queries(data, "train") if one.text not in self._barred]
        labels = labelled_compounds(data, CORE)
        self._labels = [it for it in labels if it.use == "training" and not it.closed]

    def parsed(self) -> Examples:
        """Take a shard of each kind of prose."""
        shards = (Shard.load(Corpus.open(self._corpus, source).shards[0]) for source in _PROSE)
        return Examples.join(
            [parsed_examples(corrected(shard), self.forms, True, self._random) for shard in shards]
        )

    def treebank(self) -> Examples:
        sentences = read_treebank(self._data / "ewt-train.conllu.xz")
        shard = as_shard([sentence for sentence in sentences if not sentence.held_out])
        return parsed_examples(shard, self.forms, False, self._random)

    def text(self) -> Examples:
        return lessons.examples(map(lessons.text_line, self._marked), self.forms)

    def phrases(self) -> Examples:
        phrases = [one for one in stand_off(self._data, "phrases") if one.text not in self._barred]
        terms = [term for one in self._marked for term in lessons.terms_in(one)]
        lines = [
            *map(lessons.phrase_line, phrases),
            *map(lessons.query_line, self._queries),
            *self._some(terms, _TERMS),
            *map(lessons.compound_line, self._some(self._labels, _COMPOUNDS)),
        ]
        return lessons.examples(lines, self.forms)

    def polish(self) -> Examples:
        """Mix all but the parse, with most weight on what was labelled for these very tasks."""
        sentences = [one for one in written("sentences") if not one.held_out]
        phrases = [one for one in stand_off(self._data, "phrases") if one.text not in self._barred]
        labels = self._some(self._labels, _COMPOUNDS)
        marked = self._some(self._marked, _TERMS)
        lines = [*map(lessons.text_line, sentences), *map(lessons.phrase_line, phrases)] * _POLISHES
        lines += [*map(lessons.text_line, marked), *map(lessons.query_line, self._queries)]
        lines += [term for one in marked[: _TERMS // 2] for term in lessons.terms_in(one)]
        lines += filter(None, map(lessons.linked_line, labels[_TERMS // 2 :]))
        lines += map(lessons.compound_line, labels[: _TERMS // 2])
        return lessons.examples(lines, self.forms)

    def _some(self, items: list[Item], count: int) -> list[Item]:
        return [items[at] for at in self._random.permutation(len(items))[:count]]

    def telegraphic(self, examples: Examples) -> Examples:
        """Drop the articles from some lines, as manuals and headlines do."""
        sizes = np.diff(examples.bounds)
        chosen = np.repeat(self._random.random(len(sizes)) < _TELEGRAPHIC, sizes)
        article = np.isin(examples.form, self.forms.number(_ARTICLES)) & ~examples.glued
        return examples.without(chosen & article & examples.target[:, out.OUTSIDE])
