"""Build models/tagger from the parsed corpus and the English Web Treebank's training file."""

import numpy as np
import torch

from nounsense.artifacts.folder import builtin, write_folder
from nounsense.reading.tagger_vocabulary import Pairs, Vocabulary
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from nounsense.training.corpus.workers import Workers
from scripts.build.networks.work import Work
from scripts.build.options import parse_options
from scripts.build.tagger.examples import Examples, Labeller
from scripts.build.tagger.fitting import fit
from scripts.build.tagger.pairs import build_pairs
from scripts.build.tagger.silver import corrected
from scripts.build.tagger.treebank import as_shard, read_treebank
from scripts.build.tagger.words import TAGS, build_vocabulary
from scripts.wordnet import WordNet

# The parser is wrong about too many steps, headlines and titles for those tags to be copied.
PROSE = ("*wikipedia*", "oanc-*", "law-*", "medicine-*", "software-*")
SHARDS, STEPS = 180, 8_000
GOLD_COPIES = 4  # each with its own draw of letter cases and fragments
GOLD_PASSES = 1.25
CARD = """# Tagger

Tags and lemmatises context sentences, and finds the noun compounds of running text. It is a
six-layer convolutional network over word, affix, shape, corpus-profile and word-pair embeddings,
with its vocabulary and lemma table.

Built by `python -m scripts.build.tagger`, from:

- English and Simple English Wikipedia (Wikipedia contributors, CC BY-SA 3.0), the Open American
  National Corpus, and the legal, medical and software texts that `docs/data.md` credits, as
  parsed by spaCy's `en_core_web_sm` (Explosion, MIT).
- The training file of the Universal Dependencies English Web Treebank (UD contributors,
  CC BY-SA 4.0). Every eighth document was kept out, for choosing settings.
- The inflections and two-word nouns of WordNet 3.0 (Copyright 2006 by Princeton University,
  WordNet licence; the notice is in the lexicon's folder).

Licence: CC BY-SA 4.0.
"""


def main() -> None:
    options = parse_options(__doc__)
    steps = Work(options.work, options.scale).scaled(STEPS)
    torch.set_num_threads(1)
    random = np.random.default_rng(0)

    # Shards are in the order of their hashes, so the first are a fair sample.
    corpus = Corpus(Corpus.open(options.corpus, PROSE).shards[:SHARDS], Workers(1))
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
            print(f"step {step} of {steps}: loss {loss:.3f}", flush=True)

    model = fit(silver, gold, steps, GOLD_PASSES, random, report)
    arrays = words | model.arrays()
    folder = write_folder(
        builtin("tagger"), "tagger", card=CARD, meta={"tags": TAGS}, arrays=arrays
    )
    print(f"Wrote {folder.path} ({folder.digest})")


if __name__ == "__main__":
    main()
