"""Build models/paraphrases. It needs models/phrases, models/encoder and models/default."""

import argparse
from functools import cache, partial
from pathlib import Path

from nounsense.artifacts.folder import Arrays, Folder, builtin, write_folder
from nounsense.errors import ArtifactError
from nounsense.lexicon.wordnet import Lexicon
from nounsense.meanings.verbs import VerbEvidence
from nounsense.networks.compounds import CompoundEncoder
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.training.corpus.counts import total
from nounsense.training.corpus.parsed import Corpus
from scripts.build.paraphrases.choice import Settings, fit_choice
from scripts.build.paraphrases.countability import grammar_arrays
from scripts.build.paraphrases.examples import as_examples, encode, read_labelled, read_people
from scripts.build.paraphrases.inventory import Inventory
from scripts.build.paraphrases.links import evidence_arrays, wanted_links
from scripts.build.phrases.usage import Usage

CARD = """# Paraphrases

The weights that choose a paraphrase's verb from the compound encoder's features and from corpus
counts, and each noun's article, plural, capitals and preposition. Built by
`python -m scripts.build.paraphrases`, for the encoder that the manifest names. See `docs/input.md`.

The weights were fitted on `data/compounds-*.tsv`, which are model-labelled, and on the verbs that
crowd workers gave for SemEval-2010 Task 9 (Butnariu et al. 2010; CC BY 3.0).

Counts come from Wikipedia and Simple English Wikipedia (their contributors; CC BY-SA 3.0) and the
Open American National Corpus. WordNet 3.0 (Copyright 2006 by Princeton University; see
`models/lexicon/LICENSE`) helped to tell mass nouns. This folder is CC BY-SA 3.0.
"""


def count(corpus: Corpus, inventory: Inventory) -> Arrays:
    vocabulary = PhraseReader.load().vocabulary
    links = total(corpus, partial(wanted_links, inventory.verbs))
    evidence = evidence_arrays(links, inventory.verbs, cache(vocabulary.lemmatiser.lemma))
    return evidence | grammar_arrays(Usage.count(corpus), vocabulary, Lexicon.load())


def earlier_counts(path: Path, inventory: Inventory) -> Arrays:
    folder = Folder.open(path, "paraphrases")
    if folder.meta["verbs"] != [verb for verb, _ in inventory.verbs]:
        raise ArtifactError(f"{path} has counts for other verbs. Leave out --keep-counts.")
    return folder.arrays()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--corpus", type=Path, required=True, help="a parsed corpus")
    parser.add_argument("--output", type=Path, default=builtin("paraphrases"))
    parser.add_argument(
        "--keep-counts", action="store_true", help="only fit the weights again, for a new encoder"
    )
    options = parser.parse_args()
    rows = read_labelled()
    inventory = Inventory.gather(rows)
    if options.keep_counts:
        counts = earlier_counts(options.output, inventory)
    else:
        counts = count(Corpus.open(options.corpus), inventory)
    labelled, people = as_examples(rows), read_people(options.data)
    features = encode([*labelled, *people])
    meta, arrays = fit_choice(
        inventory, VerbEvidence(counts), labelled, people, features, Settings()
    )
    meta["encoder"] = CompoundEncoder.load().digest
    write_folder(options.output, "paraphrases", card=CARD, meta=meta, arrays=counts | arrays)


if __name__ == "__main__":
    main()
