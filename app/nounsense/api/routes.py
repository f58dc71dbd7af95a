"""The routes. An endpoint's docstring is its description in /docs."""

from collections.abc import Awaitable, Callable
from pathlib import Path
from urllib.parse import parse_qsl

from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse, PlainTextResponse
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from nounsense.api.openapi import REQUESTS
from nounsense.api.service import Service
from nounsense.errors import InputError
from nounsense.schemas.replies import (
    BatchReply,
    Classification,
    Disambiguation,
    ExtractReply,
    Health,
    ModelsReply,
)

STATIC = Path(__file__).with_name("static")
_JSON = "application/json"
_OK = b'{"status":"ok"}'
_PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:",
    "X-Content-Type-Options": "nosniff",
}
_FIELDS = frozenset(field for shape in REQUESTS.values() for field in shape.model_fields)

interpret = APIRouter(tags=["Interpret"])
operate = APIRouter(tags=["Operate"])


@interpret.post("/classify", response_model=Classification)
async def classify(request: Request) -> Response:
    """Say how the nouns of a compound relate, and which senses they carry."""
    return await _post(request, Service.classify)


@interpret.post("/classify/batch", response_model=BatchReply)
async def classify_batch(request: Request) -> Response:
    """Classify many compounds, in order. A bad item gets an error in its place."""
    return await _post(request, Service.classify_batch)


@interpret.post("/extract", response_model=ExtractReply)
async def extract(request: Request) -> Response:
    """Find the compounds in a text. Its other sentences about the same nouns are the contexts."""
    return await _post(request, Service.extract)


@interpret.post("/disambiguate", response_model=Disambiguation)
async def disambiguate(request: Request) -> Response:
    """Rank the WordNet senses of two words that stand in a dependency."""
    return await _post(request, Service.disambiguate)


@operate.get("/models", response_model=ModelsReply)
async def models(request: Request) -> Response:
    """List the models, with their labels, definitions and measured accuracy."""
    return Response(await _service(request).models(), media_type=_JSON)


@operate.get("/health/live", response_model=Health)
async def live() -> Response:
    """Answer for as long as the process runs."""
    return Response(_OK, media_type=_JSON)


@operate.get("/health/ready", response_model=Health)
async def ready(request: Request) -> Response:
    """Answer 200 when the models are loaded and the database answers, and 503 otherwise."""
    await _service(request).require_ready()
    return Response(_OK, media_type=_JSON)


@operate.get("/metrics", response_class=PlainTextResponse)
async def metrics(request: Request) -> Response:
    """Give Prometheus the counts and durations of requests, over all workers."""
    return Response(request.app.state.metrics.render(), media_type=CONTENT_TYPE_PLAIN_0_0_4)


@operate.get("/", include_in_schema=False)
async def page() -> Response:
    return FileResponse(STATIC / "index.html", headers=_PAGE_HEADERS)


def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def _post(request: Request, answer: Callable[[Service, bytes], Awaitable[bytes]]) -> Response:
    if query := request.scope["query_string"]:
        for name, _ in parse_qsl(query.decode("latin-1"), keep_blank_values=True):
            if name in _FIELDS:
                raise InputError(
                    f"`{name}` is in the URL, where it isn't read. Put it in the body."
                )
    service = _service(request)
    return Response(await answer(service, await service.bodies.read(request)), media_type=_JSON)
