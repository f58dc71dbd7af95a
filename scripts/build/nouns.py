"""Build models/nouns, the coordination counts behind the lexical view."""

from nounsense.artifacts.folder import builtin
from nounsense.lexicon.wordnet import Lexicon
from nounsense.training.corpus import counts
from nounsense.training.corpus.nouns import write_statistics
from nounsense.training.corpus.parsed import Corpus
from scripts.build.options import parse_options

CARD = """\
# Noun statistics

How often each noun is coordinated with each of the 10,000 commonest conjuncts ("knives and forks"),
in {tokens:,} tokens parsed by spaCy's `en_core_web_sm`. `python -m scripts.build.nouns` builds it.

## Credit and licence

CC BY-SA 4.0. Counted from English and Simple English Wikipedia (their contributors, CC BY-SA 3.0),
the Open American National Corpus (free for any use) and the domain texts that `docs/data.md`
credits.
"""

if __name__ == "__main__":
    corpus = Corpus.open(parse_options(__doc__).corpus)
    found = counts.total(corpus, counts.coordinations)
    card = CARD.format(tokens=corpus.tokens)
    print(write_statistics(builtin("nouns"), found, card, Lexicon.load().lemmas("n")).meta)
