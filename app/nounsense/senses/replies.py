"""Turn what a caller typed into WordNet's words, and scores into the reply."""

from functools import lru_cache
from typing import Any, NamedTuple

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array
from nounsense.reading.spelling import fold


class Word(NamedTuple):
    """`number` is None for a word that WordNet lacks."""

    lemma: str
    number: int | None


def read_word(text: str, pos: str) -> Word:
    """Lemmatise a word or phrase: "Fired", "took off", "attorneys general", "ice-cream"."""
    lexicon = Lexicon.load()
    typed = " ".join(fold(text).replace("_", " ").split())
    first, *rest = typed.split(" ")
    spellings = [typed, typed.replace("-", " "), typed.replace(" ", "-"), typed.replace("-", "")]
    if rest:
        spellings += [" ".join([base, *rest]) for base in lexicon.base_forms(first, pos)]
        spellings += [
            " ".join([first, *rest[:-1], end]) for end in lexicon.base_forms(rest[-1], pos)
        ]
    for spelling in spellings:
        if lemma := lexicon.likeliest_lemma(spelling, pos):
            return Word(lemma, lexicon.index(pos)[lemma])
    return Word(typed, None)


def describe_word(word: Word, scores: Array | None) -> dict[str, Any]:
    """List the senses that have a score, best first."""
    senses = []
    if word.number is not None and scores is not None:
        known, values = (
            _senses(word.number),
            (scores.astype(float) / scores.sum(dtype=float)).tolist(),
        )
        for place in sorted(range(len(values)), key=values.__getitem__, reverse=True):
            if values[place] > 0:
                key, offset, synonyms, kind_of = known[place]
                facts = {"key": key, "offset": offset, "synonyms": list(synonyms)}
                senses.append(facts | {"kind_of": kind_of, "score": values[place]})
    return {"lemma": word.lemma, "senses": senses}


@lru_cache(4096)
def _senses(word: int) -> list[tuple[str, str, list[str], str | None]]:
    lexicon, senses = Lexicon.load(), []
    for sense in lexicon.sense_ids(word):
        synset = lexicon.sense_synset.item(sense)
        synonyms = [lexicon.lemma(other) for other in lexicon.members(synset) if other != sense]
        kinds = [lexicon.lemma(lexicon.members(above)[0]) for above in lexicon.parents(synset)[:1]]
        senses.append(
            (lexicon.key(sense), lexicon.offset(synset), synonyms, next(iter(kinds), None))
        )
    return senses
