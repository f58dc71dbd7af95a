"""Tabulate the answers that `LikelySenses` reads."""

from collections.abc import Iterator

import numpy as np

from nounsense.artifacts.folder import Arrays
from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array
from nounsense.senses.ranker import Ranker
from scripts.build.senses.estimates import LEAST_CONFIDENCE, ROLES, Calibration, Partners
from scripts.wordnet import WordNet

# SemCor leaves a word untagged if no sense fits, so it can't show how often WordNet lacks one.
_MOST_CONFIDENCE = 0.95


def listed_heads(lexicon: WordNet) -> dict[tuple[int, int], int]:
    """Map WordNet's own compounds to the place of the head's sense that each is a kind of."""
    nouns, found = lexicon.index("n"), dict[tuple[int, int], int]()
    for lemma, word in nouns.items():
        for modifier, head in _splits(lemma):
            if modifier in nouns and head in nouns:
                above = lexicon.ancestors(lexicon.senses(lemma, "n")[0].synset)
                synsets = lexicon.sense_synset[lexicon.sense_ids(nouns[head])].tolist()
                if word != nouns[head] and (kinds := [it for it in synsets if it in above]):
                    place = synsets.index(max(kinds, key=lexicon.information))
                    found.setdefault((nouns[modifier], nouns[head]), place)
    return found


def _splits(lemma: str) -> Iterator[tuple[str, str]]:
    for at in range(2, len(lemma) - 2):
        if lemma[at] in " -":
            yield lemma[:at], lemma[at + 1 :]
        elif lemma.isalpha():
            yield lemma[:at], lemma[at:]


def tabulate(
    ranker: Ranker,
    pairs: Array,
    heads: dict[tuple[int, int], int],
    calibrations: dict[str, Calibration],
) -> Arrays:
    """`pairs` are sorted, distinct rows of (modifier, head), and include those of `heads`."""
    lexicon, partners = ranker.lexicon, Partners(pairs)
    nouns = len(lexicon.index("n"))  # which are the lexicon's first words
    ambiguous = np.diff(lexicon.sense_start)[:nouns] > 1
    of_noun, of_pair = np.zeros((nouns, 2, 2)), np.zeros((len(pairs), 2, 2))
    for noun in np.flatnonzero(ambiguous).tolist():
        for side, role in enumerate(ROLES):
            of_noun[noun, side] = _top(partners.typical(ranker, side, noun))
            if rows := partners.rows.get((side, noun)):
                of_pair[rows, side] = _top(
                    ranker.probabilities(role, noun, partners.of(side, noun))
                )
    noun_answers = _answers(of_noun, calibrations["noun"], np.c_[ambiguous, ambiguous])
    pair_answers = _answers(of_pair, calibrations["pair"], ambiguous[pairs])
    adjectival = _adjectival(lexicon)
    noun_answers[adjectival, 0], pair_answers[adjectival[pairs[:, 0]], 0] = 0, 0
    keys = pairs @ [nouns, 1]
    listed = keys.searchsorted(np.array(list(heads)) @ [nouns, 1])
    pair_answers[listed, 1] = [(place, round(100 * _MOST_CONFIDENCE)) for place in heads.values()]
    differs = (pair_answers != noun_answers[pairs, [0, 1]]).any(axis=(1, 2))
    return {
        "noun_answers": noun_answers,
        "pair_steps": np.diff(keys[differs], prepend=0).astype(np.uint32),
        "pair_answers": pair_answers[differs],
    }


def _adjectival(lexicon: Lexicon) -> Array:
    """Mark the nouns that are as likely to be adjectives before another: "disposable"."""
    adjectives, frequency = lexicon.lemmas("a"), lexicon.frequency
    return np.array(
        [
            it in adjectives and frequency(it, "a") >= frequency(it, "n")
            for it in lexicon.lemmas("n")
        ]
    )


def _top(probabilities: Array) -> Array:
    return np.stack([probabilities.argmax(-1), probabilities.max(-1)], -1)


def _answers(tops: Array, calibration: Calibration, ambiguous: Array) -> Array:
    places, probabilities = np.moveaxis(tops, -1, 0)
    confidences = np.where(ambiguous, calibration(probabilities.ravel()).reshape(-1, 2), 1)
    answers = np.stack([places, np.round(100 * np.minimum(confidences, _MOST_CONFIDENCE))], -1)
    return np.asarray(answers * (confidences >= LEAST_CONFIDENCE)[..., None], np.uint8)
