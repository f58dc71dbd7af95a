"""Build models/restrictions: the sense ranker, general English and three sublanguages.

Needs WordNet and SemCor under $NLTK_DATA, en_core_web_sm, PyTorch and the sentence encoder.
"""

import json
from functools import partial
from pathlib import Path

import numpy as np
import torch

from nounsense.artifacts.folder import Arrays, builtin, write_folder
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array, shares
from nounsense.senses.ranker import Ranker
from nounsense.senses.restrictions import FIELDS
from nounsense.senses.shipped import GENERAL
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.workers import Workers
from nounsense.training.sublanguages.acquire import Acquisition
from nounsense.training.sublanguages.pairs import count_pairs
from scripts.build.networks.work import Work
from scripts.build.options import parse_options
from scripts.build.restrictions import glosses, tagged, vectors
from scripts.build.restrictions.selection import fit_selection
from scripts.build.restrictions.table_weights import fit_table_weights
from scripts.build.restrictions.weighing import Tagged, fit_weighing
from scripts.build.wordnet_files import nltk_corpus, read_entries

SUBLANGUAGES = ("biomedical", "government", "travel")
NOTHING = np.empty(0, int)
_SELECTION_STEPS, _GLOSS_PIECES = 8_000, 30
CARD = """# Restrictions

Co-occurrence restrictions (Sanfilippo 1997) for general English and for biomedical, government and
travel writing, with the ranker that weighs them. Built by `python -m scripts.build.restrictions`;
docs/senses.md gives the method.

| Computed from | Credit and licence |
|---|---|
| Dependency pair counts | Wikipedia contributors, CC BY-SA 3.0; Open American National Corpus, free for any use; the domain texts that `docs/data.md` credits; parsed by spaCy's `en_core_web_sm`, MIT |
| Senses, glosses, examples | WordNet 3.0, Copyright 2006 by Princeton University; see `LICENSE` |
| Tagged pairs | SemCor, tagged at Princeton University, converted to WordNet 3.0 by Rada Mihalcea; see `LICENSE-SemCor` |
| Gloss vectors | `sentence-transformers/all-MiniLM-L6-v2`, Apache 2.0 |

This folder is CC BY-SA 4.0, and carries Princeton's notices.
"""  # noqa: E501


def count_corpora(folder: Path, work: Work) -> dict[str, Array]:
    """General English is all but the biomedical text, whose senses are the least general."""
    shards = {name: Corpus.open(folder, f"oanc-{name}*").shards for name in SUBLANGUAGES}
    general = [path for path in Corpus.open(folder).shards if path not in shards["biomedical"]]
    return {
        name: work.kept(f"counts-{name}", partial(count_pairs, Corpus(paths, Workers(1))))
        for name, paths in {GENERAL: general, **shards}.items()
    }


def read_semcor(lexicon: Lexicon, work: Work) -> Tagged:
    sentences = list(tagged.semcor_sentences(nltk_corpus("semcor"), lexicon))
    tags = [(it.document, sense) for it in sentences for sense in it.senses if sense >= 0]
    entries = list(read_entries(nltk_corpus("wordnet")))
    sentences += tagged.example_sentences(entries[: work.scaled(len(entries))], lexicon)
    sentences = [sentence for sentence in sentences if sentence.words]
    pairs = work.kept("pairs", lambda: tagged.tagged_pairs(sentences, lexicon, "en_core_web_sm"))
    return Tagged(lexicon, np.array(tags, np.int32), pairs)


def learn_from_corpus(semcor: Tagged, counts: Array, work: Work) -> Arrays:
    lexicon, arrays = semcor.lexicon, semcor.arrays(NOTHING)
    matrices = vectors.role_matrices(lexicon, counts)
    common = np.flatnonzero(sum(matrix.sum(axis=1) for matrix in matrices) >= 4)
    words = np.union1d(common, semcor.pairs[:, 3]).astype(np.int32)
    entries, most = read_entries(nltk_corpus("wordnet")), work.scaled(_GLOSS_PIECES)
    synsets, meanings = vectors.meaning_vectors(
        lexicon,
        work.kept("gloss", lambda: glosses.embed(list(map(glosses.describe, entries)), most)),
        glosses.embed([lexicon.words[word] for word in words], most),
        words,
        shares(arrays["sense_weights"], lexicon.sense_word),
    )
    both = np.hstack([meanings, vectors.usage_vectors(matrices, words)])
    arrays |= {"known_words": words, "word_vectors": vectors.quantise(both)}
    arrays["gloss_vectors"] = vectors.quantise(synsets)
    return arrays | fit_selection(lexicon, matrices, arrays, work.scaled(_SELECTION_STEPS))


def learn_from_semcor(
    semcor: Tagged, counts: Array, arrays: Arrays
) -> tuple[Arrays, dict[str, float]]:
    """Weigh the tables on every fifth document, which a trial ranker and trial tables never see."""
    documents = np.unique(semcor.tags[:, 0])
    held = documents[documents % 5 == 0]
    trial = arrays | fit_weighing(semcor.examples(arrays, np.setdiff1d(documents, held)))
    ranker = Ranker(semcor.lexicon, trial | semcor.arrays(held))
    tables = Acquisition(topic_trust=0, workers=Workers(1), ranker=ranker).run(counts)
    pairs = semcor.pairs[np.isin(semcor.pairs[:, 0], held)]
    scores = fit_table_weights(ranker, tables, pairs)
    final = fit_weighing(semcor.examples(arrays, documents))
    return arrays | final | {"table_weights": ranker.arrays["table_weights"]}, scores


def main() -> None:
    options = parse_options(__doc__)
    torch.set_num_threads(1)
    lexicon, work = Lexicon.load(), Work(options.work / "restrictions", options.scale)
    counts, semcor = count_corpora(options.corpus, work), read_semcor(lexicon, work)
    arrays = learn_from_corpus(semcor, counts[GENERAL], work)
    arrays, held_out = learn_from_semcor(semcor, counts[GENERAL], arrays)
    print("Ambiguous words of held-out SemCor documents:", json.dumps(held_out), flush=True)
    acquisition = partial(Acquisition, workers=Workers(1), ranker=Ranker(lexicon, arrays))
    acquired = {
        name: acquisition(topic_trust=0 if name == GENERAL else 0.5).run(pairs)
        for name, pairs in counts.items()
    }
    digests = {name: tables.digest for name, tables in acquired.items()}
    meta = {"ranker": list(arrays), "sublanguages": digests, "held_out_semcor": held_out}
    for name, tables in acquired.items():
        arrays |= {f"{name}_{field}": getattr(tables, field) for field in FIELDS}
        print(f"{name}: {len(tables):,} restrictions, {tables.members.shape[1]:,} sense codes")
    files = {
        "LICENSE": (nltk_corpus("wordnet") / "LICENSE").read_bytes(),
        "LICENSE-SemCor": (nltk_corpus("semcor") / "LICENSE").read_bytes(),
    }
    write_folder(
        builtin("restrictions"), "restrictions", card=CARD, meta=meta, arrays=arrays, files=files
    )


if __name__ == "__main__":
    main()
