"""Measure the senses that are given for DATA/sense-pairs-dev.tsv, which nothing is tuned on.

With --corpus, also measure the paper's own ranking: its section 7 procedure at threshold 3, on the
associates that the ten-bin threshold picks from that corpus.
"""

import argparse
import csv
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

import numpy as np

from nounsense import Interpreter
from nounsense.numerics.ragged import Array
from nounsense.senses.replies import read_word
from nounsense.senses.resolver import Resolver
from nounsense.senses.roles import DEPENDENCIES, POS
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.workers import Workers
from nounsense.training.sublanguages.clustering import relevant
from nounsense.training.sublanguages.pairs import count_pairs
from scripts.wordnet import WordNet

SIDES = ("head", "dependent")


def associates(counts: Array) -> dict[tuple[int, str], list[str]]:
    """Map each role and word to its relevant partners."""
    lemmas, lists = WordNet.load().words, defaultdict(list)
    for role in range(len(POS)):
        rows = counts[counts[:, 0] == role // 2]
        words, partners = rows[:, 1 + role % 2], rows[:, 2 - role % 2]
        kept = relevant(words, partners, rows[:, 3], 2, None)
        for word, partner in zip(words[kept].tolist(), partners[kept].tolist(), strict=True):
            lists[role, lemmas[word]].append(lemmas[partner])
    return lists


def top(reply: dict[str, Any], side: str) -> str | None:
    return next((str(sense["key"]) for sense in reply[side]["senses"]), None)


def measure_compounds(rows: list[dict[str, str]], database_url: str) -> None:
    """Print how often `/classify` gives a tagged noun a sense, and how often that is right."""
    rows = [row for row in rows if row["dependency"] == "noun-noun"]
    items = [{"modifier": row["dependent"], "head": row["head"]} for row in rows]
    with Interpreter(database_url=database_url) as interpreter:
        results: list[Any] = interpreter.classify_batch(items)
    words = [
        (senses.get(side), senses.get(f"{side}_confidence"), tagged)
        for row, senses in zip(rows, (it.get("senses") or {} for it in results), strict=True)
        for side, column in (("head", "head_senses"), ("modifier", "dependent_senses"))
        if (tagged := row[column].split())
    ]
    given = [(key in tagged, confidence) for key, confidence, tagged in words if key]
    right, confidence = np.array(given, float).mean(axis=0)
    print(
        f"Compounds: {len(given)} of {len(words)} words given ({len(given) / len(words):.1%}), "
        f"{right:.1%} right, at a mean confidence of {confidence:.1%}\n"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--corpus", type=Path)
    options = parser.parse_args()
    with (options.data / "sense-pairs-dev.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    corpus = options.corpus and Corpus.open(options.corpus, workers=Workers(1))
    lists = associates(count_pairs(corpus)) if corpus else {}
    lexicon, results = WordNet.load(), defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        measure_compounds(rows, url := f"sqlite:///{folder}/senses.sqlite")
        resolver = Resolver(url)
        resolver.prepare()
        for row in rows:
            pair = (row["dependency"], row["head"], row["dependent"])
            role = 2 * DEPENDENCIES.index(row["dependency"])
            reply = resolver.disambiguate(*pair)
            given = [
                lists.get((role + n, reply[side]["lemma"]), []) for n, side in enumerate(SIDES)
            ]
            paper = resolver.disambiguate(*pair, None, given[0], given[1])
            for n, side in enumerate(SIDES):
                if tagged := row[f"{side}_senses"].split():
                    lemma = row[side].replace("_", " ")
                    senses = lexicon.senses(lemma, POS[role + n])
                    senses = senses or lexicon.senses(
                        read_word(lemma, POS[role + n])[0], POS[role + n]
                    )
                    answers = (
                        senses[0].key if senses else None,
                        top(reply, side),
                        top(paper, side),
                    )
                    for group in ("all", row["dependency"], f"method {reply['method']}"):
                        results[group].append([answer in tagged for answer in answers])
        resolver.close()
    print(
        "| Words | Share | First sense | nounsense | The paper's ranking |\n|---|---|---|---|---|"
    )
    for group in sorted(results, key=lambda name: (name != "all", "method" in name, name)):
        first, ours, papers = (f"{value:.1f}" for value in 100 * np.mean(results[group], axis=0))
        share = len(results[group]) / len(results["all"])
        print(f"| {group} | {share:.0%} | {first} | {ours} | {papers if corpus else ''} |")
    gains = np.diff(np.array(results["all"], float)[:, :2])
    error = gains.std() / np.sqrt(len(gains))
    print(f"\n{len(gains)} words. Gain {100 * gains.mean():.1f}, standard error {100 * error:.1f}")


if __name__ == "__main__":
    main()
