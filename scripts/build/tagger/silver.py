"""Correct the parser's commonest slips inside compounds, before learning from its labels."""

from dataclasses import replace
from functools import cache

import numpy as np

from nounsense.training.corpus.shard import Shard
from scripts.wordnet import WordNet


def corrected(shard: Shard) -> Shard:
    """The parser takes rare words for names, and many a noun for an adjective ("garlic bread")."""
    ids = dict(shard.ids)
    noun, singular, plural, compound = (
        ids.setdefault(label, len(ids)) for label in ("NOUN", "NN", "NNS", "compound")
    )
    lower = np.array([text.islower() for text in shard.strings])[shard.form]
    nouns = _mostly_nouns()
    nominal = np.array([text.lower() in nouns for text in shard.strings])[shard.form]
    name = shard.where(shard.pos, "PROPN")
    no_name = name & lower & ~np.roll(name & ~lower, 1) & ~np.roll(name & ~lower, -1)
    common = shard.where(shard.pos, "NOUN") | no_name
    modifies = np.roll(common, -1) & (shard.head > np.arange(len(name)))
    modifies &= shard.where(shard.dep, "amod", "nmod", "compound")
    no_adjective = modifies & nominal & shard.where(shard.tag, "JJ")
    tag = np.where(shard.where(shard.tag, "NNPS"), plural, singular)
    return replace(
        shard,
        strings=list(ids),
        pos=np.where(no_name | no_adjective, noun, shard.pos),
        tag=np.where(no_name | no_adjective, tag, shard.tag),
        dep=np.where(modifies & (common | no_adjective), compound, shard.dep),
    )


@cache
def _mostly_nouns() -> frozenset[str]:
    lexicon = WordNet.load()

    def weight(word: str, pos: str) -> int:
        return sum(sense.frequency + 1 for sense in lexicon.senses(word, pos))

    return frozenset(
        word
        for word in lexicon.lemmas("n")
        if word.isalpha() and not lexicon.senses(word, "n")[0].capitalised
        if weight(word, "n") >= 1.5 * weight(word, "a")
    )
