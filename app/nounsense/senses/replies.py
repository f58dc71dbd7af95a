"""Turn what a caller typed into WordNet's words, and scores into the reply."""

from functools import lru_cache
from math import log
from typing import Any, NamedTuple

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array
from nounsense.reading.phrases.reader import noun_lemma
from nounsense.reading.spelling import fold, spelling_key
from nounsense.senses.ranker import Ranker
from nounsense.senses.roles import POS
from nounsense.senses.similarity import fits_syntax

# Callers mostly send lemmas, so a commoner lemma that the form inflects has only a small lead.
_FREQUENCY_TRUST, _AS_TYPED = 0.2, 0.35


class Word(NamedTuple):
    """`number` is None for a word that WordNet lacks. `form` is the spelling that was found."""

    lemma: str
    number: int | None
    form: str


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
        if lemma := (pos == "n" and _noun(spelling)) or lexicon.likeliest_lemma(spelling, pos):
            return Word(lemma, lexicon.index(pos)[lemma], spelling)
    return Word(typed, None, typed)


def _noun(word: str) -> str | None:
    """Give the lemmatiser's answer as WordNet has it, in the spelling that was typed."""
    key = spelling_key(noun_lemma(word))
    return next(
        (it for it in Lexicon.load().base_forms(word, "n") if spelling_key(it) == key), None
    )


def read_pair(role: int, head: str, dependent: str) -> list[Word]:
    """Let each word's partner choose among its form's lemmas: "saw wood", but "saw a doctor"."""
    first, second = read_word(head, POS[role]), read_word(dependent, POS[role + 1])
    first = _beside(role, first, second)
    return [first, _beside(role + 1, second, first)]


def _beside(role: int, word: Word, partner: Word) -> Word:
    lexicon, pos = Lexicon.load(), POS[role]
    lemmas = lexicon.base_forms(word.form, pos)
    if pos == "n":  # only a plural with senses of its own is a rival: glasses, arms
        lemmas = [word.lemma, *(it for it in lemmas if it == word.form != word.lemma)]
    if len(lemmas) < 2 or partner.number is None:
        return word
    ranker, numbers = Ranker.load(), lexicon.index(pos)
    vector = ranker.vectors(np.array([partner.number]))

    def log_odds(lemma: str) -> float:
        number = numbers[lemma]
        fitting = fits_syntax(lexicon, np.array(lexicon.sense_ids(number)), role)
        (lifts,) = np.exp(ranker.selection(role, number, vector)) * np.where(fitting, 1, 0.1)
        commonness = _FREQUENCY_TRUST * log(lexicon.frequency(lemma, pos) + 0.1)
        as_typed = _AS_TYPED * (lemma == word.form)
        return log(lifts @ ranker.prior(number)) + commonness + as_typed

    best = max(lemmas, key=log_odds)
    return Word(best, numbers[best], word.form)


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
