"""The one layer around the routes: request ids, the key, errors, metrics and the access log."""

import hmac
import logging
import random
import re
from collections.abc import Sequence
from hashlib import sha256
from http import HTTPMethod
from time import perf_counter

from fastapi.routing import APIRoute
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nounsense.api.logs import log_request
from nounsense.api.metrics import Metrics
from nounsense.api.replies import problem_reply
from nounsense.api.service import Service
from nounsense.errors import InputError, UnavailableError
from nounsense.schemas.problems import BusyError, problem, problem_of
from nounsense.schemas.replies import Problem

log = logging.getLogger(__name__)

OPEN_PATHS = frozenset({"/", "/docs", "/openapi.json", "/health/live", "/health/ready"})
_ASSETS = ("/static/", "/docs/assets/")
_METHODS = frozenset(HTTPMethod.__members__)
_REQUEST_ID = re.compile(rb"[A-Za-z0-9._-]{1,64}")
_CLIENT_LEFT = 499


class Gateway:
    def __init__(
        self, app: ASGIApp, service: Service, metrics: Metrics, routes: Sequence[APIRoute]
    ) -> None:
        self._app = app
        self._database, self._compounds = service.database, service.compounds
        self._metrics = metrics
        self._paths = OPEN_PATHS.union(route.path_format for route in routes)
        self._templates = [route for route in routes if route.param_convertors]
        key = service.settings.api_key
        self._key = sha256(key.get_secret_value().encode()).digest() if key else None

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        started = perf_counter()
        headers = dict(scope["headers"])
        request_id = _request_id(headers.get(b"x-request-id"))
        method = scope["method"] if scope["method"] in _METHODS else "OTHER"
        route = self._route(scope["path"].removeprefix(scope.get("root_path", "")))
        status = 0

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], (b"x-request-id", request_id.encode())]
            await send(message)

        try:
            if self._key and route not in OPEN_PATHS and route != "assets":
                _authorise(headers.get(b"authorization", b""), self._key)
            if route == "/classify":
                self._compounds.require_room()  # in a flood, refusing must cost next to nothing
            await self._app(scope, receive, send_marked)
        except ClientDisconnect:
            status = _CLIENT_LEFT
        except Exception as error:
            found = self._describe(error, request_id)
            if not status:
                await problem_reply(found)(scope, receive, send_marked)
        seconds = perf_counter() - started
        self._metrics.record(method, route, status, seconds)
        log_request(request_id, method, route, status, seconds)

    def _route(self, path: str) -> str:
        """Name a path for logs and metrics. An unknown one is the user's text, so it's left out."""
        if path in self._paths:
            return path
        for route in self._templates:
            if route.path_regex.match(path):
                return route.path_format
        return "assets" if path.startswith(_ASSETS) else "unknown"

    def _describe(self, error: Exception, request_id: str) -> Problem:
        if isinstance(error, InputError | BusyError):
            return problem_of(error)
        if isinstance(error, UnavailableError):
            self._database.check()
            # The cause may name the database's host, which is for the operator's log alone.
            return problem_of(self._database.away())
        log.error("A request failed.", exc_info=error, extra={"request_id": request_id})
        detail = f"The service failed. Its log has the place, under request id {request_id}."
        return problem("internal-error", detail)


def _request_id(given: bytes | None) -> str:
    if given is not None and _REQUEST_ID.fullmatch(given):
        return given.decode()
    return random.randbytes(8).hex()  # `random` seeds itself again in a forked worker


def _authorise(header: bytes, expected: bytes) -> None:
    scheme, _, key = header.partition(b" ")
    # Digests are of one length, so the time taken tells neither the key's content nor its length.
    if hmac.compare_digest(sha256(key.strip()).digest(), expected) and scheme.lower() == b"bearer":
        return
    cause = "The key is wrong." if header else "This service needs a key."
    raise InputError(f"{cause} Send the header `Authorization: Bearer KEY`.", kind="unauthorized")
