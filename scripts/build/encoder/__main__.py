"""Build models/encoder. Needs the `encoder` extra and `en_core_web_lg`. A GPU is optional.

Each step leaves a file in the working folder and is skipped if that file exists, so a stopped run
resumes.
"""

from nounsense.artifacts.folder import builtin, unpack_strings
from nounsense.training.corpus.parsed import Corpus
from scripts.build.encoder.export import export_encoder
from scripts.build.encoder.lessons import describe_nouns, give_lessons
from scripts.build.encoder.prepare import prepare_compounds
from scripts.build.encoder.rare_words import find_neighbours
from scripts.build.encoder.student import train_student
from scripts.build.encoder.teacher import train_teacher
from scripts.build.networks.work import Work
from scripts.build.options import parse_options

CARD = """\
# The compound encoder

Vectors for {nouns:,} words, the nearest of those for {borrowers:,} more, word pieces for any
other, and a two-block gated network, as int8 ONNX. It imitates an `all-mpnet-base-v2` that was
fine-tuned on Tratz's labels and on the model-labelled compounds in `data/`. No compound of the 1443
set or of Tratz's validation set went into it. `python -m scripts.build.encoder` builds it, and
`docs/design.md` describes it.

## Credit and licence

CC BY-SA 4.0. It was distilled on compounds from Wikipedia (its contributors, CC BY-SA 3.0), the
Open American National Corpus and the domain texts that `docs/data.md` credits, with words from
WordNet 3.0 (Princeton University) and labels from Stephen Tratz (2011, Apache 2.0). The teacher's
start is from Sentence Transformers (Apache 2.0). The neighbours come from the vectors of spaCy's
`en_core_web_lg` (Explosion, CC0).
"""

if __name__ == "__main__":
    options = parse_options(__doc__)
    work, corpus = Work(options.work / "encoder", options.scale), Corpus.open(options.corpus)
    work.run(
        {
            "compounds": lambda work: prepare_compounds(work, options.data, corpus),
            "teacher": train_teacher,
            "nouns": describe_nouns,
            "lessons": give_lessons,
            "encoder": train_student,
            "neighbours": find_neighbours,
        }
    )
    weights = work.arrays("encoder") | work.arrays("neighbours")
    sizes = {
        "nouns": len(unpack_strings(weights["nouns"])),
        "borrowers": len(weights["borrower_keys"]),
    }
    export_encoder(weights, builtin("encoder"), CARD.format(**sizes))
