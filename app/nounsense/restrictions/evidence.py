"""What the restriction tables say about one pair's senses."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import exp, sqrt
from typing import Any

import numpy as np

from nounsense.lexicon.ragged import Array
from nounsense.lexicon.wordnet import Lexicon

FEATURES = 5
_SMOOTHING = 5.0
Row = tuple[Any, ...]
Match = tuple[int, int, int, float]  # a restriction's number, both senses' places, and a weight


@dataclass
class Evidence:
    """`allowed` has the restrictions that hold both words.

    `joined` has, for each word, its partner's restrictions whose cluster it is similar enough to
    join. `counts` has each sense's weight over all its codes.
    """

    counts: tuple[list[float], list[float]]
    allowed: list[Match] = field(default_factory=list)
    joined: tuple[list[Match], list[Match]] = field(default_factory=lambda: ([], []))
    rarity: dict[int, float] = field(default_factory=dict)

    @property
    def matches(self) -> list[Match]:
        return self.allowed or self.joined[0] + self.joined[1]

    @property
    def method(self) -> str:
        return "restriction" if self.allowed else "extended"

    def features(self, side: int, own: Array, other: Array) -> Array:
        """Give senses x FEATURES for one word, from both words' probabilities so far."""
        partner = other.tolist()
        direct, joined, telling = ([0.0] * len(own) for _ in range(3))
        for _, *places, weight in self.allowed:
            direct[int(places[side])] += weight * partner[int(places[1 - side])]
        for number, *places, weight in self.joined[side]:
            weight *= partner[int(places[1 - side])]
            joined[int(places[side])] += weight
            telling[int(places[side])] += weight * self.rarity[2 * number + side]
        seen = sum(map(float.__mul__, self.counts[1 - side], partner)) + _SMOOTHING
        sums = np.array([direct, joined, [part / seen for part in telling], self.counts[side]])
        sums[3] /= _SMOOTHING
        return np.vstack([np.log(own + 1e-9), np.log1p(sums)]).T

    def shift(self, side: int, prior: Array) -> Array:
        """Give the log odds by which these tables favour each sense more than `prior` does."""
        shifted: Array = np.log1p(np.array(self.counts[side]) / (_SMOOTHING * prior))
        return shifted

    def numbers(self, head: Array, dependent: Array) -> list[int]:
        """List the restrictions that bear out the likeliest senses, strongest first."""
        heads, dependents = head.tolist(), dependent.tolist()
        fits = [(heads[h] * dependents[d], weight, number) for number, h, d, weight in self.matches]
        fits.sort(reverse=True)
        return list(dict.fromkeys(number for fit, _, number in fits if fit >= fits[0][0] / 2))


def gather(lexicon: Lexicon, words: Sequence[int], rows: Sequence[Row]) -> Evidence:
    """Read the rows of `Lookups.codes` for a head and its dependent."""
    below: list[dict[int, list[int]]] = [defaultdict(list), defaultdict(list)]
    for side, word in enumerate(words):
        for place, sense in enumerate(lexicon.sense_ids(word)):
            for ancestor in lexicon.ancestors(lexicon.sense_synset.item(sense)):
                below[side][ancestor].append(place)
    heads, dependents = ([0.0] * len(lexicon.sense_ids(word)) for word in words)
    found = Evidence((heads, dependents))
    coded: tuple[list[Row], list[Row]] = [], []
    for role, number, sense, count, share, partner_class in rows:
        side, weight = role & 1, sqrt(count)
        found.counts[side][sense - 1] += weight
        if places := below[1 - side].get(partner_class):
            found.rarity[2 * number + 1 - side] = exp(lexicon.information(partner_class) / 2)
            for place in places:
                pair = (place, sense - 1) if side else (sense - 1, place)
                found.joined[1 - side].append((number, *pair, weight))
        coded[side].append((number, sense - 1, count, share))
    by_number = defaultdict(list)
    for number, place, _, share in coded[1]:
        by_number[number].append((place, share))
    for number, place, count, _ in coded[0]:
        for other, share in by_number.get(number, ()):
            found.allowed.append((number, place, other, sqrt(count * share)))
    return found
