"""Paraphrases for a user's own labels, from the `wording` column of their definitions."""

import re
from collections.abc import Sequence

from nounsense.errors import InputError
from nounsense.meanings.model import Reading
from nounsense.meanings.wordings import Wordings
from nounsense.numerics import Dense
from nounsense.relations.model import Model

_HEAD, _MODIFIER = r"(?:H|\{?head\}?)", r"(?:M|\{?modifier\}?)"
_WORDING = re.compile(rf"(?:{_HEAD} )?(.+?)(?: {_MODIFIER})?")


def linking_words(wording: str, label: str) -> str:
    """Give the words that stand between the head and the modifier.

    >>> linking_words("H made of M", "material"), linking_words("made of", "material")
    ('made of', 'made of')
    """
    match = _WORDING.fullmatch(" ".join(wording.split()))
    if not match or re.search(r"\b[HM]\b|[{}]", match[1]):
        raise InputError(
            f"The wording of {label!r} is {wording!r}. Give the words that go between the head "
            "and the modifier, such as 'made of' or 'H made of M'."
        )
    return match[1]


def in_own_words(
    wordings: Wordings,
    model: Model,
    reading: Reading,
    features: Dense,
    relation: str,
    flags: Sequence[str],
) -> Reading:
    """Word a compound by the relation that a user's model gave it, if that is sure."""
    predicates = reading.predicates if model.has_builtin_labels else []
    if "lexicalised" in reading.flags:
        return Reading(predicates, reading.literalness, ("lexicalised",), None)
    words = None if "uncertain" in flags else model.wordings.get(relation)
    wording = wordings.inflected(features, words) if words else None
    return Reading(predicates, reading.literalness, (), wording)
