"""Answer /parse: the tagger finds the pieces, and the meaning model helps with predicates."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from typing import cast

import numpy as np

from nounsense.batching import batches
from nounsense.errors import InputError
from nounsense.meanings.model import MeaningModel
from nounsense.meanings.predicates import NAMES
from nounsense.numerics import Dense
from nounsense.numerics.softmax import sigmoid
from nounsense.reading import classes
from nounsense.reading.parsing import Parse, Piece, parse_phrases
from nounsense.reading.phrases.phrase import Phrase
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.reading.qualities import is_negated
from nounsense.reading.tagger import Tagger
from nounsense.relations.views.base import Batch
from nounsense.schemas.parsing import Head, Modifier, Parsed, ParseFlag
from nounsense.schemas.replies import Classification

# The meaning model's share of the log odds. It sees two nouns, and no preposition, brand or size.
_SHARE_BEFORE_HEAD, _SHARE_AFTER_HEAD = 0.45, 0.15
_ATTRIBUTES = NAMES[classes.ATTRIBUTES]
_LEAST_CHANCE, _SLICE = 0.01, 256


def parse(
    texts: Sequence[str], classify: Callable[[list[Phrase]], list[Classification]]
) -> list[Parsed]:
    reader = PhraseReader.load()
    replies: list[Parsed] = []
    compounds: list[tuple[Modifier, Phrase]] = []
    for some in batches(texts, _SLICE):
        replies += _replies(reader, parse_phrases(Tagger.load(), some))
    read = cache(reader.read_compound)
    for modifier in (modifier for reply in replies for modifier in reply["modifiers"]):
        if " " in modifier["text"] and modifier["predicate"] not in _ATTRIBUTES:
            with suppress(InputError):
                if not (phrase := read(modifier["text"])).flags:
                    compounds.append((modifier, phrase))
    parts = classify([phrase for _, phrase in compounds]) if compounds else []
    for (modifier, _), part in zip(compounds, parts, strict=True):
        modifier["parts"] = [part]
    return replies


def _replies(reader: PhraseReader, parses: list[Parse]) -> list[Parsed]:
    replies, shares, pairs = [], [], {}
    modifiers, chances = list[Modifier](), list[Dense]()
    for found in parses:
        flags, head = cast(list[ParseFlag], list(found.flags)), None
        if "not_a_phrase" in flags:
            replies.append(
                Parsed(phrase=found.text, head=None, modifiers=[], flags=["not_a_phrase"])
            )
            continue
        if found.head:
            start, end = found.head
            text = found.text[start:end]
            head = Head(text=text, lemma=reader.lemma(text), start=start, end=end)
        own = [_modifier(found.text, piece) for piece in found.modifiers]
        for piece, modifier in zip(found.modifiers, own, strict=True):
            if head and piece.attribute < 0.9:
                pairs[len(chances)] = (lemma := reader.lemma(modifier["text"])), head["lemma"]
                share = _SHARE_BEFORE_HEAD if piece.end <= head["start"] else _SHARE_AFTER_HEAD
                shares.append(1.0 if is_negated(lemma) else share * (1 - piece.attribute))
            chances.append(piece.predicates)
        modifiers += own
        replies.append(Parsed(phrase=found.text, head=head, modifiers=own, flags=flags))
    if modifiers:
        odds = _log_odds(np.array(chances))
        if pairs:
            meanings, listed, share_of = MeaningModel.load(), list(pairs.values()), np.c_[shares]
            known = meanings.weigh(listed, Batch(listed, None).encoded(meanings.encoder)).chances
            odds[list(pairs)] = (1 - share_of) * odds[list(pairs)] + share_of * _log_odds(known)
        confidences = sigmoid(odds.max(1)).tolist()
        for modifier, best, confidence in zip(modifiers, odds.argmax(1), confidences, strict=True):
            modifier["predicate"], modifier["confidence"] = NAMES[best], confidence
    return replies


def _modifier(text: str, piece: Piece) -> Modifier:
    start, end = piece.start, piece.end
    return Modifier(
        text=text[start:end], start=start, end=end, predicate="", confidence=0.0, source="model"
    )


def _log_odds(chances: Dense) -> Dense:
    bounded = chances.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    odds: Dense = np.log(bounded / (1 - bounded))
    return odds
