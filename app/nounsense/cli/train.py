"""`nounsense train` and `nounsense evaluate`."""

import json
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from nounsense.artifacts.folder import check_destination
from nounsense.cli.options import Encoding, ModelDir, Sheet, given
from nounsense.cli.report import print_figures
from nounsense.errors import InputError
from nounsense.interpreter.catalog import Catalog
from nounsense.relations.model import KIND, Model
from nounsense.relations.views import DEFAULT_VIEWS, VIEWS
from nounsense.relations.views.resources import Resources
from nounsense.settings import Settings
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.evaluation import cross_validate, score_model
from nounsense.training.examples import (
    Example,
    add_corpus_contexts,
    read_definitions,
    read_examples,
    read_rows,
)
from nounsense.training.folds import testable
from nounsense.training.persist import Description, save_model
from nounsense.training.trainer import Recipe, Trainer

Labelled = Annotated[
    Path,
    typer.Argument(
        metavar="LABELLED_FILE",
        help="Columns: modifier and head (or compound), relation, and optionally fold and context.",
    ),
]
LabelColumn = Annotated[
    str, typer.Option(metavar="NAME", help="The column of labels, such as a glossary's predicate.")
]
Views = Annotated[str, typer.Option(metavar="A,B", help=f"Any of {', '.join(VIEWS)}.")]
CorpusFolder = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A parsed corpus to take contexts from.")
]
ContextExamples = Annotated[
    Path | None,
    typer.Option(
        metavar="FILE",
        help="Single sentences with the relation that each states, or NONE. Columns as above.",
    ),
]
MaxContexts = Annotated[int, typer.Option(min=1, help="Sentences to sample for each compound.")]
Nouns = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Noun statistics of your own, from `nounsense corpus`."),
]
Seed = Annotated[int, typer.Option(min=0, help="Fixes the folds and the sampling.")]
_DEFAULT_VIEWS = ",".join(DEFAULT_VIEWS)


def train(
    file: Labelled,
    output: Annotated[Path, typer.Option(metavar="DIR", help="The model folder to write.")],
    views: Views = _DEFAULT_VIEWS,
    corpus: CorpusFolder = None,
    context_examples: ContextExamples = None,
    definitions: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Columns: relation, definition, wording."),
    ] = None,
    max_contexts: MaxContexts = Recipe.most_contexts,
    nouns: Nouns = None,
    seed: Seed = 0,
    label_column: LabelColumn = "relation",
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Train a model on labelled compounds, and write it as a folder."""
    check_destination(output, KIND)
    description = Description(*read_definitions(definitions)) if definitions else Description()
    with Console(stderr=True).status("Training"):
        examples = read_examples(file, encoding, sheet, label_column)
        trainer = _trainer(examples, views, corpus, context_examples, max_contexts, nouns, seed)
        model = save_model(trainer, trainer.fit_all(), output, description)
    typer.echo(
        f"Wrote {output}: {len(examples):,} compounds, {len(model.labels)} relations, "
        f"{model.metrics['accuracy']:.1%} right out of fold."
    )
    learned = trainer.bare.learned[: len(examples)]
    _warn_of_learned(learned[testable(learned)].sum())
    if not model.uses_contexts:
        typer.echo(
            "Only the SVMs for bare compounds were trained, so this model flags any context as "
            "unused. To use contexts, give sentences for five or more compounds (a context column, "
            "--corpus or --context-examples) and a view that reads them."
        )


def evaluate(
    file: Labelled,
    views: Views = _DEFAULT_VIEWS,
    corpus: CorpusFolder = None,
    context_examples: ContextExamples = None,
    model: Annotated[
        str | None,
        typer.Option(help="Score this trained model (its name, or its folder) on the file."),
    ] = None,
    model_dir: ModelDir = None,
    max_contexts: MaxContexts = Recipe.most_contexts,
    nouns: Nouns = None,
    seed: Seed = 0,
    label_column: LabelColumn = "relation",
    encoding: Encoding = None,
    sheet: Sheet = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Measure accuracy by nested cross-validation, following a fold column if there is one."""
    if model and (views != _DEFAULT_VIEWS or corpus or context_examples or nouns):
        raise InputError(
            "--model scores a model as it was trained. Leave out the training options."
        )
    with Console(stderr=True).status("Evaluating"):
        examples = read_examples(file, encoding, sheet, label_column)
        if model:
            scored = score_model(_named_model(model, model_dir), examples)
        else:
            trainer = _trainer(examples, views, corpus, context_examples, max_contexts, nouns, seed)
            scored = cross_validate(trainer)
    figures = scored.figures() | {"compounds": len(examples)}
    _warn_of_learned(scored.learned)
    if as_json:
        typer.echo(json.dumps(figures))
    else:
        print_figures(figures)


def _named_model(name: str, model_dir: Path | None) -> Model:
    catalog = Catalog(Settings(**given(model_dir=model_dir)).model_dir)
    is_path = name not in catalog.names() and Path(name).exists()
    return Model.load(Path(name)) if is_path else catalog.get(name)


def _warn_of_learned(count: int) -> None:
    if count:
        typer.echo(
            f"Warning: The encoder has learned from {count:,} of the compounds that were scored, "
            "since too few others were left, so these figures may flatter. Add other compounds.",
            err=True,
        )


def _trainer(
    examples: list[Example],
    views: str,
    corpus: Path | None,
    context_examples: Path | None,
    max_contexts: int,
    nouns: Path | None,
    seed: int,
) -> Trainer:
    recipe = Recipe(views.lower().replace(",", " ").split(), max_contexts, seed)
    if corpus or context_examples:
        recipe = recipe.with_contexts()
    extra = read_rows(context_examples) if context_examples else []
    if corpus:
        add_corpus_contexts(examples, Corpus.open(corpus), max_contexts, seed)
    for label, count in Counter(example.relation for example in examples).items():
        if count == 1:
            typer.echo(f"Warning: Only one compound has the relation {label!r}.", err=True)
    return Trainer(examples, recipe, extra, Resources({"nouns": nouns} if nouns else {}))
