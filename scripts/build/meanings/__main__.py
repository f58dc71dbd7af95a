"""Build models/meanings, for the encoder beside it."""

from dataclasses import asdict

import numpy as np

from nounsense.artifacts.folder import (
    Arrays,
    Folder,
    builtin,
    pack_strings,
    unpack_strings,
    write_folder,
)
from nounsense.meanings.grammar import FORMS, Wording
from nounsense.meanings.model import KIND
from nounsense.meanings.predicates import NUMBERS
from nounsense.meanings.wordings import Thresholds
from nounsense.networks.compounds import CompoundEncoder
from nounsense.numerics.keys import pair_keys
from nounsense.training.corpus.parsed import Corpus
from scripts.build.labels import Label, labelled_compounds, use_of, verdicts
from scripts.build.meanings.calibration import calibrate, label_chances
from scripts.build.meanings.paraphrases import fit_judge, fitting_verbs, labelled_wordings
from scripts.build.meanings.words import grammar_arrays, make_grammar, never_materials, word_uses
from scripts.build.options import parse_options

# Set on the judged paraphrases of the calibration slice.
THRESHOLDS = Thresholds(verb=1.6, plain=0.9, bare=1.0)
_MOST_PREDICATES = 4
CARD = """\
# Meanings

The calibration of the encoder's predicates, the predicates and wordings of {count:,} model-labelled
compounds (by hash), and the plurals and capitals that paraphrases need.
`python -m scripts.build.meanings` builds it, for one encoder.

## Credit and licence

CC BY-SA 4.0. Its word forms were counted in Wikipedia (its contributors, CC BY-SA 3.0), the Open
American National Corpus and the domain texts that `docs/data.md` credits, and taken from
WordNet 3.0 (Princeton University).
"""


def labelled_arrays(labels: list[Label], wordings: list[Wording | None]) -> Arrays:
    """Give what `Labelled` reads."""
    keys = pair_keys(label.pair for label in labels)
    words = {text: at for at, text in enumerate(sorted({own.words for own in wordings if own}))}
    numbers = [
        words[own.words] * len(FORMS) + FORMS.index(own.form) if own else -1 for own in wordings
    ]
    predicates = np.full((len(labels), _MOST_PREDICATES), -1, np.int8)
    for row, label in zip(predicates, labels, strict=True):
        listed = [NUMBERS[name] for name in label.predicates[:_MOST_PREDICATES]]
        row[: len(listed)] = listed
    order = keys.argsort()
    return {
        "labelled_keys": keys[order],
        "labelled_predicates": predicates[order],
        "labelled_wordings": np.array(numbers, np.int16)[order],
        "labelled_words": pack_strings(list(words)),
    }


if __name__ == "__main__":
    options = parse_options(__doc__)
    folder = Folder.open(builtin("encoder"), CompoundEncoder.kind)
    encoder, words = CompoundEncoder(folder), unpack_strings(folder.arrays("nouns")["nouns"])
    labels = labelled_compounds(options.data)
    known = [label for label in labels if label.use != "test"]
    held_out = [label for label in labels if label.use == "calibration"]
    meta, judged = calibrate(encoder, held_out), verdicts() + verdicts("checked")
    unseen = [it for it in judged if use_of(it.pair) == "calibration"]
    meta |= {
        "judge": fit_judge(encoder, meta["calibration"], unseen),
        "encoder": encoder.digest,
        "label_chances": label_chances(held_out),
        "thresholds": asdict(THRESHOLDS),
        "verbs": fitting_verbs(known, encoder.meta["verbs"]),
    }
    grammar = make_grammar(word_uses(Corpus.open(options.corpus), words), known, judged)
    wordings = labelled_wordings(encoder, meta, known, judged)
    arrays = labelled_arrays(known, wordings) | grammar_arrays(grammar)
    arrays["never_materials"] = pack_strings(never_materials(words, known))
    card = CARD.format(count=len(known))
    write_folder(builtin(KIND), KIND, card=card, meta=meta, arrays=arrays)
    print(
        {name: meta[name] for name in ("calibration", "judge", "clear", "literal", "label_chances")}
    )
