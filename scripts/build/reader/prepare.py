"""Gather the labelled sentences that the sentence reader learns from."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from nounsense.networks.windows import cut
from nounsense.reading.contexts import Context, read_contexts
from nounsense.reading.tagger import Tagger
from nounsense.relations.views.base import Pair
from nounsense.training.corpus.parsed import Corpus
from scripts.build.labels import CORE, labelled_compounds, loosely
from scripts.build.networks.sources import (
    Statement,
    is_held_out,
    reserved_pairs,
    training_statements,
)
from scripts.build.networks.work import Work
from scripts.build.reader.corpus import idle_sentences, restatements
from scripts.build.reader.rewrites import Lesson, rewrites, with_compound

_IDLE_SENTENCES, _RESTATEMENTS = 3_000, 4_000


def prepare_sentences(work: Work, data: Path, corpus: Corpus) -> None:
    chance = random.Random(0)
    own, public = (list(_lessons(rows)) for rows in training_statements(data))
    held_out = [lesson for pair, lesson in own + public if is_held_out(pair)]
    own, public = ([row for row in rows if not is_held_out(row[0])] for rows in (own, public))
    train = [with_compound(lesson, pair[0], chance) for pair, lesson in own + public]
    for lesson in rewrites([lesson for _, lesson in own], chance):
        train.append(with_compound(lesson, lesson.parts[3 if lesson.head_first else 1], chance))
    share = 2 * _IDLE_SENTENCES // len(corpus.shards) + 1
    idle = [parts for found in corpus.map(partial(idle_sentences, share)) for parts in found]
    chance.shuffle(idle)
    train += map(Lesson, idle[:_IDLE_SENTENCES])
    learned = [pair for pair, _ in own + public]
    work.save_json("sentences", {"train": train, "held_out": held_out, "learned": learned})


def prepare_restatements(work: Work, data: Path, corpus: Corpus) -> None:
    """Real text mostly joins two nouns by a bare preposition, whose sense hangs on the nouns. A
    compound's label tells it."""
    reserved = reserved_pairs(data)
    labels = {
        label.pair: label
        for label in labelled_compounds(data, CORE)
        if label.use == "training" and "idiom" not in label.predicates
        if loosely(label.pair) not in reserved and not is_held_out(label.pair)
    }
    links = {pair: label.link.words for pair, label in labels.items() if label.link}
    found = [row for rows in corpus.map(partial(restatements, links)) for row in rows]
    random.Random(0).shuffle(found)
    chosen = list(dict(found).items())[:_RESTATEMENTS]
    relations = {pair: labels[pair].relation.strip("-") for pair, _ in chosen}
    train = [
        Lesson(parts, True, relations[pair], labels[pair].predicates) for pair, parts in chosen
    ]
    work.save_json("restatements", {"train": train, "learned": list(relations)})


def _lessons(rows: Sequence[Statement]) -> Iterator[tuple[Pair, Lesson]]:
    readings = read_contexts(Tagger.load(), [(*row.pair, row.sentence) for row in rows])
    for row, read in zip(rows, readings, strict=True):
        if isinstance(read, Context):
            parts, head_first = (
                cut(read.sentence, read.modifier, read.head),
                read.head < read.modifier,
            )
            yield row.pair, Lesson(parts, head_first, row.relation, row.stated, row.denied)
