"""Gather the sentence reader's labelled sentences, and the unlabelled ones that it is taught on."""

import csv
import random
from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np

from nounsense.corpus.contexts import near_nouns
from nounsense.corpus.parsed import Corpus
from nounsense.corpus.shard import Shard
from nounsense.encoder.distil.sources import context_examples, in_slice
from nounsense.encoder.distil.work import Work
from nounsense.encoder.windows import Span, cut
from nounsense.learning.examples import NEUTRAL
from nounsense.text.contexts import Context, read_contexts
from nounsense.text.tagger import Tagger

_CORPUS_PAIRS = 1_400_000
_IDLE_SENTENCES = 2_400
_FAR = 6
# A sentence, and for each marked pair its two spans and whether the parse says that it is idle.
Marked = tuple[str, list[tuple[Span, Span, bool]]]


def prepare_sentences(work: Work, data: Path, own: Path, corpus: Corpus) -> None:
    examples = context_examples(data, own)
    readings = read_contexts(Tagger.load(), [(*e.pair, e.sentences[0]) for e in examples])
    rows: dict[bool, list[dict[str, Any]]] = {False: [], True: []}
    for example, read in zip(examples, readings, strict=True):
        if isinstance(read, Context):
            parts = cut(read.sentence, read.modifier, read.head)
            row = {"parts": parts, "relation": example.relation, "pair": example.pair}
            rows[in_slice(example.pair, "calibrate", 15)].append(row)

    share = work.scaled(_CORPUS_PAIRS) // len(corpus.shards) + 1
    marked = [found for part in corpus.map(partial(_mark, share)) for found in part]
    random.Random(0).shuffle(marked)
    idle = (cut(text, one, other) for text, pairs in marked for one, other, no in pairs[:1] if no)
    rows[False] += [{"parts": p, "relation": NEUTRAL} for p in islice(idle, _IDLE_SENTENCES)]
    content = {
        "train": rows[False],
        "held_out": rows[True],
        "corpus": [[text, *(at for a, b, _ in pairs for at in (*a, *b))] for text, pairs in marked],
        "paraphrases": list(_paraphrases(data, own)),
    }
    work.save_json("sentences", content)


def _mark(most: int, shard: Shard) -> list[Marked]:
    """Sample pairs of nearby nouns, mostly those that a short path in the parse joins."""
    chance = np.random.default_rng(len(shard.form))
    nouns = shard.where(shard.pos, "NOUN")
    left, right, sentence = map(np.concatenate, zip(*near_nouns(shard, nouns), strict=True))
    distance = np.full(len(left), _FAR)
    above_left = left
    for up in range(_FAR):
        above_right = right
        for down in range(_FAR - up):
            met = above_left == above_right
            distance[met] = np.minimum(distance[met], up + down)
            above_right = shard.head[above_right]
        above_left = shard.head[above_left]
    odds = np.array([0, 0.15, 1, 1, 0.3, 0.1, 0.06])[distance]
    odds[np.diff(shard.bounds)[sentence] > 32] = 0
    chosen = np.flatnonzero(chance.random(len(odds)) < odds)
    order = chance.permutation(len(shard.bounds))
    chosen = chosen[np.lexsort((chance.random(len(chosen)), order[sentence[chosen]]))][:most]
    idle = (distance == _FAR) | ((distance == 1) & (right == left + 1))
    idle |= (distance == 1) & shard.where(shard.dep, "conj")[right]

    widths = np.array(list(map(len, shard.strings)))[shard.form]
    starts = np.cumsum(widths + shard.space) - widths - shard.space
    found: dict[int, list[tuple[Span, Span, bool]]] = {}
    for at in chosen.tolist():
        origin = starts[shard.bounds[sentence[at]]]
        one, other = (
            (int(starts[row] - origin), int(starts[row] - origin + widths[row]))
            for row in (left[at], right[at])
        )
        found.setdefault(int(sentence[at]), []).append((one, other, bool(idle[at])))
    return [(shard.text(number), pairs) for number, pairs in found.items()]


def _paraphrases(data: Path, own: Path) -> Iterator[list[str]]:
    """Make plain sentences of Task 9's verbs, and of the model-labelled compounds' verbs."""
    chance = random.Random(0)
    for path in [data / "semeval2010-task9-paraphrases.tsv", *sorted(own.glob("compounds*.tsv"))]:
        with path.open(encoding="utf-8", newline="") as file:
            for row in csv.DictReader(file, delimiter="\t"):
                nouns = row["compound"].split() if "compound" in row else list(row.values())[:2]
                verb, _, rest = (row.get("paraphrase") or row["verb"]).partition(" ")
                forms = ("is", "was") if verb == "be" else (f"can {verb}", f"will {verb}")
                article = chance.choice(("the", "the", "a", ""))
                between = (
                    f"{chance.choice(('', '', 'that'))} {chance.choice(forms)} {rest} {article}"
                )
                yield [chance.choice(("The", "This", "A")), nouns[-1], between, nouns[0], "."]
