"""Bracket three to six words.

A logistic model says how likely three words are to branch left: [[olive oil] bottle]. Each inner
bracket of a longer compound makes such a triple, of the last words of three constituents, so a
tree's score is the sum over its brackets.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from operator import mul

from nounsense.artifacts.folder import Folder
from nounsense.reading.phrases import associations
from nounsense.reading.phrases import vocabulary as v
from nounsense.reading.phrases.associations import Associations
from nounsense.reading.phrases.words import Term, lemmas_of
from nounsense.reading.qualities import is_quality

Span = tuple[int, int]
Splits = dict[Span, int]  # for each bracket, where its head starts

_HYPHENATED = 20.0  # the writer's own bracket outweighs the corpus
_LISTED = 2.0


def triple_features(
    vocabulary: v.Vocabulary, evidence: Associations, lemmas: Sequence[str]
) -> list[float]:
    a, b, c = lemmas
    features = [1.0]
    for first, second in ((a, b), (b, c), (a, c)):
        counts = evidence.pair(first, second)
        listed = vocabulary.phrases.get(f"{first} {second}", 0) & (v.LISTED | v.NAME)
        closed = first + second in vocabulary.words
        features += [*counts, counts[0] > 0, bool(listed), closed]
    for place, lemma in enumerate(lemmas):
        modifier, head, *places = evidence.noun(lemma)
        features += [modifier, head, places[place] - places[3 + place]]
    return features


class Bracketer:
    """Reads its tables from `folder` when the first long compound comes."""

    def __init__(self, vocabulary: v.Vocabulary, folder: Folder):
        self._vocabulary, self._folder = vocabulary, folder
        self._weights: list[float] = folder.meta["bracketing_weights"]

    @cached_property
    def _evidence(self) -> Associations:
        return Associations(self._folder.arrays(*associations.ARRAYS))

    def bracket(self, terms: Sequence[Term], split: int | None = None) -> Splits:
        """Choose the best tree, among those whose top split is `split` if that is given."""

        @cache
        def left_odds(*places: int) -> float:
            return self._left_odds([terms[at] for at in places])

        bonus = cache(lambda start, end: self._bonus(terms, start, end))

        def score(tree: Splits) -> float:
            total = 0.0
            for (start, end), at in tree.items():
                if at - start > 1:
                    odds = left_odds(tree[start, at] - 1, at - 1, end - 1)
                    total += _log_sigmoid(odds) + bonus(start, at)
                if end - at > 1:
                    odds = left_odds(at - 1, tree[at, end] - 1, end - 1)
                    total += _log_sigmoid(-odds) + bonus(at, end)
            return total

        whole = (0, len(terms))
        return max((tree for tree in _trees(*whole) if split in (None, tree[whole])), key=score)

    def _left_odds(self, terms: Sequence[Term]) -> float:
        lemmas = [term.lemma for term in terms]
        features = triple_features(self._vocabulary, self._evidence, lemmas)
        odds: float = sum(map(mul, self._weights, features))
        first, second, _ = (term.traits for term in terms)
        measure = lemmas[0][0].isdigit() and not first & v.MODIFIER  # 5 star hotel
        if measure or terms[1].is_label or first & second & v.PROPER:
            return odds + 2 * _LISTED
        # An adjective or a number modifies what follows it, and heads no bracket.
        return odds if second & v.HEAD else odds - 2 * _LISTED

    def _bonus(self, terms: Sequence[Term], start: int, end: int) -> float:
        span = terms[start:end]
        free = not span[0].tied and (end == len(terms) or not terms[end].tied)
        if free and all(term.tied for term in span[1:]):
            return _HYPHENATED
        phrases = self._vocabulary.phrases
        lemmas, last = lemmas_of(span), span[-1].lemma
        if end < len(terms) and len(span) == 2 + (last == "old") and is_quality(lemmas):
            rival = phrases.get(lemmas_of(terms[end - 1 : end + 1]), 0) & v.LISTED
            return 0.0 if rival and last == "free" else _HYPHENATED  # oxygen free radical
        name = phrases.get(" ".join([term.written for term in span]), 0) & v.NAME
        listed = phrases.get(lemmas, 0) & v.LISTED
        # The model has weighed a listed pair of nouns already.
        pair = len(span) == 2 and span[0].traits & v.MODIFIER
        return _LISTED if name or (listed and not pair) else 0.0


def _log_sigmoid(odds: float) -> float:
    return -math.log1p(math.exp(-odds))


@cache
def _trees(start: int, end: int) -> tuple[Splits, ...]:
    return tuple(_grow(start, end))


def _grow(start: int, end: int) -> Iterator[Splits]:
    if end - start == 1:
        yield {}
    for at in range(end - 1, start, -1):
        for left in _trees(start, at):
            for right in _trees(at, end):
                yield {(start, end): at} | left | right
