"""Measure meanings, literalness and paraphrases, as they are served, on held-out labels."""

import argparse
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from nounsense import Interpreter
from nounsense.meanings.model import MeaningModel
from nounsense.meanings.predicates import PREDICATES
from scripts.build.labels import (
    TESTS,
    Label,
    labelled_compounds,
    read_labels,
    read_tsv,
    true_predicates,
)

Reply = dict[str, Any]
_BINS = 10


def answers(interpreter: Interpreter, compounds: Sequence[str]) -> list[Any]:
    starts = range(0, len(compounds), 1000)
    return [it for at in starts for it in interpreter.classify_batch(compounds[at : at + 1000])]


def predicate_row(name: str, replies: Sequence[Reply], truth: Sequence[set[str]]) -> str:
    """A compound that is refused counts as wrong."""
    meanings = [it.get("meaning") or {"predicate": None, "confidence": 0} for it in replies]
    right = np.array([it["predicate"] in true for it, true in zip(meanings, truth, strict=True)])
    clear = np.array(["unclear" not in it.get("flags", ["unclear"]) for it in replies])
    confidence = np.array([it["confidence"] for it in meanings])
    bins = (confidence * _BINS).astype(int)
    error = np.abs(np.bincount(bins, right - confidence)).sum() / len(right)
    shares = (f"{100 * it:.1f}" for it in (right.mean(), clear.mean(), right[clear].mean()))
    return f"| {name} | {len(right):,} | {' | '.join(shares)} | {error:.3f} |"


def wording_kind(reply: Reply) -> str:
    if not reply.get("paraphrase"):
        return "none"
    words = reply["paraphrase"].split()[len(reply["head"].split()) :]
    is_verb = words[0] == "that"
    for plain in PREDICATES[reply["meaning"]["predicate"]].wordings:
        stem = plain.removeprefix("that ")
        if stem == "be":
            stem = words[1] if words[1] in ("is", "are") else "is"
        if plain.startswith("that ") == is_verb and words[is_verb].startswith(stem.split()[0]):
            return "plain"
    return "specific verb" if is_verb else "other preposition"


def print_literalness(replies: Sequence[Reply], labels: Sequence[Label]) -> None:
    flagged = np.array(["lexicalised" in it.get("flags", ()) for it in replies])
    idiom = np.array(["idiom" in true for true in true_predicates(labels)])
    opaque = np.array([label.predicates[0] == "idiom" for label in labels])
    listed = np.array([label.domain == "lexicon" for label in labels])
    for name, rows in {
        "Opaque": opaque,
        "Opaque or half opaque": idiom,
        "Literal": ~idiom,
        "Literal, and in WordNet": ~idiom & listed,
    }.items():
        print(f"{name}: {flagged[rows].mean():.1%} of {rows.sum():,} are `lexicalised`")


def print_agreement(labels: Sequence[Label]) -> None:
    second = {label.pair: label for label in read_labels(TESTS / "second.tsv")}
    twice = [(label, second[label.pair]) for label in labels if label.pair in second]
    shares = {
        "the same best predicate": [a.predicates[0] == b.predicates[0] for a, b in twice],
        "the first's best among the second's": [a.predicates[0] in b.predicates for a, b in twice],
        "the second's best among the first's": [b.predicates[0] in a.predicates for a, b in twice],
        "the same relation": [a.relation == b.relation for a, b in twice],
    }
    print(
        f"Labelled twice, {len(twice):,}:", *(f"{k} {np.mean(v):.1%};" for k, v in shares.items())
    )


def print_paraphrases(interpreter: Interpreter) -> None:
    """A verdict counts only while its paraphrase is still the one that is served."""
    print("\n| Compounds | Count | Given | Good | Unnatural | False | To be judged again |")
    rows = list(read_tsv(TESTS / "paraphrases.tsv"))
    for sample in dict.fromkeys(row["sample"] for row in rows):
        own = [row for row in rows if row["sample"] == sample]
        replies = answers(interpreter, [row["compound"] for row in own])
        verdicts = [
            row["verdict"] if served == row["paraphrase"] else "stale"
            for row, reply in zip(own, replies, strict=True)
            if (served := reply.get("paraphrase"))
        ]
        shares = [len(verdicts) / len(own)]
        shares += [verdicts.count(it) / len(verdicts) for it in ("good", "unnatural", "false")]
        cells = " | ".join(f"{100 * share:.1f}" for share in shares)
        print(f"| {sample} | {len(own)} | {cells} | {verdicts.count('stale')} |")


def main(data: Path) -> None:
    interpreter, everything = Interpreter(), labelled_compounds(data)
    print(f"{len(everything):,} labelled:", dict(Counter(it.domain for it in everything)))
    print_agreement(everything)
    labels = [label for label in everything if label.use == "test"]
    pairs, model = [label.pair for label in labels], MeaningModel.load()
    seen = {*model.labelled.find(pairs), *np.flatnonzero(model.encoder.has_learned(pairs))}
    labels = [label for at, label in enumerate(labels) if at not in seen]
    print(f"{len(seen)} held-out compounds were learned under other lemmas, and are left out.")
    replies, truth = answers(interpreter, [it.compound for it in labels]), true_predicates(labels)
    print("\n| Compounds | Count | True | Not `unclear` | … of which true | Calibration error |")
    print(predicate_row("Held out", replies, truth))
    print(predicate_row("… first labelling", replies, [set(it.predicates) for it in labels]))
    for domain in sorted({label.domain for label in labels}):
        rows = [at for at, label in enumerate(labels) if label.domain == domain]
        print(
            predicate_row(f"… {domain}", [replies[at] for at in rows], [truth[at] for at in rows])
        )
    real = list(read_tsv(TESTS / "real-text.tsv"))
    found = answers(interpreter, [f"{row['modifier']} {row['head']}" for row in real])
    print(predicate_row("Real text", found, [set(row["predicates"].split()) for row in real]))
    everyday = read_labels(TESTS / "everyday.tsv")
    found, true = answers(interpreter, [it.compound for it in everyday]), true_predicates(everyday)
    print(predicate_row("Everyday", found, true))
    known = model.labelled.find([label.pair for label in everyday])
    rows = [at for at in range(len(everyday)) if at not in known]
    print(predicate_row("… not labelled", [found[at] for at in rows], [true[at] for at in rows]))
    print()
    print_literalness(replies, labels)
    kinds = Counter(map(wording_kind, replies))
    print("Paraphrases:", *(f"{kind} {n / len(replies):.1%};" for kind, n in kinds.most_common()))
    print_paraphrases(interpreter)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="see docs/data.md")
    main(parser.parse_args().data)
