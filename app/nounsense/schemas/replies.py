"""What a caller gets: plain dictionaries, which are the HTTP replies' JSON."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field
from typing_extensions import TypedDict

from nounsense.schemas.explanation import Explanation

Flag = Literal[
    "unknown_modifier",
    "unknown_head",
    "uncertain",
    "unclear",
    "lexicalised",
    "name",
    "not_nouns",
    "not_a_phrase",
    "unused_context",
]
_FLAGS = (
    "Reasons for care. `unclear`: doubt about `meaning`. `uncertain`: doubt about `relation`. "
    "`unknown_modifier`, `unknown_head`: the model doesn't know that noun. `lexicalised`: an "
    "idiom. `name`: a proper name. `not_nouns`: the words aren't nouns. `not_a_phrase`: a "
    "sentence, a list or markup. `unused_context`: a sentence wasn't read."
)
_METHODS = (
    "`restriction`: a stored pair of clusters has both words. `extended`: a word is close enough "
    "to join one. `most_frequent`: nothing matched. `associates`: you gave word lists."
)
Source = Annotated[
    Literal["model", "glossary"], Field(description="`glossary` if your own entry answered.")
]
Paraphrase = Annotated[
    str | None, Field(description="Null for an idiom or a name, or if no wording is sure.")
]
_SenseConfidence = Annotated[
    float | None, Field(description="The chance that the key is right. Null where the key is.")
]


class CompoundSenses(TypedDict):
    """The nouns' WordNet 3.0 sense keys. Each is null unless it's likely to be right."""

    modifier: Annotated[str | None, Field(description="The modifier's sense key.")]
    head: Annotated[str | None, Field(description="The head's sense key.")]
    modifier_confidence: _SenseConfidence
    head_confidence: _SenseConfidence
    codes: Annotated[
        list[str], Field(description="The cluster codes that allow the two together, if any do.")
    ]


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
    paraphrase: Paraphrase
    literalness: Annotated[
        float, Field(description="From 0 to 1: how far the whole follows from its parts.")
    ]
    source: Source
    relation: Annotated[str, Field(description="The label with the highest score.")]
    confidence: Annotated[float, Field(description="That score.")]
    scores: Annotated[dict[str, float], Field(description="Probabilities, highest first.")]
    senses: Annotated[CompoundSenses | None, Field(description="Null if neither is likely.")]
    contexts_used: Annotated[int, Field(description="How many of the sentences were read.")]
    flags: Annotated[list[Flag], Field(description=_FLAGS)]
    model: Annotated[str, Field(description="The name of the model that answered.")]
    model_version: Annotated[str, Field(description="Changes whenever the model's folder does.")]
    parts: NotRequired[
        Annotated[list["Classification"], Field(description="For three or more nouns.")]
    ]
    explanation: NotRequired[Annotated[Explanation, Field(description="With `explain`.")]]


class Problem(TypedDict):
    """An error, as in RFC 9457."""

    type: Annotated[str, Field(description="A stable name: `urn:nounsense:problem:KIND`.")]
    title: Annotated[str, Field(description="The kind of problem, in words.")]
    status: Annotated[int, Field(description="The HTTP status.")]
    detail: Annotated[str, Field(description="The cause and the remedy.")]
    field: NotRequired[Annotated[str, Field(description="The name of the bad field.")]]
    pointer: NotRequired[Annotated[str, Field(description="Its JSON Pointer in the request.")]]


class Failure(TypedDict):
    """Stands in the place of a batch's bad item."""

    error: Annotated[Problem, Field(description="What is wrong with the item.")]


class BatchReply(TypedDict):
    results: Annotated[
        list[Classification | Failure], Field(description="One for each item, in order.")
    ]


class Occurrence(Classification):
    """A compound in a text. Offsets count Unicode code points, as Python's slices do."""

    start: Annotated[int, Field(description="Where the compound starts in the text.")]
    end: Annotated[int, Field(description="Where it ends: `text[start:end]` is the compound.")]
    sentence: Annotated[str, Field(description="The sentence that holds it.")]


class ExtractReply(TypedDict):
    compounds: Annotated[list[Occurrence], Field(description="In the order of the text.")]


class Sense(TypedDict):
    key: Annotated[str, Field(description="Its WordNet sense key, such as `fire%2:41:00::`.")]
    offset: Annotated[str, Field(description="Its synset's offset in WordNet's data file.")]
    synonyms: Annotated[list[str], Field(description="The synset's other words.")]
    kind_of: Annotated[
        str | None, Field(description="The first word of the synset above it, if there is one.")
    ]
    score: Annotated[float, Field(description="The chance that this sense is meant.")]


class WordSenses(TypedDict):
    """A word's senses, best first. Their scores sum to 1. A word that WordNet lacks has none."""

    lemma: Annotated[str, Field(description="The word's dictionary form.")]
    senses: Annotated[list[Sense], Field(description="Those that have a score, best first.")]


class Disambiguation(TypedDict):
    head: Annotated[WordSenses, Field(description="The verb, or the noun that is modified.")]
    dependent: Annotated[
        WordSenses, Field(description="The object, subject, adjective or modifying noun.")
    ]
    method: Annotated[
        Literal["restriction", "extended", "most_frequent", "associates"],
        Field(description=_METHODS),
    ]
    codes: Annotated[list[list[str]], Field(description="The pairs of cluster codes that matched.")]
    sublanguage: Annotated[str | None, Field(description="Whose restrictions matched, if any.")]
    unknown_associates: NotRequired[
        Annotated[list[str], Field(description="Those that WordNet lacks, which were left out.")]
    ]
    wordnet: Annotated[str, Field(description="The version of WordNet that the keys belong to.")]


class ModelDescription(TypedDict):
    name: Annotated[str, Field(description="What a request gives as `model`.")]
    version: Annotated[str, Field(description="Changes whenever the model's folder does.")]
    labels: Annotated[list[str], Field(description="The relations that it chooses from.")]
    definitions: Annotated[dict[str, str], Field(description="What each label means.")]
    metrics: Annotated[dict[str, Any], Field(description="Measured when it was trained.")]
    views: Annotated[
        list[str], Field(description="The kinds of evidence that its kernels compare.")
    ]
    uses_contexts: Annotated[bool, Field(description="Whether sentences bear on its relation.")]


class ModelsReply(TypedDict):
    models: Annotated[
        list[ModelDescription], Field(description="The built-in ones, and then your own.")
    ]
    predicates: Annotated[
        dict[str, str], Field(description="What each predicate means, with an example.")
    ]
    unusable: Annotated[
        dict[str, str], Field(description="Folders in NOUNSENSE_MODEL_DIR that fail, and why.")
    ]


class Health(TypedDict):
    status: Annotated[Literal["ok"], Field(description="Anything else comes as an error.")]
