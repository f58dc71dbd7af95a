"""Sample sentences of the corpus whose parse shows what they say of two of their nouns."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.networks.windows import cut
from nounsense.relations.views.base import Pair
from nounsense.training.corpus.contexts import near_nouns
from nounsense.training.corpus.shard import Shard

_FAR, _LONGEST, _NEAR = 5, 40, 6


def idle_sentences(most: int, shard: Shard) -> list[list[str]]:
    """Find nouns of which nothing is said: they are a compound, or coordinated, or many arcs apart,
    or one is inside another compound. A compound with its modifier named again is favoured, since
    /extract meets many.
    """
    nouns = shard.where(shard.pos, "NOUN")
    left, right, sentence = map(np.concatenate, zip(*near_nouns(shard, nouns), strict=True))
    arcs, modifies = _arcs(shard, left, right), shard.where(shard.dep, "compound")
    joined = (arcs == 1) & ((right == left + 1) | shard.where(shard.dep, "conj")[right])
    inside = (arcs > 1) & (modifies[left] | modifies[right])
    repeated = np.zeros(len(left), bool)
    for head, other in ((left, right), (right, left)):
        repeated |= modifies[head - 1] & (shard.lemma[head - 1] == shard.lemma[other])
    repeated &= right > left + 1
    odds = 0.012 * joined + 0.005 * (arcs == _FAR) + 0.002 * inside
    odds += 0.4 * (repeated & (joined | inside | (arcs >= _FAR - 1)))
    odds *= np.diff(shard.bounds)[sentence] <= _LONGEST
    chance = np.random.default_rng(len(shard.form))
    chosen = chance.permutation(np.flatnonzero(chance.random(len(odds)) < odds))[:most]
    return _cut(shard, left[chosen], right[chosen])


def restatements(links: Mapping[Pair, str], shard: Shard) -> list[tuple[Pair, list[str]]]:
    """Find where compounds are spelt out with the preposition in `links`: "the door of the car"."""
    modifiers = np.flatnonzero(shard.where(shard.dep, "pobj") & shard.where(shard.pos, "NOUN"))
    prepositions = shard.head[modifiers]
    heads = shard.head[prepositions]
    near = (prepositions == heads + 1) & (modifiers > prepositions) & (modifiers < heads + _NEAR)
    triples = np.stack([modifiers, heads, prepositions], 1)[near]
    lemmas = [[shard.strings[lemma] for lemma in own] for own in shard.lemma[triples].tolist()]
    found = [at for at, (m, h, link) in enumerate(lemmas) if links.get((m, h)) == link]
    pairs = [(lemmas[at][0], lemmas[at][1]) for at in found]
    return list(zip(pairs, _cut(shard, triples[found, 1], triples[found, 0]), strict=True))


def _cut(shard: Shard, left: NDArray[Any], right: NDArray[Any]) -> list[list[str]]:
    widths = np.array(list(map(len, shard.strings)))[shard.form]
    ends = np.cumsum(widths + shard.space) - shard.space
    found = []
    for rows in zip(left.tolist(), right.tolist(), strict=True):
        sentence = int(shard.bounds.searchsorted(rows[0], "right")) - 1
        first = shard.bounds[sentence]
        one, other = (
            (int(end - widths[row]), int(end))
            for row in rows
            for end in [ends[row] - ends[first] + widths[first]]
        )
        found.append(cut(shard.text(sentence), one, other))
    return found


def _arcs(shard: Shard, left: NDArray[Any], right: NDArray[Any]) -> NDArray[Any]:
    """Count the arcs between each two tokens, up to _FAR."""
    arcs, above_left = np.full(len(left), _FAR), left
    for up in range(_FAR):
        above_right = right
        for down in range(_FAR - up):
            met = above_left == above_right
            arcs[met] = np.minimum(arcs[met], up + down)
            above_right = shard.head[above_right]
        above_left = shard.head[above_left]
    return arcs
