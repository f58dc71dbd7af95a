"""Turn untrusted values into requests, or say which field is wrong and how to put it right."""

from collections.abc import Callable, Iterable, Sized
from difflib import get_close_matches
from itertools import islice
from typing import Any, TypeVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from nounsense.errors import InputError
from nounsense.schemas.collection import TextsRequest
from nounsense.schemas.glossary import GlossaryRequest
from nounsense.schemas.parsing import MOST_WORDS, ParseBatchRequest, ParseRequest
from nounsense.schemas.requests import (
    BatchRequest,
    ClassifyRequest,
    DisambiguateRequest,
    ExtractRequest,
    Request,
)
from nounsense.settings import Settings

Item = TypeVar("Item")
Shape = TypeVar("Shape", bound=Request)
Texts = TypeVar("Texts", bound=TextsRequest)

# More than any request has, so a longer object still fails, without an error for each of its keys.
_MOST_FIELDS = 16
_CAUSES = {
    "string_type": 'must be a string, such as "steel".',
    "list_type": "must be a list. Put it in square brackets.",
    "bool_type": "must be true or false.",
    "float_type": "must be a number.",
    "string_too_short": "is empty. Give it a word.",
    "string_pattern_mismatch": "holds a NUL character. Remove it, or check the text's encoding.",
    "string_unicode": "isn't valid Unicode. Check the text's encoding.",
}


def classify_request(value: object, limits: Settings) -> ClassifyRequest:
    request = _validate(ClassifyRequest, value)
    if request.contexts:
        _limit("contexts", request.contexts, limits.max_contexts, "sentences", "Send fewer.")
        for place, sentence in enumerate(request.contexts):
            most, remedy = limits.max_context_characters, "Send one sentence in each."
            _limit(f"contexts/{place}", sentence, most, "characters", remedy)
    return request


def batch_request(value: object, limits: Settings) -> list[ClassifyRequest | InputError]:
    items = _validate(BatchRequest, value).items
    _limit("items", items, limits.max_batch_items, "items", "Split the batch.")
    checked = check_each(lambda item: classify_request(item, limits), items)
    contexts = range(sum(len(it.contexts) for it in checked if isinstance(it, ClassifyRequest)))
    _limit("items", contexts, limits.max_request_contexts, "contexts in all", "Split the batch.")
    return checked


def parse_request(value: object) -> ParseRequest:
    request = _validate(ParseRequest, value)
    words = [word for word in request.phrase.split() if any(map(str.isalnum, word))]
    _limit("phrase", words, MOST_WORDS, "words", "Shorten it, or use extract for running text.")
    return request


def parse_batch_request(value: object, limits: Settings) -> list[ParseRequest | InputError]:
    items = _validate(ParseBatchRequest, value).items
    _limit("items", items, limits.max_batch_items, "items", "Split the batch.")
    phrases = [{"phrase": item} if isinstance(item, str) else item for item in items]
    return check_each(parse_request, phrases)


def extract_request(value: object, limits: Settings) -> ExtractRequest:
    request = _validate(ExtractRequest, value)
    _limit("text", request.text, limits.max_text_characters, "characters", "Send it in parts.")
    return request


def texts_request(shape: type[Texts], value: object, limits: Settings) -> Texts:
    request = _validate(shape, value)
    remedy = "Use the command line or Interpreter for a larger collection."
    _limit("texts", request.texts, limits.max_collection_texts, "texts", remedy)
    characters = range(sum(map(len, request.texts)))
    _limit("texts", characters, limits.max_collection_characters, "characters in all", remedy)
    return request


def disambiguate_request(value: object, limits: Settings) -> DisambiguateRequest:
    request = _validate(DisambiguateRequest, value)
    for field in ("head_associates", "dependent_associates"):
        _limit(field, getattr(request, field) or (), limits.max_associates, "words", "Send fewer.")
    return request


def glossary_request(compound: object, value: object) -> GlossaryRequest:
    fields = {"compound": compound, **value} if isinstance(value, dict) else value
    request = _validate(GlossaryRequest, fields)
    if compound is None:
        raise InputError("`compound` is missing. Add it.", kind="missing-field", field="compound")
    if request.compound != compound:
        raise InputError("`compound` isn't the one in the path. Leave it out.", field="compound")
    return request


def check_each(check: Callable[[Item], Shape], items: Iterable[Item]) -> list[Shape | InputError]:
    """Give each item's request, or the error that stands in its place."""
    checked: list[Shape | InputError] = []
    for item in items:
        try:
            checked.append(check(item))
        except InputError as error:
            checked.append(error.with_traceback(None))
    return checked


def _limit(field: str, value: Sized, most: int, unit: str, remedy: str) -> None:
    if len(value) > most:
        raise _over_limit(field, value, most, unit, remedy)


def _over_limit(field: str, value: Sized, most: int, unit: str, remedy: str) -> InputError:
    message = f"`{field}` has {len(value):,} {unit}, and the limit is {most:,}. {remedy}"
    return InputError(message, kind="limit-exceeded", field=field)


def _validate(shape: type[Shape], value: Any) -> Shape:
    if not isinstance(value, dict):
        fields = ", ".join(shape.model_fields)
        raise InputError(f"A request must be a JSON object. Its fields are: {fields}.")
    if len(value) > _MOST_FIELDS:
        value = dict(islice(value.items(), _MOST_FIELDS))
    try:
        return shape.model_validate(value)
    except ValidationError as error:
        found = error.errors(include_url=False)
    # A mistyped name also makes a field go missing, and the typo is the cause.
    raise _describe(shape, min(found, key=lambda each: each["type"] != "extra_forbidden"))


def _describe(shape: type[Request], error: ErrorDetails) -> InputError:
    steps = [str(step)[:60].replace("~", "~0").replace("/", "~1") for step in error["loc"]]
    field, kind = "/".join(steps), error["type"]
    if kind in ("extra_forbidden", "invalid_key"):
        close = get_close_matches(field, shape.model_fields, n=1)
        remedy = f"Did you mean `{close[0]}`?" if close else "Remove it."
        fields = ", ".join(shape.model_fields)
        message = f"`{field}` isn't a field of this request. {remedy} The fields are: {fields}."
        return InputError(message, kind="unknown-field", field=field)
    if kind == "missing":
        return InputError(f"`{field}` is missing. Add it.", kind="missing-field", field=field)
    if kind == "string_too_long":
        most = error["ctx"]["max_length"]
        return _over_limit(field, error["input"], most, "characters", "Shorten it.")
    cause = _CAUSES.get(kind) or f"{error['msg'].removeprefix('Input ')}."
    return InputError(f"`{field}` {cause}", field=field)
