"""Build models/encoder and models/reader. Needs the `encoder` extra. A GPU is optional.

Each step leaves a file in the working folder and is skipped if that file exists, so a stopped run
resumes.
"""

import argparse
from collections.abc import Callable
from pathlib import Path

from nounsense.artifacts.folder import builtin, unpack_strings
from nounsense.training.corpus.parsed import Corpus
from scripts.build import LABELS
from scripts.build.encoder.prepare import prepare_compounds
from scripts.build.encoder.student import train_student
from scripts.build.encoder.teacher import give_lessons, train_teacher
from scripts.build.networks.export import export_encoder, export_reader
from scripts.build.networks.work import Work
from scripts.build.reader.prepare import prepare_sentences
from scripts.build.reader.training import train_reader, train_reader_teacher

ENCODER_CARD = """\
# The compound encoder

A vector for each of {nouns:,} nouns, word pieces for other nouns, and a two-block gated network,
as int8 ONNX. It imitates a `bert-base-uncased` that was fine-tuned on Tratz's labels and on the
model-labelled compounds in `data/`. No label of the 1443 set or of Tratz's validation set went into
it. `python -m scripts.build.encoder` builds it, and `docs/design.md` describes it.

## Credit and licence

CC BY-SA 4.0. It was distilled on compounds from Wikipedia (its contributors, CC BY-SA 3.0) and the
Open American National Corpus, with nouns from WordNet 3.0 (Princeton University) and labels from
Stephen Tratz (2011, Apache 2.0). BERT is Google's (Apache 2.0).
"""

READER_CARD = """\
# The sentence reader

Two pruned layers of `all-MiniLM-L6-v2`, as int8 ONNX. It reads 32 word pieces around two nouns and
says which relation the sentence states, if any. It imitates four layers that were fine-tuned on
SemEval-2010 Task 8, on the model-written sentences in `data/`, and on corpus sentences that state
no relation. `python -m scripts.build.encoder` builds it, and `docs/design.md` describes it.

## Credit and licence

CC BY-SA 4.0. It learned from Task 8 (Hendrickx et al. 2010, CC BY 3.0), Wikipedia (its
contributors, CC BY-SA 3.0) and the Open American National Corpus. MiniLM is from Sentence
Transformers (Apache 2.0).
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="see docs/data.md")
    parser.add_argument("--corpus", type=Path, default=Path("build/corpus"))
    parser.add_argument("--work", type=Path, default=Path("build/encoder"))
    parser.add_argument("--models", type=Path, default=builtin())
    parser.add_argument("--scale", type=float, default=1.0, help="of the data and the training")
    options = parser.parse_args()
    work, sources = Work(options.work, options.scale), (options.data, LABELS)
    steps: dict[str, Callable[[Work], None]] = {
        "compounds": lambda work: prepare_compounds(work, *sources, Corpus.open(options.corpus)),
        "teacher": train_teacher,
        "lessons": give_lessons,
        "encoder": train_student,
        "sentences": lambda work: prepare_sentences(work, *sources, Corpus.open(options.corpus)),
        "reader-teacher": train_reader_teacher,
        "reader": train_reader,
    }
    for name, step in steps.items():
        if not work.has(name):
            print(f"Making {name}", flush=True)
            step(work)
    weights = work.arrays("encoder")
    card = ENCODER_CARD.format(nouns=len(unpack_strings(weights["nouns"])))
    export_encoder(weights, options.models / "encoder", card)
    export_reader(work.arrays("reader"), options.models / "reader", READER_CARD)


if __name__ == "__main__":
    main()
