"""Measure compound extraction and tagging on the English Web Treebank, beside spaCy's pipeline.

Both read raw documents. The gold pairs are the `compound` arcs between adjacent common nouns.
"""

import argparse
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from itertools import groupby, pairwise
from pathlib import Path

from threadpoolctl import threadpool_limits

from nounsense.reading.contexts import read_contexts
from nounsense.reading.extraction import find_compounds
from nounsense.reading.groups import THRESHOLD
from nounsense.reading.tagger import Tagger
from nounsense.reading.tokens import tokenise
from scripts.build.phrasing.marked import Marked, stand_off, written
from scripts.build.tagger.treebank import GoldSentence, read_treebank

_JOINER = re.compile(r"(?i:and|or|&)|\(.*\)")
Seam = tuple[int, int]  # where one word ends, and where the next begins


@dataclass(frozen=True)
class Document:
    """`named` are the pairs of adjacent words of which one is a gold proper noun."""

    text: str
    gold: set[Seam]
    named: set[Seam]


def document(sentences: Iterable[GoldSentence]) -> Document:
    text, gold, named = "", set(), set()
    for sentence in sentences:
        text += "\n\n" if sentence.opens_paragraph else " "
        for at, (word, following) in enumerate(pairwise(sentence.words)):
            seam = (len(text) + word.end, len(text) + following.start)
            if (word.pos, following.pos, word.dep, word.head) == (
                "NOUN",
                "NOUN",
                "compound",
                at + 1,
            ):
                gold.add(seam)
            elif "PROPN" in (word.pos, following.pos):
                named.add(seam)
        text += sentence.text
    return Document(text, gold, named)


def nounsense_seams(tagger: Tagger, text: str, threshold: float) -> set[Seam]:
    """Take every two neighbouring words of each compound found."""
    seams = set()
    for found in find_compounds(tagger, [text], threshold)[0]:
        edges = tokenise(found.text)[1]
        gaps = zip(edges[1:-2:2], edges[2:-1:2], strict=True)
        seams |= {(found.start + end, found.start + start) for end, start in gaps if start > end}
    return seams


def spacy_reader(pipeline: str) -> Callable[[str], set[Seam]]:
    import spacy

    nlp = spacy.load(pipeline, exclude=["ner", "lemmatizer"])
    return lambda text: {
        (word.idx + len(word), following.idx)
        for word, following in pairwise(nlp(text))
        if word.dep_ == "compound" and word.head == following
        if word.pos_ == following.pos_ == "NOUN"
    }


def report(name: str, read: Callable[[str], set[Seam]], documents: list[Document]) -> None:
    began = time.process_time()
    answers = [read(document.text) for document in documents]
    speed = sum(len(d.text.split()) for d in documents) / (time.process_time() - began)
    counts: Counter[str] = Counter()
    for document, seams in zip(documents, answers, strict=True):
        right, named = len(seams & document.gold), len(seams & document.named)
        counts.update(gold=len(document.gold), found=len(seams), right=right, named=named)
    right, gold, found = 100 * counts["right"], counts["gold"], counts["found"]
    print(
        f"| {name} | {right / found:.1f} | {right / gold:.1f} | {2 * right / (found + gold):.1f} "
        f"| {2 * right / (found - counts['named'] + gold):.1f} | {speed:,.0f} |"
    )


def tag_accuracy(tagger: Tagger, sentences: list[GoldSentence]) -> float:
    """Score the Penn Treebank tags of words, given the gold tokens and leaving out punctuation."""
    tags = tagger.tag([tagger.words([s.text[w.start : w.end] for w in s.words]) for s in sentences])
    marks = [
        tag == word.tag
        for sentence, guesses in zip(sentences, tags, strict=True)
        for word, tag in zip(sentence.words, guesses, strict=True)
        if word.pos not in ("PUNCT", "SYM", "X")
    ]
    return 100 * sum(marks) / len(marks)


def report_speed(tagger: Tagger, sentences: list[GoldSentence]) -> None:
    """Time reading three sentences at once, each for two of its nouns that stand close."""
    items = []
    for sentence in sentences:
        text = sentence.text
        nouns = [(at, word) for at, word in enumerate(sentence.words) if word.pos == "NOUN"]
        near = [(a, b) for (i, a), (j, b) in pairwise(nouns) if 1 < j - i <= 10]
        items += [(text[a.start : a.end], text[b.start : b.end], text) for a, b in near[:1]]
    began = time.process_time()
    for start in range(0, len(items), 3):
        read_contexts(tagger, items[start : start + 3])
    print(f"\nThree contexts: {3e6 * (time.process_time() - began) / len(items):.0f} µs")


def marked_compounds(marked: Marked) -> list[Seam]:
    """Give each group's runs of two or more nouns, less any conjunction or bracket at an end."""
    spans = []
    for start, end, kinds in marked.marks:
        words = list(re.compile(r"\S+").finditer(marked.text, start, end))
        for run in re.finditer("n{2,}", kinds) if kinds != "name" else ():
            nouns = [it for it in words[slice(*run.span())] if not _JOINER.fullmatch(it[0])]
            spans += [(nouns[0].start(), nouns[-1].end())] if len(nouns) > 1 else []
    return spans


def report_sentences(tagger: Tagger, name: str, lines: list[Marked], threshold: float) -> None:
    """A sentence is read exactly if its compounds are found, and nothing else is."""
    right = [
        [(it.start, it.end) for it in find_compounds(tagger, [line.text], threshold)[0]]
        == marked_compounds(line)
        for line in lines
    ]
    counts = Counter(line.source.partition("-")[0] for line in lines)
    hits = Counter(it.source.partition("-")[0] for it, hit in zip(lines, right, strict=True) if hit)
    kinds = ", ".join(f"{kind} {hits[kind]}/{count}" for kind, count in counts.items())
    print(f"{name} read exactly at {threshold}: {sum(right) / len(right):.1%} ({kinds})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--pipeline", default="en_core_web_sm", help='"" leaves spaCy out')
    parser.add_argument("--thresholds", type=float, nargs="+", default=[THRESHOLD])
    parser.add_argument(
        "--held-out", action="store_true", help="use the training data kept aside for tuning"
    )
    options = parser.parse_args()
    file = options.data / f"ewt-{'train' if options.held_out else 'dev'}.conllu.xz"
    sentences = [s for s in read_treebank(file) if s.held_out or not options.held_out]
    documents = [document(group) for _, group in groupby(sentences, lambda s: s.document)]
    print(f"{len(documents)} documents, {sum(len(d.gold) for d in documents)} gold pairs\n")
    print("| System | Precision | Recall | F1 | F1, names set aside | Words a second |")
    print("|---|---|---|---|---|---|")
    tagger = Tagger.load()
    find_compounds(tagger, ["Load the networks first."])
    with threadpool_limits(1):
        for threshold in options.thresholds:
            read = partial(nounsense_seams, tagger, threshold=threshold)
            report(f"nounsense at {threshold}", read, documents)
        if options.pipeline:
            report(options.pipeline, spacy_reader(options.pipeline), documents)
        report_speed(tagger, sentences)
    sets = {"Test sentences": list(written("test-sentences"))}
    if options.held_out:
        labelled = {"Sentences": written("sentences"), "Lines": stand_off(options.data, "lines")}
        sets = {name: [it for it in lines if it.held_out] for name, lines in labelled.items()}
    for name, lines in sets.items():
        for threshold in options.thresholds:
            report_sentences(tagger, name, lines, threshold)
    print(f"Tag accuracy: {tag_accuracy(tagger, sentences):.1f}")


if __name__ == "__main__":
    main()
