"""Close a connection that sends nothing, stalls in its headers, or stops reading its replies.

uvicorn times only the silence after a reply, and any byte stops that clock.
"""

import asyncio
from math import inf
from time import monotonic
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.zttp_impl import ZttpProtocol

HEADER_SECONDS, IDLE_SECONDS = 20, 75


class TimedConnection(asyncio.Protocol):
    """Passes everything on to uvicorn's protocol. `timed` says when a request is being served."""

    def __init__(self, app_state: dict[str, Any], **given: Any) -> None:
        # Unlike httptools, zttp limits headers, and keeps the body when Java offers HTTP/2.
        self._http: asyncio.Protocol = ZttpProtocol(
            app_state=app_state | {"connection": self}, **given
        )
        self.deadline = monotonic() + HEADER_SECONDS
        self.requests, self._reading_deadline = 0, inf

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._http.connection_made(transport)
        self._watch(cast(asyncio.Transport, transport))

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        self._http.connection_lost(exc)
        del self._http  # it refers back to us, and the cycle would keep its buffers

    def data_received(self, data: bytes) -> None:
        if not self.requests:
            self.deadline = min(self.deadline, monotonic() + HEADER_SECONDS)
        self._http.data_received(data)

    def pause_writing(self) -> None:
        self._reading_deadline = monotonic() + IDLE_SECONDS
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._reading_deadline = inf
        self._http.resume_writing()

    def _watch(self, transport: asyncio.Transport) -> None:
        if monotonic() > min(self.deadline, self._reading_deadline):
            transport.abort()
        self._timer = asyncio.get_running_loop().call_later(
            HEADER_SECONDS / 10, self._watch, transport
        )


def timed(app: ASGIApp) -> ASGIApp:
    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        connection: TimedConnection = scope["state"]["connection"]
        connection.requests, connection.deadline = connection.requests + 1, inf
        try:
            await app(scope, receive, send)
        finally:
            connection.requests -= 1
            connection.deadline = inf if connection.requests else monotonic() + IDLE_SECONDS

    return serve
