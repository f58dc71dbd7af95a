"""Make from parsed prose the kinds of input that it lacks: bare titles, and missing commas.

A variant is two stretches of a shard's rows, read one after the other: start, end, start, end.
"""

import numpy as np
from numpy.typing import NDArray

from nounsense.training.corpus.shard import Shard

Stretches = NDArray[np.int64]
_FRAGMENT_SHARE = 0.12
_OPENINGS_A_SENTENCE = 0.05
_LONGEST_OPENING = 7


def whole(starts: NDArray[np.integer], ends: NDArray[np.integer]) -> Stretches:
    return _joined(starts, ends, ends, ends)


def fragments(shard: Shard, random: np.random.Generator) -> Stretches:
    """Pick noun phrases without their determiners, to stand for headings and product titles."""
    modifier = shard.where(shard.dep, "compound", "amod")
    modifier &= shard.head > np.arange(len(modifier))
    modifier |= np.roll(modifier, 1) & shard.where(shard.tag, "HYPH")
    modifier |= np.roll(shard.where(shard.dep, "flat"), -1)
    modifier[-1] = False
    before = np.roll(modifier, 1)
    starts, heads = np.flatnonzero(modifier & ~before), np.flatnonzero(before & ~modifier)
    chosen = shard.where(shard.pos, "NOUN", "PROPN")[heads] & (shard.head[starts] <= heads)
    chosen &= random.random(len(heads)) < _FRAGMENT_SHARE * (heads - starts)
    return whole(starts[chosen], heads[chosen] + 1)


def unmarked_openings(shard: Shard, random: np.random.Generator) -> Stretches:
    """Put an opening such as "In winter," before a clause such as "roads close", with no comma.

    Nouns that meet at a phrase boundary are rare, and the parser often joins them.
    """
    common = shard.where(shard.pos, "NOUN")
    under_root = shard.where(shard.dep, "ROOT", "root")[shard.head]
    starts, ends = shard.bounds[:-1], shard.bounds[1:]

    lasts = np.flatnonzero(common & np.roll(shard.where(shard.form, ","), -1))
    firsts = starts[_sentences(shard, lasts)]
    phrase = shard.where(shard.pos, "ADP")[firsts] & shard.where(shard.dep, "pobj", "obl")[lasts]
    time = (shard.where(shard.dep, "npadvmod", "obl:unmarked") & under_root)[lasts]
    fits = (phrase | time) & (lasts - firsts < _LONGEST_OPENING)
    firsts, lasts = firsts[fits], lasts[fits]

    subject = shard.where(shard.dep, "nsubj", "nsubjpass", "nsubj:pass") & under_root & common
    plural = subject & shard.where(shard.tag, "NNS")
    inside = shard.where(shard.dep, "compound") & common
    after_mark = np.roll(shard.where(shard.form, ",") | shard.where(shard.tag, "."), 1)
    after_article = np.roll(shard.where(shard.tag, "DT", "JJ", "PRP$", "CD"), 1)
    clauses = np.flatnonzero(
        ((subject | (inside & subject[shard.head])) & after_mark) | (plural & after_article)
    )
    if not len(firsts) or not len(clauses):
        return whole(starts[:0], ends[:0])

    count = int(_OPENINGS_A_SENTENCE * len(starts))
    # Favour short openings and clauses, and the prepositions that are rarer than "in".
    same_start = np.bincount(shard.form[firsts])[shard.form[firsts]]
    weights = (lasts - firsts + 1.0) ** -2 / np.sqrt(same_start)
    opening = random.choice(len(firsts), count, p=weights / weights.sum())
    lengths = ends[_sentences(shard, clauses)] - clauses
    clause = random.choice(clauses, count, p=lengths**-1.0 / (lengths**-1.0).sum())
    return _joined(firsts[opening], lasts[opening] + 1, clause, ends[_sentences(shard, clause)])


def unmarked_relatives(shard: Shard) -> Stretches:
    """Read "the books that students read" as "the books students read"."""
    common = shard.where(shard.pos, "NOUN")
    subject = common & shard.where(shard.dep, "nsubj", "nsubjpass", "nsubj:pass")
    marks = np.flatnonzero(
        shard.where(shard.form, "that", "which") & np.roll(common, 1) & np.roll(subject, -1)
    )
    marks = marks[~shard.where(shard.dep, "det")[marks]]
    sentence = _sentences(shard, marks)
    return _joined(shard.bounds[sentence], marks, marks + 1, shard.bounds[sentence + 1])


def _sentences(shard: Shard, rows: NDArray[np.integer]) -> NDArray[np.intp]:
    return np.searchsorted(shard.bounds, rows, "right") - 1


def _joined(*edges: NDArray[np.integer]) -> Stretches:
    return np.stack(edges, 1).astype(np.int64)
