"""Receive a request's body within limits of size, time and memory, and parse it."""

import asyncio

import orjson
from starlette.requests import ClientDisconnect, Request

from nounsense.api.lanes import busy
from nounsense.errors import InputError
from nounsense.settings import Settings

_UPLOAD_SECONDS = 60
# All the unfinished uploads of a worker together may hold this many of the largest body.
_LARGEST_AT_ONCE = 8


def too_slow() -> InputError:
    message = f"The body didn't arrive within {_UPLOAD_SECONDS} seconds. Send it again."
    return InputError(message, kind="body-timeout")


class Bodies:
    def __init__(self, limits: Settings) -> None:
        self._most_bytes = limits.max_body_bytes
        self._room = _LARGEST_AT_ONCE * limits.max_body_bytes
        # The bytes that each unfinished upload holds, the longest silent first.
        self._held: dict[asyncio.Timeout, int] = {}
        lists = limits.max_batch_items + limits.max_request_contexts + limits.max_associates
        self._most_values = max(100_000, 8 * (lists + limits.max_contexts))

    async def read(self, request: Request) -> bytes:
        if (declared := request.headers.get("content-length", "")).isdecimal():
            self._check(int(declared))
        body = bytearray()
        try:
            async with asyncio.timeout(_UPLOAD_SECONDS) as upload:
                while (message := await request.receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    self._check(len(body))
                    if not message.get("more_body"):
                        return bytes(body)
                    self._hold(upload, len(body))
        except TimeoutError:
            if body and upload not in self._held:
                raise busy() from None
            raise too_slow() from None
        finally:
            self._room += self._held.pop(upload, 0)
        raise ClientDisconnect

    def parse(self, body: bytes) -> object:
        """Read strict JSON: no NaN, no lone surrogate, and bounded nesting."""
        if len(body) > self._most_values and _has_more_values(body, self._most_values):
            raise InputError(
                f"The body has over {self._most_values:,} JSON values, which is more than any "
                "request within the limits has. Send it in parts.",
                kind="limit-exceeded",
            )
        try:
            return orjson.loads(body)
        except orjson.JSONDecodeError as error:
            cause = f"{error.msg}, at line {error.lineno}, column {error.colno}"
        raise InputError(
            f"The body isn't valid JSON: {cause if body else 'it is empty'}. "
            "Send one JSON object, in UTF-8.",
            kind="malformed-json",
        )

    def _hold(self, upload: asyncio.Timeout, size: int) -> None:
        """Make room at the cost of stalled uploads, so that they keep no one else out."""
        self._room += self._held.pop(upload, 0) - size
        self._held[upload] = size
        while self._room < 0:
            stalled = next(iter(self._held))
            self._room += self._held.pop(stalled)
            if not stalled.expired():
                stalled.reschedule(0)

    def _check(self, size: int) -> None:
        if size > self._most_bytes:
            raise InputError(
                f"The body is over the limit of {self._most_bytes:,} bytes. Send it in parts.",
                kind="body-too-large",
            )


def _has_more_values(body: bytes, most: int) -> bool:
    """Count the punctuation outside strings. Parsed, empty lists take 30 times their size."""
    pieces = body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * most)
    outside = b"".join(pieces[::2])
    return len(pieces) > 4 * most or sum(map(outside.count, b",[{")) > most
