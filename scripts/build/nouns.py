"""Build models/nouns, the coordination counts behind the lexical view."""

import argparse
from pathlib import Path

from nounsense.artifacts.folder import builtin
from nounsense.lexicon.wordnet import Lexicon
from nounsense.training.corpus import counts
from nounsense.training.corpus.nouns import write_statistics
from nounsense.training.corpus.parsed import Corpus

CARD = """\
# Noun statistics

How often each noun is coordinated with each of the 10,000 commonest conjuncts ("knives and forks"),
in {tokens:,} tokens parsed by spaCy's `en_core_web_sm`. `python -m scripts.build.nouns` builds it.

## Credit and licence

CC BY-SA 4.0. Counted from English and Simple English Wikipedia (their contributors, CC BY-SA 3.0)
and the Open American National Corpus (free for any use).
"""

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="not used")
    parser.add_argument("--corpus", type=Path, default=Path("build/corpus"))
    corpus = Corpus.open(parser.parse_args().corpus)
    found = counts.total(corpus, counts.coordinations)
    card = CARD.format(tokens=corpus.tokens)
    print(write_statistics(builtin("nouns"), found, card, Lexicon.load().lemmas("n")).meta)
