"""Build the ASGI application."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import cache

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from fastapi.middleware.cors import CORSMiddleware
from fastapi.routing import APIRoute
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from nounsense import __version__
from nounsense.api import openapi, routes
from nounsense.api.gateway import Gateway
from nounsense.api.metrics import Metrics
from nounsense.api.page import STATIC, PageFiles
from nounsense.api.replies import http_error, parameter_error
from nounsense.api.service import Service
from nounsense.errors import UnavailableError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.settings import Settings

log = logging.getLogger(__name__)


def create_app(settings: Settings | None = None) -> FastAPI:
    """Give the service, with its models loaded. `nounsense serve` forks its workers after this."""
    interpreter = Interpreter(settings)
    _load(interpreter)
    service = Service(interpreter)
    app = FastAPI(
        title="nounsense",
        version=__version__,
        summary="Says how the nouns of an English compound relate, and which senses they carry.",
        servers=[{"url": "."}],
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        exception_handlers={HTTPException: http_error, RequestValidationError: parameter_error},
        telemetry={"tracing": False, "metrics": False, "logs": False},
        lifespan=_lifespan,
    )
    app.state.service = service
    app.state.metrics = Metrics()
    routers = routes.interpret, routes.correct, routes.operate
    for router in routers:
        app.include_router(router)
    app.mount("/docs/assets", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.mount("/static", PageFiles(directory=STATIC))
    ours = [it for router in routers for it in router.routes if isinstance(it, APIRoute)]
    app.add_middleware(Gateway, service=service, metrics=app.state.metrics, routes=ours)
    if service.settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=service.settings.cors_origins,
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", "X-Request-ID"],
            expose_headers=["Retry-After", "X-Request-ID"],
        )
    describe = app.openapi
    app.openapi = cache(lambda: openapi.complete(describe(), service.settings))  # type: ignore[method-assign]
    return app


def _load(interpreter: Interpreter) -> None:
    for name, cause in interpreter.models()["unusable"].items():
        log.warning("The model %s isn't served. %s", name, cause)
    for name in interpreter.catalog.shadowed():
        log.warning("The folder %s isn't served: a built-in model has that name. Rename it.", name)
    try:
        interpreter.warm_up()
    except UnavailableError as error:
        if not interpreter.resolver.remote:
            raise
        log.warning("Starting without the database, and not ready until it answers. %s", error)
    interpreter.close()


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    service: Service = app.state.service
    watching = asyncio.create_task(service.database.watch())
    yield
    watching.cancel()
    service.interpreter.close()
