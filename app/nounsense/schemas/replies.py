"""What a caller gets: plain dictionaries, which are the HTTP replies' JSON."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

Flag = Literal[
    "unknown_modifier",
    "unknown_head",
    "uncertain",
    "unclear",
    "lexicalised",
    "name",
    "not_nouns",
    "unused_context",
]


class CompoundSenses(TypedDict):
    """The nouns' WordNet 3.0 sense keys, and the cluster codes that allow them together."""

    modifier: str
    head: str
    codes: list[str]


class Alternative(TypedDict):
    """A predicate, read as *head predicate modifier*."""

    predicate: Annotated[str, Field(description="One of those that `GET /models` defines.")]
    confidence: Annotated[float, Field(description="The chance that it's true.")]


class Meaning(Alternative):
    """The likeliest predicate. Several can be true, so their confidences needn't sum to 1."""

    alternatives: Annotated[
        list[Alternative], Field(description="Others that may be true too, the likeliest first.")
    ]


class Classification(TypedDict):
    """How the nouns of one compound relate."""

    compound: Annotated[str, Field(description="The compound as it was given.")]
    modifier: Annotated[str, Field(description="The modifier's lemma.")]
    head: Annotated[str, Field(description="The head's lemma.")]
    meaning: Annotated[Meaning | None, Field(description="Null for a model with your own labels.")]
    paraphrase: Annotated[
        str | None, Field(description="Null for an idiom or a name, or if no wording is sure.")
    ]
    literalness: Annotated[
        float, Field(description="From 0 to 1: how far the whole follows from its parts.")
    ]
    source: Annotated[
        Literal["model", "glossary"], Field(description="`glossary` if your own entry answered.")
    ]
    relation: Annotated[str, Field(description="The label with the highest score.")]
    confidence: Annotated[float, Field(description="That score.")]
    scores: Annotated[dict[str, float], Field(description="Probabilities, highest first.")]
    senses: Annotated[CompoundSenses | None, Field(description="Null if no restriction matches.")]
    contexts_used: int
    flags: list[Flag]
    model: str
    model_version: str
    parts: NotRequired[
        Annotated[list["Classification"], Field(description="For three or more nouns.")]
    ]
    explanation: NotRequired[Annotated[dict[str, Any], Field(description="With `explain`.")]]


class Problem(TypedDict):
    """An error, as in RFC 9457."""

    type: Annotated[str, Field(description="A stable name: `urn:nounsense:problem:KIND`.")]
    title: str
    status: int
    detail: Annotated[str, Field(description="The cause and the remedy.")]
    field: NotRequired[Annotated[str, Field(description="The name of the bad field.")]]
    pointer: NotRequired[Annotated[str, Field(description="Its JSON Pointer in the request.")]]


class Failure(TypedDict):
    """Stands in the place of a batch's bad item."""

    error: Problem


class BatchReply(TypedDict):
    results: list[Classification | Failure]


class Occurrence(Classification):
    """A compound in a text. Offsets count Unicode code points, as Python's slices do."""

    start: Annotated[int, Field(description="Where the compound starts in the text.")]
    end: Annotated[int, Field(description="Where it ends: `text[start:end]` is the compound.")]
    sentence: Annotated[str, Field(description="The sentence that holds it.")]


class ExtractReply(TypedDict):
    compounds: list[Occurrence]


class Sense(TypedDict):
    key: str
    offset: str
    synonyms: list[str]
    kind_of: str | None
    score: float


class WordSenses(TypedDict):
    """A word's senses, best first. Their scores sum to 1. A word that WordNet lacks has none."""

    lemma: str
    senses: list[Sense]


class Disambiguation(TypedDict):
    head: WordSenses
    dependent: WordSenses
    method: Literal["restriction", "extended", "most_frequent", "associates"]
    codes: list[list[str]]
    sublanguage: Annotated[str | None, Field(description="Whose restrictions matched, if any.")]
    unknown_associates: NotRequired[
        Annotated[list[str], Field(description="Those that WordNet lacks, which were left out.")]
    ]
    wordnet: str


class ModelDescription(TypedDict):
    name: str
    version: str
    labels: list[str]
    definitions: dict[str, str]
    metrics: Annotated[dict[str, Any], Field(description="Measured when it was trained.")]
    views: list[str]
    uses_contexts: bool


class ModelsReply(TypedDict):
    models: list[ModelDescription]
    predicates: Annotated[
        dict[str, str], Field(description="What each predicate means, with an example.")
    ]
    unusable: Annotated[
        dict[str, str], Field(description="Folders in NOUNSENSE_MODEL_DIR that fail, and why.")
    ]


class Health(TypedDict):
    status: Literal["ok"]
