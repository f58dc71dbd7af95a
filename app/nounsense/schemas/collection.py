"""The requests and replies about a collection of texts: its terms and its graph."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from nounsense.schemas.replies import Flag, Meaning, Paraphrase, Source
from nounsense.schemas.requests import ModelName, Request, Text

GraphFormat = Literal["json", "graphml", "turtle", "jsonld", "neo4j"]


class TextsRequest(Request):
    texts: list[Text] = Field(
        fail_fast=True, description="The documents, in English. The first is named `text 1`."
    )
    model: ModelName = "default"


class TermsRequest(TextsRequest):
    top: int | None = Field(
        default=None, ge=1, le=10**9, strict=True, description="Give only so many. Null gives all."
    )


class GraphRequest(TextsRequest):
    format: GraphFormat = Field(
        default="json",
        description="`json` gives nodes and edges, and the others a file. `neo4j` is a zip file "
        "of the two tables that `neo4j-admin database import` reads.",
    )
    unclear: bool = Field(default=False, strict=True, description="Keep the unclear edges too.")


class Term(TypedDict):
    """A multiword term, with one meaning for the whole collection."""

    term: Annotated[str, Field(description="Its usual spelling, in the singular if that is used.")]
    score: Annotated[
        float, Field(description="How much it belongs to this collection. It may be negative.")
    ]
    count: Annotated[
        int, Field(description="Its occurrences, with its variants' and those in longer terms.")
    ]
    documents: Annotated[int, Field(description="How many documents have it.")]
    variants: Annotated[
        list[str], Field(description="Its other spellings, plurals and abbreviations in the texts.")
    ]
    example: Annotated[str, Field(description="A sentence that has it.")]
    modifier: Annotated[str, Field(description="The modifier's lemma.")]
    head: Annotated[str, Field(description="The head's lemma.")]
    meaning: Annotated[Meaning | None, Field(description="Null for a model with your own labels.")]
    paraphrase: Paraphrase
    relation: Annotated[str, Field(description="The model's likeliest label.")]
    flags: Annotated[
        list[Flag], Field(description="Those of `/classify` that can hold for a term.")
    ]
    source: Source


class TermsReply(TypedDict):
    terms: Annotated[list[Term], Field(description="The best first.")]


class Node(TypedDict):
    """A noun or a compound."""

    id: Annotated[str, Field(description="Its lemmas, in lower case.")]
    count: Annotated[int, Field(description="How often it was found as a compound, or in one.")]
    is_compound: Annotated[bool, Field(description="Whether it was found as a compound.")]


class Edge(TypedDict):
    """Reads as *head predicate modifier*: knife `made_of` steel, or steel knife `kind_of` knife."""

    head: Annotated[str, Field(description="The node that the edge leaves.")]
    predicate: Annotated[
        str, Field(description="One that `GET /models` defines, your model's label, or `kind_of`.")
    ]
    modifier: Annotated[str, Field(description="The node that the edge enters.")]
    confidence: Annotated[
        float, Field(description="The mean chance that it's true. For `kind_of`, the literalness.")
    ]
    count: Annotated[int, Field(description="How many occurrences gave this edge.")]
    source: Source
    unclear: Annotated[bool, Field(description="Whether every one of them was unclear.")]
    compound: Annotated[str, Field(description="The node of the compound that gave the edge.")]
    documents: Annotated[int, Field(description="How many documents gave it.")]
    document: Annotated[str, Field(description="The first of those.")]
    sentence: Annotated[str, Field(description="The sentence in which it was first found.")]


class Graph(TypedDict):
    """The compounds of a collection, as a directed graph."""

    nodes: Annotated[list[Node], Field(description="The commonest first.")]
    edges: Annotated[list[Edge], Field(description="The commonest first.")]
