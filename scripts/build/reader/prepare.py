"""Gather the labelled sentences that the sentence reader learns from."""

import random
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from nounsense.networks.windows import cut
from nounsense.reading.contexts import Context, read_contexts
from nounsense.reading.tagger import Tagger
from nounsense.training.corpus.contexts import near_nouns
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.corpus.shard import Shard
from nounsense.training.examples import NEUTRAL
from scripts.build.networks.sources import context_examples, in_slice
from scripts.build.networks.work import Work

_IDLE_SENTENCES = 2_400
_FAR, _LONGEST = 6, 32


def prepare_sentences(work: Work, data: Path, own: Path, corpus: Corpus) -> None:
    examples = context_examples(data, own)
    readings = read_contexts(Tagger.load(), [(*e.pair, e.sentences[0]) for e in examples])
    content: dict[str, list[dict[str, Any]]] = {"train": [], "held_out": []}
    for example, read in zip(examples, readings, strict=True):
        if isinstance(read, Context):
            parts = cut(read.sentence, read.modifier, read.head)
            row = {"parts": parts, "relation": example.relation, "pair": example.pair}
            content["held_out" if in_slice(example.pair, "calibrate", 15) else "train"].append(row)
    share = _IDLE_SENTENCES // len(corpus.shards) + 1
    idle = [parts for found in corpus.map(partial(_idle_sentences, share)) for parts in found]
    random.Random(0).shuffle(idle)
    content["train"] += [{"parts": parts, "relation": NEUTRAL} for parts in idle[:_IDLE_SENTENCES]]
    work.save_json("sentences", content)


def _idle_sentences(most: int, shard: Shard) -> list[list[str]]:
    """Sample pairs of nouns whose parse shows that the sentence says nothing of their relation:
    they are a compound, or coordinated, or many arcs apart."""
    nouns = shard.where(shard.pos, "NOUN")
    left, right, sentence = map(np.concatenate, zip(*near_nouns(shard, nouns), strict=True))
    arcs, above_left = np.full(len(left), _FAR), left
    for up in range(_FAR):
        above_right = right
        for down in range(_FAR - up):
            met = above_left == above_right
            arcs[met] = np.minimum(arcs[met], up + down)
            above_right = shard.head[above_right]
        above_left = shard.head[above_left]
    joined = (arcs == 1) & ((right == left + 1) | shard.where(shard.dep, "conj")[right])
    odds = (0.15 * joined + 0.06 * (arcs == _FAR)) * (np.diff(shard.bounds)[sentence] <= _LONGEST)
    chance = np.random.default_rng(len(shard.form))
    chosen = chance.permutation(np.flatnonzero(chance.random(len(odds)) < odds))[:most]

    widths = np.array(list(map(len, shard.strings)))[shard.form]
    ends = np.cumsum(widths + shard.space) - shard.space
    found = []
    for at in chosen.tolist():
        first = shard.bounds[sentence[at]]
        one, other = (
            (int(end - widths[row]), int(end))
            for row in (left[at], right[at])
            for end in [ends[row] - ends[first] + widths[first]]
        )
        found.append(cut(shard.text(sentence[at]), one, other))
    return found
