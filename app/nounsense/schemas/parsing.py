"""The requests and replies of /parse."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from nounsense.schemas.replies import Classification, Failure, Source
from nounsense.schemas.requests import Request, Text

MOST_WORDS, MOST_CHARACTERS = 40, 1000
ParseFlag = Literal["not_a_phrase", "unclear", "several_heads"]
Written = Annotated[str, Field(description="As it was given.")]
Start = Annotated[int, Field(description="The offset of its first character.")]
End = Annotated[int, Field(description="The offset after its last character.")]
_FLAGS = (
    "`not_a_phrase`: a sentence, a list or markup. `unclear`: doubt about the head. "
    "`several_heads`: heads are coordinated, and only one is given."
)


class ParseRequest(Request):
    phrase: Text = Field(
        min_length=1,
        max_length=MOST_CHARACTERS,
        description=f"A query, a title or a term, of up to {MOST_WORDS} words.",
    )


class ParseBatchRequest(Request):
    items: list[object] = Field(
        strict=True,
        description="Phrases, or /parse requests. A bad one gets an error in its place.",
    )


class Head(TypedDict):
    """The word that names the thing."""

    text: Written
    lemma: Annotated[str, Field(description="Its lemma.")]
    start: Start
    end: End


class Modifier(TypedDict):
    """Read as *head predicate modifier*."""

    text: Written
    start: Start
    end: End
    predicate: Annotated[str, Field(description="One of those that `GET /models` defines.")]
    confidence: Annotated[float, Field(description="The chance that it's true.")]
    source: Source
    parts: NotRequired[
        Annotated[list[Classification], Field(description="Its reading, if it's a compound.")]
    ]


class Parsed(TypedDict):
    """A noun phrase's head, and its modifiers in order. Offsets count Unicode code points."""

    phrase: Written
    head: Annotated[Head | None, Field(description="Null if the phrase names no thing.")]
    modifiers: Annotated[list[Modifier], Field(description="In their order.")]
    flags: Annotated[list[ParseFlag], Field(description=_FLAGS)]


class ParseBatchReply(TypedDict):
    results: Annotated[list[Parsed | Failure], Field(description="One for each item, in order.")]
