"""Rank a collection's phrases by how much they belong to it, against general English."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from math import log, log1p
from typing import NamedTuple

from nounsense.documents.terms.english import English
from nounsense.documents.terms.runs import ADJECTIVE, VAGUE
from nounsense.documents.terms.table import TermTable, Uses

# Each weight is against the logarithm of a phrase's number of uses.
_SPECIFIC, _GRADABLE, _EVERYWHERE, _LONG, _NAME = 0.75, 2.0, 1.0, 0.3, 1.5
_MOST_SPECIFIC = 5.0  # lest a word that general English lacks outweigh any number of uses
_UNSEEN_RATE = 3.0  # in a million words
_LEAST_SIZE = 30_000  # in fewer words, a single use would make any word look special
_FRAGMENT = 0.2  # a phrase that stands alone less often is mostly a piece of longer ones
_FIXED_USES, _FIXED_SHARE = 3, 0.6


class Ranked(NamedTuple):
    score: float
    uses: Uses


def rank(table: TermTable) -> list[Ranked]:
    """List the phrases that stand alone somewhere, or in several longer ones, the best first.

    score = ln(uses) + 0.75 * mean(ln(a word's rate here / its rate in general)) - penalties
    """
    english, size = English.load(), max(table.size, _LEAST_SIZE)
    phrases, gradable = _phrases(table), english.gradable
    hosts = Counter(key for it in phrases.values() if it.alone for key in _inner(it.words))
    counts = Counter[str]()
    for key, uses in table.uses.items():
        counts[key.lower()] += uses.alone + uses.nested

    @cache
    def specificity(word: str) -> float:
        general = english.words.get(word, 0) + _UNSEEN_RATE
        return min(log(1e6 * (counts[word] or 1) / size / general), _MOST_SPECIFIC)

    ranked = []
    for key, uses in phrases.items():
        if not (uses.alone or hosts[key] > 1):
            continue
        words, support = uses.words, uses.alone + hosts[key]
        score = log(support) + _SPECIFIC * sum(map(specificity, words)) / len(words)
        score -= _EVERYWHERE * log1p(english.pairs.get(key, 0))
        score -= _LONG * max(len(words) - 3, 0) + _NAME * uses.named / (uses.count or 1)
        score += min(log((uses.alone + 0.25) / (uses.alone + uses.nested + 1) / _FRAGMENT), 0)
        if ADJECTIVE in uses.kinds:
            kinds = zip(words, uses.kinds, strict=True)
            score -= _GRADABLE * max(gradable.get(it, 0) for it, kind in kinds if kind == ADJECTIVE)
        ranked.append(Ranked(round(score, 3), uses))
    return sorted(ranked, key=lambda it: -it.score)


def _phrases(table: TermTable) -> dict[str, Uses]:
    """Count "new heat pump" as "heat pump". Keep a vague adjective that the rest seldom lacks."""
    phrases = {key: uses for key, uses in table.uses.items() if len(uses.words) > 1}
    defined = {key for _, key in table.definitions}
    vague = [key for key, uses in phrases.items() if uses.kinds[0] == VAGUE and key not in defined]
    for key in sorted(vague, key=len, reverse=True):
        uses = phrases[key]
        if rest := table.uses.get("".join(uses.words[1:])):
            if uses.alone >= max(_FIXED_USES, _FIXED_SHARE * (rest.alone + rest.nested)):
                continue
            rest.alone, rest.nested = rest.alone + uses.alone, max(rest.nested - uses.alone, 0)
        del phrases[key]
    return phrases


def _inner(words: tuple[str, ...]) -> Iterator[str]:
    for size in range(2, len(words)):
        for first in range(len(words) - size + 1):
            yield "".join(words[first : first + size])
