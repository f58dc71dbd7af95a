"""The labelled data that the networks learn from, and the slices that are kept from them."""

import re
from dataclasses import dataclass
from pathlib import Path

from nounsense.numerics.keys import text_key
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.views.base import Pair
from nounsense.training.examples import Example
from scripts.build import LABELS
from scripts.build.labels import file_pairs, loosely, read_tsv, reported

CONTEXTS = LABELS / "contexts"
# For each label, our relation, and the predicates of which one holds of its first noun and its
# second. Entity-Origin spans several relations, and Other is left out.
_TASK_8 = {
    "Component-Whole": ("HAVE", "part_of"),
    "Member-Collection": ("HAVE", "part_of"),
    "Content-Container": ("IN", "located_in"),
    "Entity-Destination": ("IN", "located_in meant_for NONE"),
    "Entity-Origin": ("", "comes_from made_of caused_by"),
    "Product-Producer": ("AGENT", "done_by comes_from"),
    "Instrument-Agency": ("AGENT", "meant_for belongs_to NONE"),
    "Cause-Effect": ("INSTRUMENT", "causes produces"),
    "Message-Topic": ("ABOUT", "about"),
}
_TASK_8_ROW = re.compile(
    r'^\d+\t"(.*)<e1>(.*)</e1>(.*)<e2>(.*)</e2>(.*)"\s+([\w-]+)\((e.)', re.MULTILINE
)


@dataclass(frozen=True)
class Statement:
    """A sentence about a (modifier, head) pair, with what it states and denies of them."""

    pair: Pair
    sentence: str
    relation: str
    stated: tuple[str, ...]
    denied: tuple[str, ...] = ()

    @property
    def example(self) -> Example:
        return Example(self.pair, self.relation, sentences=[self.sentence])


def in_slice(pair: Pair, purpose: str, percent: int) -> bool:
    """Put a fixed share of all noun pairs, in either order, into the slice kept for `purpose`."""
    return text_key(" ".join([purpose, *sorted(pair)])) % 100 < percent


def is_held_out(pair: Pair) -> bool:
    """Say whether a pair is kept from the reader, so that what stands on it can be tuned."""
    return in_slice(pair, "calibrate", 10)


def read_statements(path: Path) -> list[Statement]:
    lemmas = PhraseReader.load().lemmas
    return [
        Statement(
            lemmas(row["modifier"], row["head"]),
            row["context"],
            row["relation"],
            tuple(row["predicates"].split()),
            tuple(row["denied"].split()),
        )
        for row in read_tsv(path)
    ]


def task_8_statements(data: Path, test: bool = False) -> list[Statement]:
    """Read the SemEval-2010 Task 8 sentences: 15% test, the rest train.

    Nouns that stand side by side are left out, since there the sentence merely uses a compound.
    """
    reader, found = PhraseReader.load(), []
    text = (data / "semeval2010-task8-train.txt").read_text(encoding="utf-8")
    for *parts, label, first in _TASK_8_ROW.findall(text):
        pair = reader.lemmas(parts[3], parts[1])
        if parts[2].strip() and in_slice(pair, "test", 15) == test:
            relation, stated = _TASK_8[label]
            pair = pair if first == "e1" else (pair[1], pair[0])
            found.append(Statement(pair, "".join(parts), relation, tuple(stated.split())))
    return found


def task_8(data: Path, test: bool = False) -> list[Example]:
    return [row.example for row in task_8_statements(data, test) if row.relation]


def context_tests() -> set[Pair]:
    return {pair for file in CONTEXTS.glob("test-*.tsv") for pair in file_pairs(file)}


def reserved_pairs(data: Path) -> set[Pair]:
    """Give the loose keys of the compounds that figures are reported on, in both orders."""
    pairs = context_tests() | {row.pair for row in task_8_statements(data, test=True)}
    keys = reported(data) | set(map(loosely, pairs))
    return keys | {(head, modifier) for modifier, head in keys}


def training_statements(data: Path) -> tuple[list[Statement], list[Statement]]:
    """Give the sentences that may be learned from: our own, and those of Task 8."""
    reserved = reserved_pairs(data)
    own, public = (
        [row for row in rows if loosely(row.pair) not in reserved]
        for rows in (read_statements(CONTEXTS / "sentences.tsv"), task_8_statements(data))
    )
    return own, public


def context_examples(data: Path) -> list[Example]:
    """Give the single sentences that teach the default model's context SVMs. Each may become a
    support vector, which costs time in serving, so only some of the reader's own are taken."""
    return [
        row.example
        for rows in training_statements(data)
        for row in rows
        if row.relation and (is_held_out(row.pair) or in_slice(row.pair, "support", 35))
    ]
