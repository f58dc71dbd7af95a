"""Build models/reader. Needs the `encoder` extra. A GPU is optional."""

from nounsense.artifacts.folder import builtin
from nounsense.training.corpus.parsed import Corpus
from scripts.build import SAMPLE
from scripts.build.networks.work import Work
from scripts.build.options import parse_options
from scripts.build.reader.export import export_reader
from scripts.build.reader.prepare import prepare_restatements, prepare_sentences
from scripts.build.reader.training import train_reader, train_reader_teacher

CARD = """\
# The sentence reader

Three pruned layers of `all-MiniLM-L6-v2`, as int8 ONNX. It reads 32 word pieces around a modifier
and a head, and says which relation and predicate the sentence states, and which predicate it
denies, if any. It imitates all six layers, fine-tuned on SemEval-2010 Task 8, on the model-written
sentences in `data/contexts/`, and on corpus sentences that state nothing.
`python -m scripts.build.reader` builds it, and `docs/design.md` describes it.

## Credit and licence

CC BY-SA 4.0. It learned from Task 8 (Hendrickx et al. 2010, CC BY 3.0), Wikipedia (its
contributors, CC BY-SA 3.0), the Open American National Corpus, and the domains' texts that
`docs/data.md` credits. MiniLM is from Sentence Transformers (Apache 2.0).
"""


if __name__ == "__main__":
    options = parse_options(__doc__)
    work, corpus = Work(options.work / "reader", options.scale), Corpus.open(options.corpus, SAMPLE)
    work.run(
        {
            "sentences": lambda work: prepare_sentences(work, options.data, corpus),
            "reader-teacher": train_reader_teacher,
            "restatements": lambda work: prepare_restatements(work, options.data, corpus),
            "reader": train_reader,
        }
    )
    export_reader(work.arrays("reader"), builtin("reader"), CARD)
