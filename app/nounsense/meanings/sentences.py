"""Let a compound's sentences change the chances of its predicates."""

from functools import cache

import numpy as np

from nounsense.meanings.model import Evidence
from nounsense.meanings.predicates import NUMBERS
from nounsense.networks.sentences import SentenceReader
from nounsense.numerics import Dense
from nounsense.reading.contexts import Context
from nounsense.reading.mentions import NOUNS
from nounsense.reading.tagger import Tagger
from nounsense.relations.views.base import Batch, Pair

# A sentence counts only if it's this likely to state some predicate, or to deny one.
STATES, DENIES = 0.6, 0.5
# The nouns help to choose among the predicates that a sentence may state, by (chance + floor) to
# this power.
PRIOR_FLOOR, PRIOR_POWER = 0.05, 0.5
# A predicate is denied if its chance of that is this share of the likeliest one's.
DENIED_SHARE = 0.1
# In running text, a sentence must be this sure of one predicate.
PLAINLY = 0.9
_MOST_PLAIN_WORDS, _TELLING = 6, ("about:i", "against:i", "during:i", "like:i")
_MADE_OF = NUMBERS["made_of"]
_reader = cache(SentenceReader.load)  # kept, even if no model holds it


def weigh_sentences(evidence: Evidence, batch: Batch, gathered: bool) -> None:
    """Update the evidence in place. A sentence that merely uses the compound says nothing.

    Sentences that were `gathered` from running text mostly join the nouns by the way ("put the
    motor on the mount"), so only a plain statement of one predicate counts there.
    """
    found = [
        (row, context)
        for row, own in enumerate(batch.readings(Tagger.load()))
        for context in own
        if isinstance(context, Context) and not context.compound
        if not gathered or _is_plain(context, batch.pairs[row])
    ]
    if found:
        said = batch.said(_reader(), [context for _, context in found])
        stated, denied = said.stated[:, 1:], said.denied[:, 1:]
        if gathered:
            stated, denied = (it * (it.max(1, keepdims=True) >= PLAINLY) for it in (stated, denied))
        update(evidence, [row for row, _ in found], stated, denied)


def _is_plain(context: Context, pair: Pair) -> bool:
    """Say whether both nouns stand in full, joined by a few words that name their link."""
    first, last = sorted(map(context.tokens.index, NOUNS))
    between = context.tokens[first + 1 : last]
    written = (context.sentence[slice(*span)] for span in (context.modifier, context.head))
    return (
        len(between) <= _MOST_PLAIN_WORDS
        and any(token.endswith(":v") or token in _TELLING for token in between)
        and all(own.count(" ") >= noun.count(" ") for own, noun in zip(written, pair, strict=True))
    )


def update(evidence: Evidence, rows: list[int], stated: Dense, denied: Dense) -> None:
    """`stated` and `denied` have the chances for each sentence, and `rows` names its compound."""
    stating: dict[int, list[int]] = {}
    for sentence in np.flatnonzero(stated.sum(1) >= STATES).tolist():
        stating.setdefault(rows[sentence], []).append(sentence)
    for row, sentences in stating.items():
        evidence.chances[row] = _after_statements(evidence.chances[row], stated[sentences])
    for sentence in np.flatnonzero(denied.sum(1) >= DENIES).tolist():
        row, own = rows[sentence], denied[sentence]
        ruled_out = np.flatnonzero((own >= DENIED_SHARE * own.max()) & (own > stated[sentence]))
        evidence.chances[row, ruled_out] *= np.square(1 - own.sum())
        evidence.denied.setdefault(row, []).extend(ruled_out.tolist())


def _after_statements(prior: Dense, stated: Dense) -> Dense:
    """A predicate is true if it's the stated one. Otherwise it keeps its chance, so far as the
    sentences speak of the meaning that was expected. Sentences that disagree share their vote."""
    shares = stated * (prior + PRIOR_FLOOR) ** PRIOR_POWER
    shares = (shares / shares.sum(1, keepdims=True)).mean(0)
    sure = min(stated.sum(1).max(), 1)
    expected = 1 - sure + sure * (shares @ prior)
    if not prior[_MADE_OF]:  # a colour or a group of people is never a material
        shares[_MADE_OF] = 0
    return np.asarray(sure * shares + (1 - sure * shares) * prior * expected)
