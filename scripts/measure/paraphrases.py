"""Measure how often a paraphrase's verb is among people's top three in SemEval-2010 Task 9.

Each compound is paraphrased by weights that were fitted without it, under the relation that the
default model gives it. The match is exact: "be made from" isn't "be made of".
"""

import argparse
import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from sklearn.model_selection import KFold

from nounsense.artifacts.folder import Arrays, Folder, builtin
from nounsense.meanings.grammar import Reading
from nounsense.meanings.paraphrase import Paraphraser
from nounsense.meanings.verbs import VerbEvidence
from scripts.build.paraphrases.choice import Example, Floats, Settings, fit_choice
from scripts.build.paraphrases.examples import as_examples, encode, read_labelled, read_people
from scripts.build.paraphrases.inventory import Inventory


def top_three(example: Example) -> list[str]:
    """Ties go to the verb that the file lists first."""
    return [verb for verb, _ in example.verbs.most_common(3)]


def hits(paraphraser: Paraphraser, examples: Sequence[Example], features: Floats | None) -> int:
    pairs, relations = [e.pair for e in examples], [e.relation for e in examples]
    found = 0
    for example, wording in zip(
        examples, paraphraser.choose(pairs, relations, features), strict=True
    ):
        if wording is not None:
            verb = wording.verb
            if wording.reading is Reading.PLACE:
                verb += " " + paraphraser.grammar.phrase(example.pair[0], Reading.PLACE).split()[0]
            found += verb in top_three(example)
    return found


def held_out_hits(people: Sequence[Example], counts: Arrays, settings: Settings) -> int:
    theirs = {example.pair for example in people}
    rows = read_labelled()
    inventory, evidence = Inventory.gather(rows), VerbEvidence(counts)
    labelled = [example for example in as_examples(rows) if example.pair not in theirs]
    own_features, features = encode(labelled), encode(people)
    found = 0
    for train, test in KFold(5, shuffle=True, random_state=0).split(features):
        known = np.vstack([own_features, features[train]])
        meta, arrays = fit_choice(
            inventory, evidence, labelled, [people[n] for n in train], known, settings
        )
        paraphraser = Paraphraser(meta | {"encoder": ""}, counts | arrays)
        found += hits(paraphraser, [people[n] for n in test], features[test])
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    people = read_people(parser.parse_args().data)
    counts = Folder.open(builtin("paraphrases"), "paraphrases").arrays()
    by_relation: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example in people:
        by_relation[example.relation].update(top_three(example))
    constant, found = sum(by_relation.values(), Counter()).most_common(1)[0]
    results = {
        "nounsense, held out": held_out_hits(people, counts, Settings()),
        "each relation's best verb, in hindsight": sum(
            max(c.values()) for c in by_relation.values()
        ),
        f"always {constant!r}": found,
        "each relation's plain wording": hits(Paraphraser.load(), people, None),
    }
    print(f"{len(people)} compounds")
    for name, number in results.items():
        share = number / len(people)
        print(f"{name:42}{share:.1%} ± {1.96 * math.sqrt(share * (1 - share) / len(people)):.1%}")


if __name__ == "__main__":
    main()
