"""Build models/tagger from the parsed corpus and the English Web Treebank's training file."""

import argparse
import json
from pathlib import Path

import numpy as np
import torch

from nounsense.artifacts.folder import builtin, write_folder
from nounsense.reading.tagger_vocabulary import Pairs, Vocabulary
from nounsense.training.corpus.manifest import MANIFEST
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from nounsense.training.corpus.workers import Workers
from scripts.build.tagger.examples import Examples, Labeller
from scripts.build.tagger.fitting import fit
from scripts.build.tagger.pairs import build_pairs
from scripts.build.tagger.silver import corrected
from scripts.build.tagger.treebank import as_shard, read_treebank
from scripts.build.tagger.words import TAGS, build_vocabulary
from scripts.wordnet import WordNet

SHARDS = 180
GOLD_COPIES = 4  # each with its own draw of letter cases and fragments
GOLD_PASSES = 1.25
CARD = """# Tagger

Tags and lemmatises context sentences, and finds the noun compounds of running text. It is a
six-layer convolutional network over word, affix, shape, corpus-profile and word-pair embeddings,
with its vocabulary and lemma table. docs/extraction.md gives its measured accuracy.

Built by `python -m scripts.build.tagger`, from:

- English and Simple English Wikipedia (Wikipedia contributors, CC BY-SA 3.0) and the Open American
  National Corpus, as parsed by spaCy's `en_core_web_sm` (Explosion, MIT).
- The training file of the Universal Dependencies English Web Treebank (UD contributors,
  CC BY-SA 4.0). Every eighth document was kept out, for choosing settings.
- The inflections and two-word nouns of WordNet 3.0 (Copyright 2006 by Princeton University,
  WordNet licence; the notice is in the lexicon's folder).

Licence: CC BY-SA 4.0.
"""


def first_shards(folder: Path) -> Corpus:
    """Take the shards that were parsed first, which are a fair sample of the files."""
    shards = Corpus.open(folder).shards
    first = list(json.loads((folder / MANIFEST).read_bytes())["shards"])[:SHARDS]
    return Corpus([path for path in shards if path.stem in first], Workers(1))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, required=True)
    parser.add_argument("--corpus", type=Path, required=True)
    parser.add_argument("--output", type=Path, default=builtin("tagger"))
    parser.add_argument("--steps", type=int, default=8_000)
    options = parser.parse_args()
    torch.set_num_threads(1)
    random = np.random.default_rng(0)

    corpus = first_shards(options.corpus)
    sentences = read_treebank(options.data / "ewt-train.conllu.xz")
    treebank = as_shard([sentence for sentence in sentences if not sentence.held_out])
    lexicon = WordNet.load()
    words = build_vocabulary(corpus, treebank, lexicon)
    taught = len(corpus.shards) // 4  # the other shards give the pair statistics
    words |= build_pairs(Corpus(corpus.shards[taught:], corpus.workers), words, lexicon)
    labeller = Labeller(Vocabulary(words), Pairs(words), random)
    shards = (corrected(Shard.load(path)) for path in corpus.shards[:taught])
    silver = Examples.join([labeller.examples(shard, gold=False) for shard in shards])
    gold = Examples.join([labeller.examples(treebank, gold=True) for _ in range(GOLD_COPIES)])

    def report(step: int, loss: float) -> None:
        if step % 500 == 0:
            print(f"step {step} of {options.steps}: loss {loss:.3f}", flush=True)

    model = fit(silver, gold, options.steps, GOLD_PASSES, random, report)
    arrays = words | model.arrays()
    folder = write_folder(options.output, "tagger", card=CARD, meta={"tags": TAGS}, arrays=arrays)
    print(f"Wrote {folder.path} ({folder.digest})")


if __name__ == "__main__":
    main()
