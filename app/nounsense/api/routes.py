"""The routes. An endpoint's docstring is its description in /docs."""

from typing import Annotated
from urllib.parse import parse_qsl

from fastapi import APIRouter, Query, Request, Response
from fastapi import Path as InPath
from fastapi.openapi.docs import get_swagger_ui_html
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from nounsense.api.editing import check_editor, check_reader
from nounsense.api.openapi import REQUESTS
from nounsense.api.page import page_reply
from nounsense.api.service import Service
from nounsense.documents.graph_files import FORMATS
from nounsense.errors import InputError
from nounsense.interpreter import collection
from nounsense.interpreter.glossary import as_reply
from nounsense.interpreter.interpreter import Interpreter
from nounsense.interpreter.operations import OPERATIONS
from nounsense.schemas import validation
from nounsense.schemas.collection import Graph, GraphRequest, TermsReply
from nounsense.schemas.glossary import GlossaryEntry, GlossaryReply
from nounsense.schemas.parsing import ParseBatchReply, Parsed
from nounsense.schemas.replies import (
    BatchReply,
    Classification,
    Disambiguation,
    ExtractReply,
    Health,
    ModelsReply,
)
from nounsense.settings import Settings

ENTRY = "baby oil"  # the glossary's example in /docs
_OK = b'{"status":"ok"}'
_FIELDS = frozenset(field for shape in REQUESTS.values() for field in shape.model_fields)
Compound = Annotated[str, InPath(description="In any spelling.", examples=[ENTRY])]
Sought = Annotated[str | None, Query(description="Give only the entry that holds for this.")]

interpret = APIRouter(tags=["Interpret"])
correct = APIRouter(tags=["Correct"])
operate = APIRouter(tags=["Operate"])


@interpret.post("/classify", response_model=Classification)
async def classify(request: Request) -> Response:
    """Say how the nouns of a compound relate, and which senses they carry."""
    return _reply(await _service(request).classify(await _body(request)))


@interpret.post("/classify/batch", response_model=BatchReply)
async def classify_batch(request: Request) -> Response:
    """Classify many compounds, in order. A bad item gets an error in its place."""
    return await _post(request, "/classify/batch")


@interpret.post("/parse", response_model=Parsed)
async def parse(request: Request) -> Response:
    """Give the head of a query, a title or a term, and each modifier with its predicate."""
    return await _post(request, "/parse")


@interpret.post("/parse/batch", response_model=ParseBatchReply)
async def parse_batch(request: Request) -> Response:
    """Parse many phrases, in order. A bad item gets an error in its place."""
    return await _post(request, "/parse/batch")


@interpret.post("/extract", response_model=ExtractReply)
async def extract(request: Request) -> Response:
    """Find the compounds in a text. Its other sentences about the same nouns are the contexts."""
    return await _post(request, "/extract")


@interpret.post("/terms", response_model=TermsReply)
async def terms(request: Request) -> Response:
    """Rank the multiword terms of some texts by how much they belong to them."""
    return await _post(request, "/terms")


@interpret.post(
    "/graph",
    response_model=Graph,
    responses={200: {"content": {it.media_type: {} for it in FORMATS.values()}}},
)
async def graph(request: Request) -> Response:
    """Give the compounds of some texts as a graph: in JSON, or as a file for other programs."""
    headers = {}

    def answer(interpreter: Interpreter, value: object, limits: Settings) -> object:
        asked = validation.texts_request(GraphRequest, value, limits)
        ending, headers["Content-Type"], _ = FORMATS[asked.format]
        if asked.format != "json":
            headers["Content-Disposition"] = f'attachment; filename="graph{ending}"'
        return collection.graph(interpreter, asked)

    return Response(await _service(request).answer(answer, await _body(request)), headers=headers)


@interpret.post("/disambiguate", response_model=Disambiguation)
async def disambiguate(request: Request) -> Response:
    """Rank the WordNet senses of two words that stand in a dependency."""
    return await _post(request, "/disambiguate")


@correct.get("/glossary", response_model=GlossaryReply)
async def glossary(request: Request, compound: Sought = None) -> Response:
    """List your own entries, which overrule the models."""
    service = _service(request)
    check_reader(request, service.settings)
    service.database.require()
    interpreter, editable = service.interpreter, service.settings.edit

    def listed() -> list[GlossaryEntry]:
        if compound is None:
            return interpreter.glossary()
        return [as_reply(entry)] if (entry := interpreter.entries().find(compound)) else []

    return _reply(await service.run(lambda: GlossaryReply(entries=listed(), editable=editable)))


@correct.put("/glossary/{compound:path}", response_model=GlossaryEntry)
async def put_entry(request: Request, compound: Compound) -> Response:
    """Store an entry, in place of any for the same compound. It needs `serve --edit`."""
    service = _service(request)
    check_editor(request, service.settings)
    body = await _body(request)

    def store() -> GlossaryEntry:
        asked = validation.glossary_request(compound, service.bodies.parse(body))
        return service.interpreter.store_entry(asked)

    return _reply(await service.write(store, len(body)))


@correct.delete("/glossary/{compound:path}", status_code=204)
async def remove_entry(request: Request, compound: Compound) -> Response:
    """Remove a compound's entry. It needs `serve --edit`."""
    service = _service(request)
    check_editor(request, service.settings)
    await service.write(lambda: service.interpreter.remove_entry(compound))
    return Response(status_code=204)


@operate.get("/models", response_model=ModelsReply)
async def models(request: Request) -> Response:
    """List the models, with their labels, definitions and measured accuracy."""
    service = _service(request)
    return _reply(await service.run(service.interpreter.models))


@operate.get("/health/live", response_model=Health)
async def live() -> Response:
    """Answer for as long as the process runs."""
    return _reply(_OK)


@operate.get("/health/ready", response_model=Health)
async def ready(request: Request) -> Response:
    """Answer 200 when the models are loaded and the database answers, and 503 otherwise."""
    await _service(request).database.require_answer()
    return _reply(_OK)


@operate.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Give Prometheus the counts and durations of requests, over all workers."""
    return Response(request.app.state.metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@operate.get("/", include_in_schema=False)
async def page(request: Request) -> Response:
    return page_reply(_service(request).settings.edit)


@operate.get("/docs", include_in_schema=False)
async def docs() -> Response:
    """Every URL is relative, so that it works behind any path prefix."""
    return get_swagger_ui_html(
        openapi_url="openapi.json",
        title="nounsense",
        swagger_js_url="docs/assets/swagger-ui-bundle.js",
        swagger_css_url="docs/assets/swagger-ui.css",
        swagger_favicon_url="docs/assets/favicon.png",
        swagger_ui_parameters={"tryItOutEnabled": True, "validatorUrl": None},
    )


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


def _reply(body: bytes) -> Response:
    return Response(body, media_type="application/json")


async def _post(request: Request, path: str) -> Response:
    return _reply(await _service(request).answer(OPERATIONS[path], await _body(request)))


async def _body(request: Request) -> bytes:
    """Take JSON under any content type, as `curl -d` sends it. FastAPI's own bodies refuse that."""
    if query := request.scope["query_string"]:
        for name, _ in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
            if name in _FIELDS:
                raise InputError(
                    f"`{name}` is in the URL, where it isn't read. Put it in the body."
                )
    return await _service(request).bodies.read(request)
