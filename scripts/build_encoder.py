"""Distil models/encoder and models/reader. Needs the `encoder` extra. A stopped run resumes.

Each step leaves a file in the working folder and is skipped if that file exists. Steps that don't
depend on each other may run side by side, with --step.
"""

import argparse
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import Any

from nounsense.encoder.distil.work import Work

ROOT = Path(__file__).resolve().parents[1]
# A step's file: its module, its function, and its argument. Modules load late, as the steps that
# read the corpus and those that need PyTorch may run on different machines.
STEPS: dict[str, tuple[str, ...]] = {
    "compounds": ("prepare_compounds", "prepare_compounds"),
    "sentences": ("prepare_sentences", "prepare_sentences"),
    "pairs": ("compound_teachers", "choose_pairs"),
    "teacher-frozen": ("compound_teachers", "run_teacher", "frozen"),
    "teacher-long": ("compound_teachers", "run_teacher", "long"),
    "teacher-medium": ("compound_teachers", "run_teacher", "medium"),
    "teacher-short": ("compound_teachers", "run_teacher", "short"),
    "teacher-tratz-only": ("compound_teachers", "run_teacher", "tratz-only"),
    "encoder": ("compound_student", "train_student", "encoder"),
    "encoder-tratz-only": ("compound_student", "train_student", "encoder-tratz-only"),
    "variants": ("sentence_teacher", "vary_sentences"),
    "teacher-sentences": ("sentence_teacher", "run_sentence_teacher"),
    "reader": ("sentence_student", "train_reader", "reader"),
    "reader-3": ("sentence_student", "train_reader", "reader-3"),
    "reader-4": ("sentence_student", "train_reader", "reader-4"),
}

ENCODER_CARD = """\
# The compound encoder

A vector for each of {nouns:,} nouns, word pieces for other nouns, and a four-block gated network,
as int8 ONNX. It imitates a frozen `bert-base-uncased` and three `roberta-large` models that were
fine-tuned on Tratz's labels and on the model-labelled compounds in `data/`. No label of the 1443
set or of Tratz's validation set went into it. `scripts/build_encoder.py` builds it, and
`docs/design.md` describes it.

## Credit and licence

CC BY-SA 4.0. It was distilled on compounds from Wikipedia (its contributors, CC BY-SA 3.0) and the
Open American National Corpus, with nouns from WordNet 3.0 (Princeton University) and labels from
Stephen Tratz (2011, Apache 2.0). The teachers are BERT (Google, Apache 2.0)
and RoBERTa (Meta, MIT).
"""

READER_CARD = """\
# The sentence reader

A cut-down `all-MiniLM-L6-v2`, as int8 ONNX, that reads 32 word pieces around two nouns and says
which relation the sentence states, if any. It imitates a `roberta-large` that was fine-tuned on
SemEval-2010 Task 8 and on the model-written sentences in `data/`. `scripts/build_encoder.py` builds
it, and `docs/design.md` describes it.

## Credit and licence

CC BY-SA 4.0. It was distilled on sentences from Wikipedia (its contributors, CC BY-SA 3.0), the
Open American National Corpus, SemEval-2010 Task 8 (Hendrickx et al. 2010, CC BY 3.0) and verbs from
Task 9 (crowd workers, for Butnariu et al. 2010, CC BY 3.0). It starts from MiniLM (Sentence
Transformers, Apache 2.0), and its teachers are RoBERTa (Meta, MIT) and
BERT (Google, Apache 2.0).
"""


def run_step(work: Work, name: str, options: argparse.Namespace) -> None:
    module, function, *arguments = STEPS[name]
    step: Callable[..., None] = getattr(
        import_module(f"nounsense.encoder.distil.{module}"), function
    )
    extra: list[Any] = list(arguments)
    if module.startswith("prepare"):
        from nounsense.corpus.parsed import Corpus

        extra = [options.data, ROOT / "data", Corpus.open(options.corpus)]
    step(work, *extra)


def export(work: Work, models: Path) -> None:
    from nounsense.artifacts.folder import unpack_strings
    from nounsense.encoder.distil.export import export_encoder, export_reader

    weights = work.arrays("encoder")
    card = ENCODER_CARD.format(nouns=len(unpack_strings(weights["nouns"])))
    export_encoder(weights, models / "encoder", card)
    export_reader(work.arrays("reader"), models / "reader", READER_CARD)
    comparison = "encoder-tratz-only"
    card = "The compound encoder without the model-labelled compounds, for comparison.\n"
    export_encoder(work.arrays(comparison), work.folder / comparison, card)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=Path("DATA"), help="see docs/data.md")
    parser.add_argument("--corpus", type=Path, default=ROOT / "build" / "corpus")
    parser.add_argument("--work", type=Path, default=ROOT / "build" / "encoder")
    parser.add_argument("--models", type=Path, default=ROOT / "models")
    parser.add_argument("--pretrained", type=Path, help="a folder of models, in place of the hub")
    parser.add_argument("--scale", type=float, default=1.0, help="share of the data and training")
    parser.add_argument("--step", action="append", choices=[*STEPS, "export"])
    options = parser.parse_args()
    work = Work(options.work, options.scale, options.pretrained)
    for name in options.step or [*STEPS, "export"]:
        if name == "export":
            export(work, options.models)
        elif not work.has(name):
            run_step(work, name, options)
            print(f"Finished {name}.", flush=True)


if __name__ == "__main__":
    main()
