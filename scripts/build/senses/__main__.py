"""Build models/senses: compounds' likely senses, and the software and law sublanguages.

Needs WordNet and SemCor under $NLTK_DATA, en_core_web_sm and PyTorch.
"""

import numpy as np

from nounsense.artifacts.folder import builtin, write_folder
from nounsense.numerics.ragged import Array
from nounsense.senses.ranker import Ranker
from nounsense.senses.restrictions import FIELDS
from nounsense.senses.roles import HEAD_NOUN
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.workers import Workers
from nounsense.training.sublanguages.pairs import count_pairs
from scripts.build import LABELS, SAMPLE
from scripts.build.labels import file_pairs
from scripts.build.networks.work import Work
from scripts.build.options import parse_options
from scripts.build.restrictions.__main__ import read_semcor
from scripts.build.senses.answers import listed_heads, tabulate
from scripts.build.senses.estimates import Partners, calibrate
from scripts.build.senses.usual import acquire, read_usual
from scripts.wordnet import WordNet

SUBLANGUAGES = ("law", "software")
CARD = """\
# Senses

The likely WordNet 3.0 senses of each noun and of {pairs:,} pairs of nouns, as the ranker of
`models/restrictions` judges them, with confidences calibrated on SemCor. Also the restrictions of
the `law` and `software` sublanguages, and the model-labelled senses that a sublanguage's common
nouns usually have. `python -m scripts.build.senses` builds it, and `docs/senses.md` describes it.

## Credit and licence

CC BY-SA 4.0. Its pairs were counted in Wikipedia (its contributors, CC BY-SA 3.0), the Open
American National Corpus and the domain texts that `docs/data.md` credits. WordNet 3.0 and SemCor
are Princeton University's, and their notices are in `models/restrictions`.
"""


def main() -> None:
    options = parse_options(__doc__)
    ranker, work = Ranker.load(), Work(options.work / "restrictions", options.scale)
    lexicon, nouns = ranker.lexicon, ranker.lexicon.index("n")

    def counted(name: str, *sources: str) -> Array:
        corpus = Corpus.open(options.corpus, sources, Workers(1))
        return work.kept(f"counts-{name}", lambda: count_pairs(corpus))

    dependency, head, modifier, _ = counted("sample", *SAMPLE).T
    seen = np.c_[modifier, head][dependency == HEAD_NOUN // 2]
    labelled = [
        (nouns[first], nouns[last])
        for file in (LABELS / "compounds").glob("*.tsv")
        for first, last in file_pairs(file)
        if first in nouns and last in nouns
    ]
    heads = listed_heads(WordNet.load())
    pairs = np.unique(np.vstack([seen, labelled, list(heads)]), axis=0)
    calibrations = calibrate(ranker, read_semcor(lexicon, work), Partners(pairs))
    arrays = tabulate(ranker, pairs, heads, calibrations)
    names, arrays["usual"] = read_usual(lexicon)
    figures = {name: calibration.figures() for name, calibration in calibrations.items()}
    meta = {"likely": list(arrays), "usual": names, "calibration": figures}
    digests = {}
    for name in SUBLANGUAGES:
        sublanguage, *usual = arrays["usual"].T
        own = (column[sublanguage == names.index(name)] for column in usual)
        tables = acquire(ranker, counted(name, f"{name}-*"), *own)
        arrays |= {f"{name}_{field}": getattr(tables, field) for field in FIELDS}
        digests[name] = tables.digest
    card, meta = CARD.format(pairs=len(pairs)), meta | {"sublanguages": digests}
    print(write_folder(builtin("senses"), "senses", card=card, meta=meta, arrays=arrays).meta)


if __name__ == "__main__":
    main()
