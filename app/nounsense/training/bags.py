"""The sets of sentences that the context SVMs learn from."""

import random
from collections.abc import Sequence
from dataclasses import dataclass

from nounsense.reading.contexts import Context, read_contexts
from nounsense.relations.views.resources import Resources
from nounsense.training.examples import Example

_FEW = 3


@dataclass(frozen=True)
class Bag:
    """Sentences of the example numbered `owner`. A `whole` bag has all that were sampled."""

    owner: int
    contexts: Sequence[Context]
    whole: bool


def make_bags(examples: Sequence[Example], resources: Resources, most: int, seed: int) -> list[Bag]:
    """Give each example a bag of up to `most` sentences, and one of the few that callers send."""
    if not any(example.sentences for example in examples):
        return []
    items = [(*example.pair, text) for example in examples for text in example.sentences]
    readings = iter(read_contexts(resources.tagger, items))
    chance, bags = random.Random(seed), []
    for owner, example in enumerate(examples):
        read = [next(readings) for _ in example.sentences]
        contexts = list({c.sentence: c for c in read if isinstance(c, Context)}.values())
        if len(contexts) > most:
            contexts = chance.sample(contexts, most)
        if contexts:
            bags.append(Bag(owner, contexts, whole=True))
        if len(contexts) > 1:
            few = chance.sample(contexts, chance.randint(1, min(_FEW, len(contexts) - 1)))
            bags.append(Bag(owner, few, whole=False))
    return bags
