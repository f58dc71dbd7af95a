"""Train models/default and models/fine. This is `nounsense train`, plus measured figures."""

from pathlib import Path
from typing import Any

from nounsense.artifacts.folder import builtin
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.evaluation import Scored, cross_validate, score_model
from nounsense.training.examples import add_corpus_contexts, read_definitions, read_examples
from nounsense.training.persist import HEADLINE, Description, save_model
from nounsense.training.trainer import Recipe, Trainer
from scripts.build import LABELS, SAMPLE
from scripts.build.networks.sources import context_examples
from scripts.build.options import parse_options

DEFAULT = Recipe(most_contexts=3)
FINE = Recipe(views=["encoder"])
DEFAULT_CREDIT = (
    "The labels are Diarmuid Ó Séaghdha's (Ó Séaghdha and Copestake 2007, CC BY-SA 3.0). The "
    "context SVMs also learned from SemEval-2010 Task 8 (Hendrickx et al. 2010, CC BY 3.0), from "
    "sentences of the corpus, and from the model-written sentences in `data/`."
)
FINE_CREDIT = "The labels are Stephen Tratz's (2011, Apache 2.0)."


def headline(scored: Scored, method: str) -> dict[str, Any]:
    figures = scored.figures()
    return {name: figures[name] for name in HEADLINE} | {"method": method}


def default_trainer(data: Path, corpus: Path) -> Trainer:
    examples = read_examples(data / "compounds-1443.tsv")
    add_corpus_contexts(examples, Corpus.open(corpus, SAMPLE), DEFAULT.most_contexts, DEFAULT.seed)
    return Trainer(examples, DEFAULT, context_examples(data))


def build_default(data: Path, corpus: Path) -> None:
    scored = cross_validate(Trainer(read_examples(data / "compounds-1443.tsv"), DEFAULT))
    metrics = headline(scored, "the 1443 set without contexts, by nested cross-validation")
    definitions = read_definitions(LABELS / "relations-default.tsv")
    trainer = default_trainer(data, corpus)
    description = Description(*definitions, metrics, DEFAULT_CREDIT, builtin=True)
    print(save_model(trainer, trainer.fit_all(), builtin("default"), description).metrics)


def build_fine(data: Path) -> None:
    trainer = Trainer(read_examples(data / "tratz-train.tsv"), FINE)
    fit, definitions = trainer.fit_all(), read_definitions(LABELS / "relations-fine.tsv")
    model = save_model(trainer, fit, builtin("fine"), Description(builtin=True))
    scored = score_model(model, read_examples(data / "tratz-val.tsv"))
    metrics = headline(scored, "Tratz's validation set, held out")
    description = Description(*definitions, metrics, FINE_CREDIT, builtin=True)
    print(save_model(trainer, fit, builtin("fine"), description).metrics)


if __name__ == "__main__":
    options = parse_options(__doc__)
    build_default(options.data, options.corpus)
    build_fine(options.data)
