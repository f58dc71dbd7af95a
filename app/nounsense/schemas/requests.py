"""What a caller sends. The limits that settings can change are checked in `validation`."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

Dependency = Literal["verb-object", "verb-subject", "adjective-noun", "noun-noun"]

_NO_NUL = r"^[^\u0000]*$"
Text = Annotated[str, Field(strict=True, pattern=_NO_NUL)]
Words = Annotated[str, Field(strict=True, min_length=1, max_length=200, pattern=_NO_NUL)]
ModelName = Annotated[
    Words, Field(description="`default`, `fine`, or a folder's name in NOUNSENSE_MODEL_DIR.")
]
Explain = Annotated[bool, Field(strict=True, description="Add `explanation` to each result.")]
Sublanguage = Annotated[
    Words | None,
    Field(description="Whose senses to give, such as `software`. Null is general English."),
]
Associates = Annotated[list[Words], Field(fail_fast=True)]


class Request(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)


class ClassifyRequest(Request):
    """Give `compound`, or `modifier` and `head`, but not both."""

    compound: Words | None = Field(default=None, description="Two to six nouns, as typed.")
    modifier: Words | None = Field(default=None, description="The first noun, or several words.")
    head: Words | None = Field(default=None, description="The second noun, or several words.")
    contexts: list[Text] = Field(
        default_factory=list, fail_fast=True, description="Sentences that hold both nouns."
    )
    model: ModelName = "default"
    explain: Explain = False
    sublanguage: Sublanguage = None


class BatchRequest(Request):
    items: list[object] = Field(
        strict=True, description="A bad item gets an error in its place and spoils no other."
    )


class ExtractRequest(Request):
    text: Text = Field(description="Running text, in English.")
    model: ModelName = "default"
    explain: Explain = False
    sublanguage: Sublanguage = None


class DisambiguateRequest(Request):
    dependency: Dependency = Field(description="How the two words are related in the sentence.")
    head: Words = Field(description="The verb, or the noun that is modified.")
    dependent: Words = Field(description="The object, subject, adjective or modifying noun.")
    sublanguage: Sublanguage = None
    head_associates: Associates | None = Field(
        default=None, description="Words that the head occurs with, in place of the tables."
    )
    dependent_associates: Associates | None = Field(
        default=None, description="Words that the dependent occurs with."
    )
    threshold: float | None = Field(
        default=None,
        ge=0,
        strict=True,
        allow_inf_nan=False,
        description="The least Resnik similarity that joins two associates' senses.",
    )
