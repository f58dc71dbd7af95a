"""Measure how sentences set and deny predicates, and what those of real text do to answers."""

import argparse
import lzma
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from nounsense import Interpreter
from nounsense.schemas.replies import Classification
from scripts.build.labels import labelled_compounds
from scripts.build.networks.sources import CONTEXTS, Statement, is_held_out, read_statements

_CHARACTERS = 20_000  # from the middle of each file


def predicate(result: Classification) -> str:
    return result["meaning"]["predicate"] if result["meaning"] else ""


def is_clear(result: Classification) -> bool:
    return "unclear" not in result["flags"]


def show(name: str, outcomes: Sequence[bool]) -> None:
    print(f"{name:<58}{np.mean(outcomes):>7.1%} of {len(outcomes)}")


def measure_statements(interpreter: Interpreter, rows: Sequence[Statement]) -> None:
    def answers(some: Sequence[Statement], read: bool) -> list[tuple[Statement, Classification]]:
        return [
            (
                row,
                interpreter.classify(modifier=modifier, head=head, contexts=[row.sentence] * read),
            )
            for row in some
            for modifier, head in [row.pair]
        ]

    for read, name in ((False, "Bare"), (True, "With the sentence")):
        stating = answers([row for row in rows if row.stated], read)
        right = [(predicate(result) in row.stated, is_clear(result)) for row, result in stating]
        show(f"{name}: a stated predicate", [is_right for is_right, _ in right])
        show("    of the clear answers", [is_right for is_right, clear in right if clear])
        denying = answers([row for row in rows if row.denied], read)
        kept = [(predicate(result) in row.denied, is_clear(result)) for row, result in denying]
        show(f"{name}: no denied predicate", [not is_kept for is_kept, _ in kept])
        show("    or else unclear", [not all(both) for both in kept])
    if idle := [row for row in rows if row.relation == "NONE" and not row.stated + row.denied]:
        both = zip(answers(idle, False), answers(idle, True), strict=True)
        show(
            "An idle sentence changes nothing",
            [a["meaning"] == b["meaning"] for (_, a), (_, b) in both],
        )


def measure_real_text(interpreter: Interpreter, data: Path) -> None:
    """Judge by the compounds' labels, which give their usual meanings."""
    truths = {label.pair: label.predicates for label in labelled_compounds(data)}
    counts: Counter[str] = Counter()
    for path in sorted((data / "domains").glob("*.txt.xz")):
        text = lzma.decompress(path.read_bytes()).decode()
        found = interpreter.extract(text[len(text) // 2 :][:_CHARACTERS])
        for pair, result in {(it["modifier"], it["head"]): it for it in found}.items():
            if pair in truths and result["contexts_used"]:
                bare = interpreter.classify(modifier=pair[0], head=pair[1])
                counts["labelled compounds with sentences"] += 1
                counts["changed predicate"] += predicate(bare) != predicate(result)
                for name, one in (("bare", bare), ("with sentences", result)):
                    counts[f"{name}: right"] += predicate(one) in truths[pair]
                    counts[f"{name}: clear"] += is_clear(one)
                    counts[f"{name}: clear and wrong"] += (
                        is_clear(one) and predicate(one) not in truths[pair]
                    )
    for name, count in counts.items():
        print(f"{name:<58}{count:>7}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("section", choices=["test", "held-out", "real-text"])
    parser.add_argument("--data", type=Path, help="for real-text: see docs/data.md")
    options = parser.parse_args()
    with Interpreter() as interpreter:
        if options.section == "test":
            measure_statements(interpreter, read_statements(CONTEXTS / "test-predicates.tsv"))
        elif options.section == "held-out":
            rows = read_statements(CONTEXTS / "sentences.tsv")
            measure_statements(interpreter, [row for row in rows if is_held_out(row.pair)])
        elif options.data:
            measure_real_text(interpreter, options.data)
        else:
            parser.error("real-text needs --data")


if __name__ == "__main__":
    main()
