"""Measure /parse on QueryNER's dev queries and on held-out phrases, and the splitting of words."""

import argparse
import time
from itertools import pairwise
from pathlib import Path

import numpy as np

from nounsense.interpreter import parsing
from nounsense.reading.phrases.closed import LEAST_ODDS
from nounsense.schemas.parsing import Parsed
from scripts.build import words
from scripts.build.phrasing.lessons import PREPOSITIONS, PRODUCT, QUERY_PREDICATES
from scripts.build.phrasing.marked import Marked, queries, stand_off

_BANDS = (0, 0.5, 0.7, 0.9, 1.01)


def share(name: str, marks: list[bool]) -> None:
    print(f"{name}: {np.mean(marks):.1%} of {len(marks):,}")


def parsed(lines: list[Marked]) -> list[tuple[Marked, Parsed]]:
    replies = parsing.parse([line.text for line in lines], lambda phrases: phrases)  # type: ignore[arg-type,return-value]
    return list(zip(lines, replies, strict=True))


def report_queries(lines: list[Marked]) -> None:
    heads, attributes = [], []
    for (_, text, marks), reply in parsed(lines):
        if ends := [mark.end for mark in marks if mark.label == PRODUCT]:
            heads.append(reply["head"] is not None and reply["head"]["end"] in ends)
        for start, end, kind in (mark for mark in marks if mark.label in QUERY_PREDICATES):
            first, _, rest = text[start:end].partition(" ")
            at = start + (len(first) + 1 if first in PREPOSITIONS and rest else 0)
            found = [it["predicate"] for it in reply["modifiers"] if it["start"] <= at < it["end"]]
            attributes.append(found == [QUERY_PREDICATES[kind]])
    share("QueryNER: the head ends a product type", heads)
    share("QueryNER: an attribute has its predicate", attributes)


def report_phrases(lines: list[Marked]) -> None:
    heads, cuts, judged = [], [], []
    began = time.process_time()
    answers = parsed(lines)
    print(f"Phrases a second: {len(lines) / (time.process_time() - began):,.0f}")
    for (_, _, marks), reply in answers:
        labels = {(mark.start, mark.end): mark.label for mark in marks}
        head = reply["head"]
        found = labels.get((head["start"], head["end"])) if head else None
        heads.append(found == "head" if head else "head" not in labels.values())
        for modifier in reply["modifiers"]:
            label = labels.get((modifier["start"], modifier["end"]))
            cuts.append(label not in (None, "head"))
            judged += [(modifier["confidence"], modifier["predicate"] == label)] * cuts[-1]
    share("Held-out phrases: the head", heads)
    share("  told that they are no phrase", ["not_a_phrase" in it["flags"] for _, it in answers])
    share("  a modifier is cut as labelled", cuts)
    share("  … and then has the one labelled predicate", [right for _, right in judged])
    for low, high in pairwise(_BANDS):
        share(f"    at confidence {low} to {high}", [it for c, it in judged if low <= c < high])


def report_splits() -> None:
    """Take a fold of the labelled words out of every table, as if no list had them."""
    vocabulary = words.base_vocabulary()
    splits = words.labelled_splits(vocabulary)
    splitter = words.fit_splitter(vocabulary, {w: n for w, n in splits.items() if words.fold_of(w)})
    unseen = {word: at for word, at in splits.items() if not words.fold_of(word)}
    guesses = [(at, splitter.guess(word, LEAST_ODDS)) for word, at in unseen.items()]
    share("Unseen closed compounds split rightly", [at == guess for at, guess in guesses if at > 0])
    share("Unseen false ones left whole", [not guess for at, guess in guesses if at < 0])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    data = parser.parse_args().data
    report_queries(list(queries(data, "dev")))
    report_phrases([line for line in stand_off(data, "phrases") if line.held_out])
    report_splits()


if __name__ == "__main__":
    main()
