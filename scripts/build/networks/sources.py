"""The labelled data that the networks learn from, and the slices that are kept from them."""

import re
from pathlib import Path

from nounsense.numerics.keys import text_key
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.views.base import Pair
from nounsense.training.examples import Example, read_rows

# Entity-Origin and Other span several of our relations, so they are left out.
TASK_8_RELATIONS = {
    "Component-Whole": "HAVE",
    "Member-Collection": "HAVE",
    "Content-Container": "IN",
    "Entity-Destination": "IN",
    "Product-Producer": "AGENT",
    "Instrument-Agency": "AGENT",
    "Cause-Effect": "INSTRUMENT",
    "Message-Topic": "ABOUT",
}
_TASK_8_ROW = re.compile(r'^\d+\t"(.*)<e1>(.*)</e1>(.*)<e2>(.*)</e2>(.*)"\s+([\w-]+)', re.MULTILINE)


def in_slice(pair: Pair, purpose: str, percent: int) -> bool:
    """Put a fixed share of all noun pairs, in either order, into the slice kept for `purpose`."""
    return text_key(" ".join([purpose, *sorted(pair)])) % 100 < percent


def task_8(data: Path, test: bool = False) -> list[Example]:
    """Read the SemEval-2010 Task 8 sentences that map to our relations: 15% test, the rest train.

    Nouns that stand side by side are left out, since there the sentence merely uses a compound.
    """
    reader, examples = PhraseReader.load(), []
    text = (data / "semeval2010-task8-train.txt").read_text(encoding="utf-8")
    for *parts, label in _TASK_8_ROW.findall(text):
        pair = reader.lemmas(parts[3], parts[1])
        if label in TASK_8_RELATIONS and parts[2].strip() and in_slice(pair, "test", 15) == test:
            examples.append(Example(pair, TASK_8_RELATIONS[label], sentences=["".join(parts)]))
    return examples


def reserved_pairs(data: Path, own: Path) -> set[Pair]:
    """Give the compounds that figures are reported on, in both orders, without labels."""
    files = (data / "compounds-1443.tsv", own / "context-test.tsv")
    pairs = {example.pair for file in files for example in read_rows(file)}
    pairs |= {example.pair for example in task_8(data, test=True)}
    return pairs | {(head, modifier) for modifier, head in pairs}


def context_examples(data: Path, own: Path) -> list[Example]:
    """Give the single sentences that teach the reader and the default model's context SVMs."""
    reserved = reserved_pairs(data, own)
    examples = read_rows(own / "context-examples.tsv") + task_8(data)
    return [example for example in examples if example.pair not in reserved]
