"""Measure the relation models, and draw their calibration. Needs the `build` extra.

The figures of docs/evaluation.md come from here.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from nounsense.artifacts.folder import builtin
from nounsense.reading.contexts import Context, read_contexts
from nounsense.reading.mentions import NOUNS
from nounsense.reading.tagger import Tagger
from nounsense.relations.model import Model
from nounsense.relations.views.base import Batch, Rows
from nounsense.training.evaluation import Scored, fit_folds, outer_folds, score_folds, score_model
from nounsense.training.examples import Example, read_examples, read_rows
from nounsense.training.folds import split
from nounsense.training.metrics import reliability
from nounsense.training.trainer import Recipe, Trainer
from scripts.build.networks.sources import CONTEXTS, task_8, training_statements
from scripts.build.relations import default_trainer

BARE_VIEWS = ("encoder", "lexical", "senses")
IDLE = ("I saw the {} {} yesterday.", "Nobody had asked about the new {} {} until Tuesday.")


def show(name: str, scored: Scored) -> None:
    f = scored.figures()
    shares = (f[key] or 0 for key in ("accuracy", "macro_f1", "weighted_f1"))
    print(
        f"| {name} | {f['scored']:,} | {' | '.join(f'{100 * share:.1f}' for share in shares)} "
        f"| {f['calibration_error']:.3f} | {f['sure_coverage']:.1%} "
        f"| {f['sure_accuracy'] or 0:.1%} |",
        flush=True,
    )


def validate(name: str, trainer: Trainer, folds: Rows | None = None) -> None:
    fits = list(fit_folds(trainer, outer_folds(trainer) if folds is None else folds))
    show(name, score_folds(trainer, fits))


def measure_views(options: argparse.Namespace) -> None:
    examples = read_examples(options.data / "compounds-1443.tsv")
    trainer = Trainer(examples, Recipe())
    validate("The default recipe", trainer)
    for side, role in enumerate(("Modifiers", "Heads")):
        nouns = [example.pair[side] for example in examples]
        validate(f"{role} unseen in training", trainer, split(nouns, np.zeros(len(nouns), int), 0))
    for view in BARE_VIEWS:
        validate(f"Without {view}", Trainer(examples, Recipe([v for v in BARE_VIEWS if v != view])))
        validate(f"Only {view}", Trainer(examples, Recipe([view])))


def measure_doubt(options: argparse.Namespace) -> None:
    trainer = default_trainer(options.data, options.corpus)
    fits = list(fit_folds(trainer, outer_folds(trainer)))
    unknown = trainer.unknown_nouns[trainer.unknown_offset :] > 0
    misspelt = [(rows[unknown[rows]], fit) for rows, fit in fits]
    curves = {
        "No contexts": score_folds(trainer, fits, contexts=False),
        "Up to three corpus sentences": score_folds(trainer, fits),
        "One noun misspelt": score_folds(trainer, misspelt, False, trainer.unknown_offset),
    }
    for name, scored in curves.items():
        show(name, scored)
    draw(curves, options.figure)


def draw(curves: dict[str, Scored], path: Path) -> None:
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    left, right = figure.subplots(1, 2)
    left.plot([0.2, 1], [0.2, 1], ":", color="grey")
    right.axhline(0.85, linestyle=":", color="grey")
    for name, scored in curves.items():
        bins = [one for one in reliability(scored.probabilities, scored.truth) if one[2] >= 20]
        left.plot([one[0] for one in bins], [one[1] for one in bins], "o-", label=name)
        order = np.argsort(-scored.probabilities.max(1))
        sizes = np.arange(1, len(order) + 1)
        accuracy = np.cumsum((scored.probabilities.argmax(1) == scored.truth)[order]) / sizes
        right.plot((sizes / len(order))[30:], accuracy[30:])
    left.set(title="Reliability", xlabel="Confidence", ylabel="Accuracy")
    right.set(title="Accuracy against coverage", xlabel="Share answered, surest first")
    left.legend()
    figure.savefig(path, dpi=110)


def wordings(examples: Sequence[Example]) -> list[tuple[str, ...]]:
    """Give the lemmas between the nouns of each example's sentence, but for articles."""
    found = []
    for read in read_contexts(Tagger.load(), [(*e.pair, e.sentences[0]) for e in examples]):
        tokens = read.tokens if isinstance(read, Context) else NOUNS
        first, last = sorted(map(tokens.index, NOUNS))
        lemmas = (token.partition(":")[0] for token in tokens[first + 1 : last])
        found.append(tuple(lemma for lemma in lemmas if lemma not in ("a", "an", "the")))
    return found


def measure_contexts(options: argparse.Namespace) -> None:
    model = Model.load(builtin("default"))
    taught = [row.example for rows in training_statements(options.data) for row in rows]
    cases = read_rows(CONTEXTS / "test-relations.tsv")
    for name, examples in (("Ambiguous cases", cases), ("Task 8", task_8(options.data, test=True))):
        show(f"{name}, bare", score_model(model, [replace(e, sentences=[]) for e in examples]))
        show(f"{name}, with the sentence", score_model(model, examples))
    known_wordings = set(wordings(taught))
    new_wording = [
        e for e, w in zip(cases, wordings(cases), strict=True) if w not in known_wordings
    ]
    show("Ambiguous cases in a new wording", score_model(model, new_wording))
    padded = [
        replace(e, sentences=[*e.sentences, *(s.format(*e.pair) for s in IDLE)]) for e in cases
    ]
    show("Ambiguous cases with two idle sentences added", score_model(model, padded))

    pairs = [example.pair for example in read_examples(options.data / "tratz-val.tsv")]
    bare = model.predict(Batch(pairs)).probabilities
    idle = [[IDLE[row % 2].format(*pair)] for row, pair in enumerate(pairs)]
    moved = model.predict(Batch(pairs, idle)).probabilities
    print(
        f"\nAn idle sentence changes {(bare.argmax(1) != moved.argmax(1)).mean():.1%} of "
        f"{len(pairs)} answers, and moves {np.abs(bare - moved).sum(1).mean() / 2:.1%} of scores.\n"
    )


def measure_fine(options: argparse.Namespace) -> None:
    examples = read_examples(options.data / "tratz-val.tsv")
    show("`fine` on Tratz's validation set", score_model(Model.load(builtin("fine")), examples))


if __name__ == "__main__":
    sections = {
        "views": measure_views,
        "doubt": measure_doubt,
        "contexts": measure_contexts,
        "fine": measure_fine,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="see docs/data.md")
    parser.add_argument("--corpus", type=Path, default=Path("build/corpus"))
    parser.add_argument("--figure", type=Path, default=Path("docs/calibration.png"))
    parser.add_argument("--only", action="append", choices=sections)
    arguments = parser.parse_args()
    print("| | Rows | Accuracy | Macro F1 | Weighted F1 | ECE | Not uncertain | Their accuracy |")
    for section in arguments.only or sections:
        sections[section](arguments)
