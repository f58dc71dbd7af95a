"""What `explain` adds to a result: how the model came to its `scores`."""

from typing import Annotated, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

ByLabel = dict[str, float]


class ContextReading(TypedDict):
    """How one of the sentences was read."""

    text: Annotated[str, Field(description="The sentence.")]
    used: Annotated[bool, Field(description="Whether it counted.")]
    read_as: Annotated[
        str | None,
        Field(description="What the model saw, with `M:n` and `H:n` for the modifier and head."),
    ]
    reason: Annotated[str | None, Field(description="Why it wasn't used, or null if it was.")]


class Explanation(TypedDict):
    """The model's own reckoning, whatever the glossary says. `context_` fields come only when the
    SVMs for contexts had a sentence to read."""

    margins: Annotated[ByLabel, Field(description="Each label's SVM margin for the bare compound.")]
    intercepts: Annotated[ByLabel, Field(description="The constant part of each margin.")]
    views: Annotated[
        dict[str, ByLabel],
        Field(description="Each view's share. With the intercepts, they add up to the margins."),
    ]
    contexts: Annotated[list[ContextReading], Field(description="One for each sentence, in order.")]
    context_margins: NotRequired[
        Annotated[ByLabel, Field(description="The margins of the SVMs that read the sentences.")]
    ]
    context_intercepts: NotRequired[
        Annotated[ByLabel, Field(description="The constant part of those margins.")]
    ]
    context_views: NotRequired[
        Annotated[dict[str, ByLabel], Field(description="Each view's share of those margins.")]
    ]
    context_weight: NotRequired[Annotated[float, Field(description="How much those SVMs counted.")]]
