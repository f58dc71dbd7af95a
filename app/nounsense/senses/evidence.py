"""What the restriction tables say about one pair's senses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from nounsense.lexicon.wordnet import Lexicon
from nounsense.numerics.ragged import Array
from nounsense.senses.ranker import STEP
from nounsense.senses.similarity import PAPER_THRESHOLD, class_of
from nounsense.store.database import Row

FEATURES = 5
_SMOOTHING, _LEAST_COSINE = 5.0, 0.3


class Match(NamedTuple):
    """A restriction that fits a sense of each word. `telling` is greater for a narrow cluster."""

    number: int
    places: tuple[int, int]
    weight: float
    telling: float = 0.0


@dataclass
class Evidence:
    """`allowed` has the restrictions that hold both words.

    `joined` has, for each word, its partner's restrictions whose cluster it is similar enough to
    join. `counts` has each sense's weight over all its codes.
    """

    counts: list[list[float]]
    allowed: list[Match] = field(default_factory=list)
    joined: tuple[list[Match], list[Match]] = field(default_factory=lambda: ([], []))

    @property
    def matches(self) -> list[Match]:
        return self.allowed or self.joined[0] + self.joined[1]

    def features(self, side: int, own: Array, other: Array) -> Array:
        """Give senses x FEATURES for one word, from both words' probabilities so far."""
        partner = other.tolist()
        seen = sum(map(float.__mul__, self.counts[1 - side], partner)) + _SMOOTHING
        allowed, joined, narrowly = ([0.0] * len(own) for _ in range(3))
        for _, places, weight, _ in self.allowed:
            allowed[places[side]] += weight * partner[places[1 - side]]
        for _, places, weight, telling in self.joined[side]:
            joined[places[side]] += weight * partner[places[1 - side]]
            narrowly[places[side]] += telling * partner[places[1 - side]] / seen
        in_role = [count / _SMOOTHING for count in self.counts[side]]
        return np.vstack([np.log(own + 1e-9), np.log1p([allowed, joined, narrowly, in_role])]).T

    def shift(self, side: int, prior: Array) -> Array:
        """Give the log odds by which these tables favour each sense more than `prior` does."""
        shifted: Array = np.log1p(np.array(self.counts[side]) / (_SMOOTHING * prior))
        return shifted

    def numbers(self, head: Array, dependent: Array) -> list[int]:
        """List the restrictions that bear out the likeliest senses, strongest first."""
        heads, dependents = head.tolist(), dependent.tolist()
        fits = sorted(
            (heads[first] * dependents[second], weight + telling, number)
            for number, (first, second), weight, telling in self.matches
        )[::-1]
        return list(dict.fromkeys(number for fit, _, number in fits if fit >= fits[0][0] / 2))


def gather(words: Sequence[int], rows: Sequence[Row], glosses: Array | None = None) -> Evidence:
    """Read the rows of `Lookups.codes` for a head and its dependent.

    A word that joins no cluster tries at the paper's threshold, and then by its `glosses` vectors.
    """
    lexicon = Lexicon.load()
    found = Evidence([[0.0] * len(lexicon.sense_ids(word)) for word in words])
    dependents = defaultdict(list)
    for role, number, sense, count, share, _ in rows:
        found.counts[role % 2][sense - 1] += sqrt(count)
        if role % 2:
            dependents[number].append((sense - 1, share))
    for role, number, sense, count, _, _ in rows:
        if role % 2 == 0:
            for place, share in dependents.get(number, ()):
                found.allowed.append(Match(number, (sense - 1, place), sqrt(count * share)))
    _join(found, words, rows)
    if not found.matches:
        _join(found, words, [(*rest, _widened(wanted)) for *rest, wanted in rows])
    if not found.matches and glosses is not None:
        _join_by_gloss(found, words, rows, glosses)
    return found


def _join_by_gloss(
    found: Evidence, words: Sequence[int], rows: Sequence[Row], glosses: Array
) -> None:
    """Reach across WordNet's hierarchy, which is shallow for verbs and flat for adjectives."""
    lexicon = Lexicon.load()
    for side, word in enumerate(words):
        if partners := [(role, *rest) for role, *rest in rows if role % 2 != side]:
            own = glosses[lexicon.sense_synset[lexicon.sense_ids(word)]] * STEP
            cosines = own @ (glosses[[wanted for *_, wanted in partners]] * STEP).T
            place, at = divmod(int(cosines.argmax()), len(partners))
            if cosines[place, at] >= _LEAST_COSINE:
                _, number, sense, *_ = partners[at]
                places = (sense - 1, place) if side else (place, sense - 1)
                found.joined[side].append(Match(number, places, float(cosines[place, at])))


def _join(found: Evidence, words: Sequence[int], rows: Sequence[Row]) -> None:
    information, below = Lexicon.load().information, [_below(word) for word in words]
    for role, number, sense, count, _, partner_class in rows:
        joining = 1 - role % 2
        for place in below[joining].get(partner_class, ()):
            places, weight = (sense - 1, place) if joining else (place, sense - 1), sqrt(count)
            telling = weight * exp(information(partner_class) / 2)
            found.joined[joining].append(Match(number, places, weight, telling))


@lru_cache(2048)
def _below(word: int) -> dict[int, tuple[int, ...]]:
    """Map each synset to the places of the word's senses that lie under it."""
    lexicon = Lexicon.load()
    below: dict[int, tuple[int, ...]] = {}
    for place, sense in enumerate(lexicon.sense_ids(word)):
        for ancestor in lexicon.ancestors(lexicon.sense_synset.item(sense)):
            below[ancestor] = (*below.get(ancestor, ()), place)
    return below


@lru_cache(50_000)
def _widened(synset: int) -> int:
    return class_of(Lexicon.load(), synset, PAPER_THRESHOLD)
