"""Add to FastAPI's description what it can't see: bodies, limits, errors, examples, the key."""

from pathlib import Path
from typing import Any

import orjson
from pydantic import TypeAdapter

from nounsense.api.gateway import OPEN_PATHS
from nounsense.api.replies import PROBLEM_JSON
from nounsense.schemas import collection, glossary, parsing, requests
from nounsense.settings import Settings

RECORDED = Path(__file__).with_name("examples.json")  # by `python -m scripts.build.openapi`
Json = dict[str, Any]
REQUESTS: dict[str, type[requests.Request]] = {
    "/classify": requests.ClassifyRequest,
    "/classify/batch": requests.BatchRequest,
    "/parse": parsing.ParseRequest,
    "/parse/batch": parsing.ParseBatchRequest,
    "/extract": requests.ExtractRequest,
    "/terms": collection.TermsRequest,
    "/graph": collection.GraphRequest,
    "/disambiguate": requests.DisambiguateRequest,
    "/glossary/{compound}": glossary.GlossaryRequest,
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
    shown = orjson.loads(RECORDED.read_bytes())
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            _complete_operation(path, method, operation, settings, shown["requests"].get(path))
            _show_replies(operation, shown["any"] | shown.get(f"{method.upper()} {path}", {}))
    for unused in ("HTTPValidationError", "ValidationError"):
        del schemas[unused]
    return document


def _complete_operation(
    path: str, method: str, operation: Json, settings: Settings, bodies: Json
) -> None:
    statuses = [] if path in ("/health/live", "/metrics") else _STATUSES[method].split()
    operation["responses"].pop("422", None)  # FastAPI's own, which has another shape
    if method in ("post", "put"):
        content = {"schema": _reference(REQUESTS[path].__name__), **_examples(bodies)}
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
    def only(*names: str) -> Json:
        kinds = {n: "string" if n in names else "null" for n in ("compound", "modifier", "head")}
        return {"required": list(names), "properties": {n: {"type": k} for n, k in kinds.items()}}

    fields = {path: schemas[shape.__name__]["properties"] for path, shape in REQUESTS.items()}
    schemas[REQUESTS["/classify"].__name__]["oneOf"] = [only("compound"), only("modifier", "head")]
    contexts = fields["/classify"]["contexts"]
    contexts["maxItems"] = settings.max_contexts
    contexts["items"]["maxLength"] = settings.max_context_characters
    items, phrases = fields["/classify/batch"]["items"], fields["/parse/batch"]["items"]
    items["maxItems"] = phrases["maxItems"] = settings.max_batch_items
    items["items"] = _reference(REQUESTS["/classify"].__name__)
    items["description"] += f" At most {settings.max_request_contexts:,} contexts in all."
    phrases["items"] = {"anyOf": [_reference(REQUESTS["/parse"].__name__), {"type": "string"}]}
    fields["/extract"]["text"]["maxLength"] = settings.max_text_characters
    for texts in (fields["/terms"]["texts"], fields["/graph"]["texts"]):
        texts["maxItems"] = settings.max_collection_texts
        texts["description"] += f" Together, {settings.max_collection_characters:,} characters."
    for side in ("head_associates", "dependent_associates"):
        fields["/disambiguate"][side]["anyOf"][0]["maxItems"] = settings.max_associates


def _reference(name: str) -> Json:
    return {"$ref": f"#/components/schemas/{name}"}
