"""Add to FastAPI's description what it can't see: bodies, limits, errors, examples, the key."""

from typing import Any

import orjson
from pydantic import TypeAdapter

from nounsense.api.examples import EXAMPLES, REPLIES
from nounsense.api.gateway import OPEN_PATHS
from nounsense.api.replies import PROBLEM_JSON
from nounsense.schemas.collection import GraphRequest, TermsRequest
from nounsense.schemas.glossary import GlossaryRequest
from nounsense.schemas.parsing import ParseBatchRequest, ParseRequest
from nounsense.schemas.requests import (
    BatchRequest,
    ClassifyRequest,
    DisambiguateRequest,
    ExtractRequest,
    Request,
)
from nounsense.settings import Settings

Json = dict[str, Any]
REQUESTS: dict[str, type[Request]] = {
    "/classify": ClassifyRequest,
    "/classify/batch": BatchRequest,
    "/parse": ParseRequest,
    "/parse/batch": ParseBatchRequest,
    "/extract": ExtractRequest,
    "/terms": TermsRequest,
    "/graph": GraphRequest,
    "/disambiguate": DisambiguateRequest,
    "/glossary/{compound}": GlossaryRequest,
}
_ERRORS = {
    "401": "A key is set, and the request lacks it.",
    "403": "The service is read-only, or this caller may not edit.",
    "404": "There is no such entry.",
    "408": "The body took too long to arrive.",
    "413": "The body is too large.",
    "422": "Any other bad input.",
    "503": "Busy, or the database is away. Retry after the seconds in `Retry-After`.",
}
_STATUSES = {
    "get": "503",
    "post": "408 413 422 503",
    "put": "403 408 413 422 503",
    "delete": "403 404 422 503",
}


def complete(document: Json, settings: Settings) -> Json:
    schemas = document["components"]["schemas"]
    for shape in REQUESTS.values():
        schemas[shape.__name__] = TypeAdapter(shape).json_schema()
    _add_rules(schemas, settings)
    document["components"]["securitySchemes"] = {
        "key": {"type": "http", "scheme": "bearer", "description": "NOUNSENSE_API_KEY, if set."}
    }
    replies = orjson.loads(REPLIES.read_bytes())
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            _complete_operation(path, method, operation, settings)
            _show_replies(operation, replies["any"] | replies.get(f"{method.upper()} {path}", {}))
    for unused in ("HTTPValidationError", "ValidationError"):
        del schemas[unused]
    return document


def _complete_operation(path: str, method: str, operation: Json, settings: Settings) -> None:
    statuses = [] if path in ("/health/live", "/metrics") else _STATUSES[method].split()
    operation["responses"].pop("422", None)  # FastAPI's own, which has another shape
    if method in ("post", "put"):
        content = {"schema": _reference(REQUESTS[path].__name__), **_examples(EXAMPLES[path])}
        operation["requestBody"] = {"required": True, "content": {"application/json": content}}
    if path not in OPEN_PATHS:
        statuses.insert(0, "401")
        operation["security"] = [{"key": []}] if settings.api_key else [{}, {"key": []}]
    for status in statuses:
        operation["responses"][status] = {
            "description": _ERRORS[status],
            "content": {PROBLEM_JSON: {"schema": _reference("Problem")}},
        }


def _show_replies(operation: Json, recorded: Json) -> None:
    for status, response in operation["responses"].items():
        for media_type, values in recorded.get(status, {}).items():
            response["content"][media_type] |= _examples(values)


def _examples(values: Json) -> Json:
    return {"examples": {name: {"value": value} for name, value in values.items()}}


def _add_rules(schemas: Json, settings: Settings) -> None:
    def field(shape: type[Request], name: str) -> Json:
        found: Json = schemas[shape.__name__]["properties"][name]
        return found

    def only(*names: str) -> Json:
        kinds = {n: "string" if n in names else "null" for n in ("compound", "modifier", "head")}
        return {"required": list(names), "properties": {n: {"type": k} for n, k in kinds.items()}}

    schemas[ClassifyRequest.__name__]["oneOf"] = [only("compound"), only("modifier", "head")]
    contexts = field(ClassifyRequest, "contexts")
    contexts["maxItems"] = settings.max_contexts
    contexts["items"]["maxLength"] = settings.max_context_characters
    items = field(BatchRequest, "items")
    items["maxItems"] = settings.max_batch_items
    items["items"] = _reference(ClassifyRequest.__name__)
    items["description"] += f" At most {settings.max_request_contexts:,} contexts in all."
    phrases = field(ParseBatchRequest, "items")
    phrases["maxItems"] = settings.max_batch_items
    phrases["items"] = {"anyOf": [_reference(ParseRequest.__name__), {"type": "string"}]}
    field(ExtractRequest, "text")["maxLength"] = settings.max_text_characters
    for shape in (TermsRequest, GraphRequest):
        texts = field(shape, "texts")
        texts["maxItems"] = settings.max_collection_texts
        texts["description"] += f" Together, {settings.max_collection_characters:,} characters."
    for side in ("head_associates", "dependent_associates"):
        field(DisambiguateRequest, side)["anyOf"][0]["maxItems"] = settings.max_associates


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}
