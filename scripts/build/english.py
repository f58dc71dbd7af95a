"""Build models/english: how common words and pairs of words are outside any one field."""

from collections import Counter
from functools import cache
from statistics import median

import numpy as np

from nounsense.artifacts.folder import builtin, pack_strings, write_folder
from nounsense.documents.terms.english import KIND, English
from nounsense.documents.terms.words import word_key
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from scripts.build.options import parse_options

CARD = """\
# General English

How common each word and each pair of a modifier and its noun is outside any one field, and how
gradable each adjective is. `nounsense terms` ranks against it: see `docs/documents.md`.
`python -m scripts.build.english` builds it, from {tokens:,} tokens in five fields.

A pair's rate is its median over the fields. A word's is that, or its rate in Wikipedia if higher.

## Credit and licence

CC BY-SA 4.0. Counted from English and Simple English Wikipedia (their contributors, CC BY-SA 3.0),
the Open American National Corpus (free for any use), and the medical, software and legal texts
that `docs/data.md` credits, as parsed by spaCy's `en_core_web_sm` (Explosion, MIT).
"""
FIELDS = (
    ["*wikipedia-00*"],
    ["medicine-*", "oanc-biomedical*"],
    ["software-*"],
    ["law-*"],
    ["oanc-government*"],
)
_DEGREES = "very more most less so too quite as how fairly relatively"
_RAREST_WORD = 0.3  # in a million tokens
_ADJECTIVE_PRIOR = 5  # uses before a noun that every adjective is taken to have
Counts = Counter[tuple[str, str]]
_key = cache(word_key)


def count(shard: Shard) -> Counts:
    """Count (what, key) for words, pairs, and adjectives that are `graded` or before a noun."""
    keys = np.array([_key(text) for text in shard.strings], object)[shard.form]
    is_adjective = shard.where(shard.pos, "ADJ")
    after_degree = np.roll(shard.where(shard.lemma, *_DEGREES.split()), 1)
    modifies = shard.where(shard.dep, "amod", "compound", "nmod")
    pairs = np.flatnonzero(modifies[:-1] & shard.where(shard.pos, "NOUN", "PROPN")[1:])
    found = {
        "words": keys,
        "pairs": keys[pairs] + keys[pairs + 1],
        "graded": keys[is_adjective & (after_degree | shard.where(shard.dep, "acomp", "oprd"))],
        "attributive": keys[shard.where(shard.dep, "amod")],
    }
    return Counter({(what, key): n for what in found for key, n in Counter(found[what]).items()})


def tables(fields: list[tuple[Counts, int]]) -> English:
    """Take each field's counts and its number of tokens, with Wikipedia first."""
    english = English({}, {}, {})
    for what, key in sorted(set().union(*(counts for counts, _ in fields))):
        if what == "graded":
            graded, attributive = (
                sum(counts[it, key] for counts, _ in fields) for it in (what, "attributive")
            )
            english.gradable[key] = graded / (graded + attributive + _ADJECTIVE_PRIOR)
        elif what != "attributive" and key:
            rates = [1e6 * counts[what, key] / tokens for counts, tokens in fields]
            if what == "pairs" and median(rates):
                english.pairs[key] = median(rates)
            elif what == "words" and (rate := max(rates[0], median(rates))) >= _RAREST_WORD:
                english.words[key] = rate
    return english


def main() -> None:
    options, fields = parse_options(__doc__), []
    for sources in FIELDS:
        corpus, counts = Corpus.open(options.corpus, sources), Counts()
        for path in corpus.shards:
            counts.update(count(Shard.load(path)))
        fields.append((counts, corpus.tokens))
    arrays = {}
    for name, table in tables(fields)._asdict().items():
        arrays[name] = pack_strings(list(table))
        arrays[f"{name}_values"] = np.array(list(table.values()), np.float32)
    card = CARD.format(tokens=sum(tokens for _, tokens in fields))
    write_folder(builtin(KIND), KIND, card=card, arrays=arrays)


if __name__ == "__main__":
    main()
