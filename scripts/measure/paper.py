"""Regenerate Tables 1 and 2 and Figure 1 of Ó Séaghdha and Copestake 2009 on our corpus.

It prints the tables as Markdown, with the paper's figures in brackets, and draws the figure.
Needs the `build` extra.
"""

import argparse
import resource
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import ttest_rel
from sklearn.metrics import f1_score

from nounsense.reading.contexts import Context, read_contexts
from nounsense.relations.kernels import strings
from nounsense.relations.kernels.sparse import Vector, gram, jensen_shannon, product
from nounsense.relations.views.base import Matrix
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.evaluation import outer_folds
from nounsense.training.examples import add_corpus_contexts, read_examples
from nounsense.training.folds import split
from nounsense.training.svm import fit_machine
from nounsense.training.trainer import Recipe, Trainer
from scripts.measure.pairclass import pairclass

Sets = Sequence[Sequence[strings.String]]
KERNELS = {"jsd": (strings.distribution, jensen_shannon), "ave": (strings.mean_unit, product)}
LENGTHS, SIZES, PAIRCLASS_SIZE = (1, 2, 3), (50, 250, 1000), 5000
# The paper's accuracy and F for `jsd`, then for `ave`. Table 2 is its BNC columns.
TABLE_1 = {
    "1": (47.9, 45.8, 43.6, 40.4),
    "2": (51.7, 49.5, 49.7, 48.3),
    "3": (50.7, 48.4, 50.1, 48.6),
    "12": (51.5, 49.6, 48.3, 46.8),
    "23": (52.1, 49.9, 50.9, 49.5),
    "123": (51.3, 49.0, 50.5, 49.1),
    "PairClass": (44.9, 43.3, 40.9, 40.0),
}
TABLE_2 = {
    "1": (60.6, 58.6, 59.5, 57.6),
    "2": ("61.9*", "60.4*", 62.0, "60.5*"),
    "3": ("62.5*", "60.8*", "62.8*", "61.2**"),
    "12": ("62.6*", "61.0**", "62.0*", "60.3*"),
    "23": ("63.1**", "61.6**", "62.2*", "60.7*"),
    "123": ("62.9**", "61.3**", "61.9*", "60.4*"),
    "No set": (59.9, 57.8, 59.9, 57.8),
}
HEADER = "| Length | `jsd` accuracy | `jsd` F | `ave` accuracy | `ave` F |\n|---|---|---|---|---|"


def read_sets(trainer: Trainer, corpus: Path) -> Sets:
    add_corpus_contexts(trainer.examples, Corpus.open(corpus), PAIRCLASS_SIZE, seed=0)
    tagger = trainer.resources.tagger
    readings = (
        read_contexts(tagger, [(*e.pair, s) for s in e.sentences]) for e in trainer.examples
    )
    return [[one.tokens for one in own if isinstance(one, Context)] for own in readings]


def embed(sets: Sets, kernel: str, length: int, size: int) -> list[Vector]:
    pool = KERNELS[kernel][0]
    return [pool([strings.subsequences(string, length) for string in own[:size]]) for own in sets]


def cross_validate(trainer: Trainer, matrix: Matrix) -> Matrix:
    """Give each fold's accuracy and macro F, in per cent."""
    folds, results = outer_folds(trainer), []
    labels = trainer.bare.labels[: len(folds)]
    for fold in np.unique(folds):
        train, test = np.flatnonzero(folds != fold), np.flatnonzero(folds == fold)
        inner = split(train.tolist(), labels[train], seed=0)
        blocks = [lambda rows, columns: matrix[np.ix_(rows, columns)]]
        machine = fit_machine(blocks, train, labels[train], inner, len(trainer.labels))
        answers = machine.margins(test).argmax(1)
        f_score = f1_score(labels[test], answers, average="macro")
        results.append([(answers == labels[test]).mean(), f_score])
    return np.array(100 * np.array(results))


def cells(results: Matrix, baseline: Matrix) -> list[str]:
    """Star a mean that beats the baseline's in a paired t-test over the folds (0.05, 0.01)."""
    marked = []
    for ours, theirs in zip(results.T, baseline.T, strict=True):
        chance = ttest_rel(ours, theirs).pvalue if ours.mean() > theirs.mean() else 1
        marked.append(f"{ours.mean():.1f}" + "*" * sum(chance < level for level in (0.05, 0.01)))
    return marked


def print_row(name: str, ours: Sequence[str], theirs: Sequence[object]) -> None:
    joined = " | ".join(f"{a} ({b})" for a, b in zip(ours, theirs, strict=True))
    print(f"| {name} | {joined} |".replace("*", r"\*"), flush=True)


def print_tables(trainer: Trainer, grams: dict[tuple[str, str], Matrix]) -> None:
    def summed(kernel: str, name: str) -> Matrix:
        parts = list(name) if name.isdigit() else [name]
        return np.asarray(sum(grams[kernel, part] for part in parts))

    print(f"\nTable 1. Stars mark a set kernel that beats the other.\n\n{HEADER}")
    for name, theirs in TABLE_1.items():
        jsd, ave = (cross_validate(trainer, summed(kernel, name)) for kernel in KERNELS)
        print_row(name, cells(jsd, ave) + cells(ave, jsd), theirs)
    print(f"\nTable 2. Stars mark a gain over the lexical kernel alone.\n\n{HEADER}")
    rows = np.arange(len(trainer.examples))
    lexical = trainer.bare.kernels[0][1].block(rows, rows)
    alone = cross_validate(trainer, lexical)
    for name, published in TABLE_2.items():
        results = [alone, alone]
        if name.isdigit():
            results = [
                cross_validate(trainer, lexical + summed(kernel, name)) for kernel in KERNELS
            ]
        print_row(name, [cell for one in results for cell in cells(one, alone)], published)


def extrapolate(vectors: Sequence[Vector], kernel: Callable[..., float], pairs: float) -> float:
    """Time a kernel on random pairs of vectors, and give the seconds that `pairs` would take."""
    sample = np.random.default_rng(0).integers(len(vectors), size=(4000, 2)).tolist()
    start = time.process_time()
    for one, other in sample:
        kernel(vectors[one], vectors[other])
    return (time.process_time() - start) * pairs / len(sample)


def shared(one: Vector, other: Vector) -> tuple[Matrix, Matrix]:
    _, mine, theirs = np.intersect1d(one.keys, other.keys, assume_unique=True, return_indices=True)
    return one.values[mine], other.values[theirs]


def draw(seconds: dict[tuple[str, int, int], float], path: Path) -> None:
    figure = Figure(figsize=(9, 3.2), layout="constrained")
    lines = {"pairwise ave": ("ave, pair by pair (extrapolated)", "--"), "jsd": ("jsd", "-")}
    for axes, length in zip(figure.subplots(1, 3, sharey=True), LENGTHS, strict=True):
        for name, (label, style) in lines.items():
            axes.loglog(SIZES, [seconds[name, length, q] for q in SIZES], f"o{style}", label=label)
        axes.set_xticks(SIZES, map(str, SIZES))
        axes.minorticks_off()
        axes.set(title=f"l = {length}", xlabel="q")
    figure.axes[0].set_ylabel("CPU seconds for the Gram matrix")
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    figure.savefig(path, dpi=110)


def build_grams(sets: Sets, figure: Path) -> dict[tuple[str, str], Matrix]:
    grams, seconds = {}, {}
    print("\n| l | `jsd` at q = 1,000 | of which the Gram matrix | Pair by pair | Ratio |")
    print("|---|---|---|---|---|")
    for length in LENGTHS:
        singles = [strings.mean_unit([strings.subsequences(own[0], length)]) for own in sets if own]
        for size in SIZES:
            sizes = np.minimum(list(map(len, sets)), size).astype(float)
            pairs = (sizes.sum() ** 2 + sizes @ sizes) / 2
            seconds["pairwise ave", length, size] = extrapolate(
                singles, lambda a, b: product(*shared(a, b)).sum(), pairs
            )
            start = time.process_time()
            vectors = embed(sets, "jsd", length, size)
            embedded = time.process_time()
            grams["jsd", str(length)] = gram(vectors, jensen_shannon)
            seconds["jsd", length, size] = time.process_time() - start
        ours, pairs = time.process_time() - embedded, len(sets) * (len(sets) + 1) / 2
        plain = extrapolate(vectors, lambda a, b: jensen_shannon(*shared(a, b)).sum(), pairs)
        whole = seconds["jsd", length, SIZES[-1]]
        print(f"| {length} | {whole:.1f} s | {ours:.1f} s | {plain:.0f} s | {plain / ours:.0f} |")
        del vectors
        grams["ave", str(length)] = gram(embed(sets, "ave", length, SIZES[-1]), product)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e6:.1f} GB")
    draw(seconds, figure)
    patterns = [[found for found in map(pairclass, own) if len(found[0])] for own in sets]
    for name, (pool, term) in KERNELS.items():
        grams[name, "PairClass"] = gram([pool(own) for own in patterns], term)
    return grams


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="see docs/data.md")
    parser.add_argument("--corpus", type=Path, default=Path("build/corpus"))
    parser.add_argument("--figure", type=Path, default=Path("docs/kernel-times.png"))
    options = parser.parse_args()
    trainer = Trainer(read_examples(options.data / "compounds-1443.tsv"), Recipe(["lexical"]))
    sets = read_sets(trainer, options.corpus)
    sizes = np.array(list(map(len, sets)))
    print(
        f"{sizes.sum():,} contexts: median {np.median(sizes):.0f} a compound, "
        f"{(sizes == 0).sum()} compounds with none, {(sizes >= 1000).sum()} with 1,000 or more."
    )
    print_tables(trainer, build_grams(sets, options.figure))


if __name__ == "__main__":
    main()
