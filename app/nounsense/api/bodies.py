"""Receive a request's body within limits of size, time and memory, and parse it."""

import asyncio

import orjson
from starlette.requests import ClientDisconnect, Request

from nounsense.api.lanes import busy
from nounsense.errors import InputError

_UPLOAD_SECONDS = 60
# All the unfinished uploads of a worker together may hold this many of the largest body.
_LARGEST_AT_ONCE = 8


class Bodies:
    def __init__(self, most_bytes: int) -> None:
        self._most_bytes = most_bytes
        self._room = _LARGEST_AT_ONCE * most_bytes

    async def read(self, request: Request) -> bytes:
        for name, value in request.scope["headers"]:
            if name == b"content-length" and value.isdigit():
                self._check(int(value))
        first, more = await self._receive(request)
        if not more:
            self._check(len(first))
            return first
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS):
                return await self._read_rest(request, first)
        except TimeoutError:
            raise InputError(
                f"The body didn't arrive within {_UPLOAD_SECONDS} seconds. Send it again.",
                kind="body-timeout",
            ) from None

    async def _read_rest(self, request: Request, chunk: bytes) -> bytes:
        body, more = bytearray(), True
        try:
            while True:
                self._check(len(body) + len(chunk))
                if len(chunk) > self._room:
                    raise busy()
                self._room -= len(chunk)
                body += chunk
                if not more:
                    return bytes(body)
                chunk, more = await self._receive(request)
        finally:
            self._room += len(body)

    async def _receive(self, request: Request) -> tuple[bytes, bool]:
        message = await request.receive()
        if message["type"] == "http.disconnect":
            raise ClientDisconnect
        return message.get("body", b""), message.get("more_body", False)

    def _check(self, size: int) -> None:
        if size > self._most_bytes:
            raise InputError(
                f"The body is over the limit of {self._most_bytes:,} bytes. Send it in parts.",
                kind="body-too-large",
            )


def parse(body: bytes) -> object:
    """Read strict JSON: no NaN, no lone surrogate, and bounded nesting."""
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        cause = (
            f"{error.msg}, at line {error.lineno}, column {error.colno}" if body else "it's empty"
        )
        raise InputError(
            f"The body isn't valid JSON: {cause}. Send one JSON object, in UTF-8.",
            kind="malformed-json",
        ) from None
