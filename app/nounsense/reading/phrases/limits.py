"""Refuse a typed compound that is too long, or is given in the wrong fields."""

from collections.abc import Sequence

from nounsense.errors import InputError
from nounsense.reading.phrases.words import Term
from nounsense.reading.tokens import CONJUNCTIONS

MAX_CHARACTERS = 200
MAX_WORDS = 6


def wrong_fields(compound: str | None, modifier: str | None, head: str | None) -> InputError:
    message = "Give either `compound`, or both `modifier` and `head`."
    if compound is not None:
        return InputError(message, field="compound")
    missing = "head" if modifier is not None else "modifier" if head is not None else "compound"
    return InputError(f"`{missing}` is missing. {message}", kind="missing-field", field=missing)


def longer(modifier: str, head: str) -> str:
    return "head" if len(head) > len(modifier) else "modifier"


def check_length(length: int, field: str) -> None:
    if length > MAX_CHARACTERS:
        raise InputError(
            f"The compound has {length:,} characters, and the limit is {MAX_CHARACTERS}. "
            "For running text, use extract.",
            kind="limit-exceeded",
            field=field,
        )


def check_words(terms: Sequence[Term], field: str) -> None:
    count = len(terms) - any(term.written in CONJUNCTIONS for term in terms)
    if count > MAX_WORDS:
        raise InputError(
            f"The compound has {count} words, and the limit is {MAX_WORDS}. "
            "Shorten it, use parse for a query or a title, or use extract for running text.",
            kind="limit-exceeded",
            field=field,
        )
