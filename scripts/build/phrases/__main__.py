"""Build models/phrases: lemmas, flags, closed compounds and bracketing. Needs $NLTK_DATA."""

from functools import cache

from nounsense.artifacts.folder import builtin, write_folder
from nounsense.reading.phrases.associations import Associations
from nounsense.tables.reader import open_table
from nounsense.training.corpus.counts import total
from nounsense.training.corpus.parsed import Corpus
from scripts.build import LABELS
from scripts.build.options import parse_options
from scripts.build.phrases.brackets import fit_bracketing
from scripts.build.phrases.entries import written_pairs
from scripts.build.phrases.runs import association_arrays, lemmatise_runs, noun_runs
from scripts.build.phrases.tables import build_vocabulary, vocabulary_arrays
from scripts.build.phrases.usage import Usage

CARD = """# Phrases

What nounsense needs to read a typed compound: lemmas, preferred spellings, which words are nouns or
names, fixed phrases, where closed compounds split, and the counts and weights for bracketing. Built
by `python -m scripts.build.phrases`. See `docs/input.md`.

The bracketing weights were fitted on `data/bracketing.tsv`, which is model-labelled.

Counts come from Wikipedia and Simple English Wikipedia (their contributors; CC BY-SA 3.0), the
Open American National Corpus and the domain texts that `docs/data.md` credits. Word lists come from
WordNet 3.0, Copyright 2006 by Princeton University, under the licence in `models/lexicon/LICENSE`.
This folder is CC BY-SA 4.0.
"""


def main() -> None:
    corpus = Corpus.open(parse_options(__doc__).corpus)

    vocabulary = build_vocabulary(Usage.count(corpus), total(corpus, written_pairs))

    lemma = cache(vocabulary.lemmatiser.lemma)
    with open_table(LABELS / "bracketing.tsv", required=[("compound", "branching")]) as table:
        is_left = {
            tuple(map(lemma, row.get("compound").split())): row.get("branching") == "left"
            for row in table
        }
    arrays = association_arrays(lemmatise_runs(total(corpus, noun_runs), lemma), is_left.keys())
    weights, accuracy = fit_bracketing(vocabulary, Associations(arrays), is_left)
    print(f"Bracketing, cross-validated on {len(is_left)} model-labelled triples: {accuracy:.1%}")
    write_folder(
        builtin("phrases"),
        "phrases",
        card=CARD,
        meta={"bracketing_weights": weights},
        arrays=vocabulary_arrays(vocabulary) | arrays,
    )


if __name__ == "__main__":
    main()
