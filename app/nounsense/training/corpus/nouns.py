"""Make noun statistics from a corpus's coordinations."""

from collections import Counter, defaultdict
from collections.abc import Container
from pathlib import Path

import numpy as np

from nounsense.artifacts.folder import Folder, pack_strings, write_folder
from nounsense.errors import InputError
from nounsense.relations.nouns import KIND
from nounsense.training.corpus.counts import Counts

CONJUNCTS = 10_000
LEAST_EVIDENCE, LEAST_FOR_A_NAME = 2, 10


def write_statistics(
    path: Path, coordinations: Counts, card: str, common: Container[str] | None = None
) -> Folder:
    """Keep each noun's counts over the commonest conjuncts, if it has enough of them.

    Given the `common` nouns, any other (mostly a name) needs more.
    """
    totals: Counter[str] = Counter()
    for (_, conjunct), count in coordinations.items():
        totals[conjunct] += count
    commonest = sorted(totals, key=lambda noun: (-totals[noun], noun))[:CONJUNCTS]
    columns = {noun: column for column, noun in enumerate(commonest)}
    rows: dict[str, list[tuple[int, int]]] = defaultdict(list)
    for (noun, conjunct), count in coordinations.items():
        if conjunct in columns:
            rows[noun].append((columns[conjunct], count))
    nouns = [
        noun
        for noun in sorted(rows)
        if sum(count for _, count in rows[noun])
        >= (LEAST_EVIDENCE if common is None or noun in common else LEAST_FOR_A_NAME)
    ]
    if not nouns:
        raise InputError("The corpus has too few coordinated nouns. Add more text to it.")
    keys, counts = np.array([entry for noun in nouns for entry in sorted(rows[noun])]).T
    arrays = {
        "nouns": pack_strings(nouns),
        "sizes": np.array([len(rows[noun]) for noun in nouns], np.int32),
        "keys": keys.astype(np.uint16),
        "counts": counts.astype(np.uint32),
    }
    meta = {"nouns": len(nouns), "conjuncts": len(columns), "coordinations": int(counts.sum())}
    return write_folder(path, KIND, card=card, meta=meta, arrays=arrays)
