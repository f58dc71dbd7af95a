"""A glossary's entry, as it's sent and as it comes back."""

from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from nounsense.schemas.requests import Request, Text, Words

_COMPOUND = "The compound or term. The entry holds for each of its spellings."
_PREDICATE = "The true meaning: one of the predicates that `GET /models` defines."
_RELATION = "The true relation: a model's label, or one of your own."
_PARAPHRASE = "The paraphrase to give."
_NOTE = "A remark for yourself. It changes no answer."
_IGNORE = "Leave it out of what is found in texts: extracted compounds, terms and graphs."


class GlossaryRequest(Request):
    """Set at least one of `predicate`, `relation`, `paraphrase` and `ignore`."""

    compound: Words | None = Field(default=None, description="If given, the same as in the path.")
    predicate: Text | None = Field(default=None, max_length=200, description=_PREDICATE)
    relation: Text | None = Field(default=None, max_length=200, description=_RELATION)
    paraphrase: Text | None = Field(default=None, max_length=500, description=_PARAPHRASE)
    note: Text | None = Field(default=None, max_length=2_000, description=_NOTE)
    ignore: bool = Field(default=False, strict=True, description=_IGNORE)


class GlossaryEntry(TypedDict):
    """Your own answer for a compound. The model gives whatever is null."""

    compound: Annotated[str, Field(description=_COMPOUND)]
    predicate: Annotated[str | None, Field(description=_PREDICATE)]
    relation: Annotated[str | None, Field(description=_RELATION)]
    paraphrase: Annotated[str | None, Field(description=_PARAPHRASE)]
    note: Annotated[str | None, Field(description=_NOTE)]
    ignore: Annotated[bool, Field(description=_IGNORE)]


class GlossaryReply(TypedDict):
    entries: Annotated[list[GlossaryEntry], Field(description="In alphabetical order.")]
    editable: Annotated[bool, Field(description="Whether the service was started with `--edit`.")]
