"""Read noun groups off a dependency parse: the treebank's, or spaCy's."""

from dataclasses import replace

import numpy as np

from nounsense.reading import classes as out
from nounsense.training.corpus.shard import Shard
from scripts.build.phrasing.examples import Examples, Forms, Rows
from scripts.build.tagger.variants import fragments, unmarked_openings, unmarked_relatives, whole

_DEEPEST = 4


def group_labels(shard: Shard) -> Rows:
    """Give each token's place in a noun group."""
    rows = np.arange(len(shard.form))
    name = shard.where(shard.pos, "PROPN")
    nominal = name | shard.where(shard.pos, "NOUN")
    word = _hyphenated_words(shard)
    in_long_word = np.bincount(word)[word] > 1
    modifies = shard.where(shard.dep, "compound", "amod", "nmod") & (shard.head > rows)
    top = np.where(modifies, shard.head, rows)
    for _ in range(_DEEPEST):
        top = top[top]
    may_be_inside = shard.where(shard.pos, "NOUN", "PROPN", "ADJ", "VERB", "NUM", "CCONJ", "X")
    may_be_inside |= in_long_word | (shard.where(shard.form, ",") & np.roll(nominal, 1))
    barriers = np.cumsum(~may_be_inside)
    opens = modifies & may_be_inside & nominal[top] & (barriers == barriers[top])
    opens &= ~shard.where(shard.pos, "NUM")
    goes_on = np.maximum.accumulate(np.where(opens, top, 0)) > rows
    goes_on |= name & np.roll(name & shard.where(shard.dep, "flat"), -1)
    word_ends = np.flatnonzero(np.diff(word, append=word[-1] + 1))[word]
    goes_on |= (rows < word_ends) & (goes_on | nominal)[word_ends]
    goes_on[shard.bounds[1:] - 1] = False

    stops = np.flatnonzero(~goes_on)
    last = stops[np.searchsorted(stops, rows)]
    adjective = shard.where(shard.pos, "ADJ", "VERB", "ADV") & ~shard.where(shard.dep, "compound")
    adjective = np.bincount(word, adjective)[word] > 0
    return np.select(
        [goes_on & name[last], goes_on & adjective, goes_on, name, nominal],
        [out.NAME, out.ADJECTIVE, out.NOUN, out.NAME_END, out.HEAD_NOUN],
        out.OUTSIDE,
    )


def parsed_examples(
    shard: Shard, forms: Forms, by_parser: bool, random: np.random.Generator
) -> Examples:
    """Label a shard's sentences and their variants."""
    groups, word = group_labels(shard), _hyphenated_words(shard)
    target = np.ones((len(groups), out.WIDTH), bool)
    target[:, out.GROUP] = np.eye(out.GROUP.stop, dtype=bool)[groups]
    # The parse doesn't say whether "high-speed" or "cooling" is taken as a noun or an adjective.
    either = (np.bincount(word)[word] > 1) | shard.where(shard.tag, "VBG")
    either &= np.isin(groups, [out.NOUN, out.ADJECTIVE])
    target[either, out.NOUN] = target[either, out.ADJECTIVE] = True
    starts, ends = shard.bounds[:-1].astype(np.int64), shard.bounds[1:].astype(np.int64)
    form = np.array(forms.number(shard.strings))[shard.form]
    tokens = Examples(form, ~shard.space, target, starts, by_parser)
    clauses = replace(tokens, target=target.copy())
    has_verb = np.add.reduceat(shard.where(shard.dep, "nsubj", "nsubj:pass"), starts) > 0
    clauses.target[np.repeat(has_verb, ends - starts), out.LINE.start + out.PHRASE] = False
    if by_parser:  # it takes every heading in Title Case for a name
        prose = shard.where(shard.tag, ".")[ends - 1] | (ends - starts > 12)
        starts, ends, clauses = starts[prose], ends[prose], tokens
    variants = unmarked_openings(shard, random), unmarked_relatives(shard), fragments(shard, random)
    cut = np.roll(shard.where(shard.form, ","), -1)  # the space after a comma outlives it
    varied = replace(tokens, glued=tokens.glued & ~cut).stretches(np.vstack(variants))
    return Examples.join([clauses.stretches(whole(starts, ends)), varied])


def _hyphenated_words(shard: Shard) -> Rows:
    """Number the words, so that the pieces of "high-speed" share a number."""
    hyphen = shard.where(shard.form, "-") & ~shard.space & ~np.roll(shard.space, 1)
    numbers: Rows = np.cumsum(~(hyphen | np.roll(hyphen, 1)))
    numbers -= numbers[0]
    return numbers
