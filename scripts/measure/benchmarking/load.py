"""A light HTTP load generator for a server on loopback. httpx would cost more than the server."""

import asyncio
import statistics
from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from time import perf_counter
from typing import cast

import httptools
import orjson

Body = Callable[[], object] | None
_REPLY_SECONDS = 60
_MOST_CONNECTIONS = 900  # under the usual limit of 1,024 open files
NO_REPLY = 0


@dataclass
class Tally:
    """Each request's duration by its status. `unsent` counts those that found no connection."""

    durations: defaultdict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    seconds: float = 0.0
    unsent: int = 0

    @property
    def statuses(self) -> Counter[int]:
        return Counter({status: len(times) for status, times in self.durations.items()})

    @property
    def rate(self) -> float:
        return self.statuses[200] / self.seconds

    def percentile(self, status: int, percent: int) -> float:
        times = self.durations.get(status, [0.0])
        return statistics.quantiles(times * 2, n=100, method="inclusive")[percent - 1]


class _Connection(asyncio.Protocol):
    """Keeps one request in flight, and calls `on_reply` when it ends either way."""

    def __init__(self, tally: Tally, on_reply: Callable[["_Connection"], None]) -> None:
        self._tally, self._on_reply = tally, on_reply
        self._parser = httptools.HttpResponseParser(self)
        self.sent_at: float | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)

    def send(self, path: str, body: Body) -> None:
        content = orjson.dumps(body()) if body else b""
        head = f"{'POST' if body else 'GET'} {path} HTTP/1.1\r\nHost: localhost\r\n"
        head += f"Content-Type: application/json\r\nContent-Length: {len(content)}\r\n\r\n"
        self.sent_at = perf_counter()
        self.transport.write(head.encode() + content)

    def data_received(self, data: bytes) -> None:
        self._parser.feed_data(data)

    def on_message_complete(self) -> None:
        self._record(self._parser.get_status_code())
        self._on_reply(self)

    def connection_lost(self, exc: Exception | None) -> None:
        self._record(NO_REPLY)

    def _record(self, status: int) -> None:
        if self.sent_at is not None:
            self._tally.durations[status].append(perf_counter() - self.sent_at)
            self.sent_at = None


async def closed_loop(port: int, path: str, body: Body, connections: int, seconds: float) -> Tally:
    """Each connection sends its next request as soon as it has a reply."""
    tally, sending = Tally(), True

    def on_reply(connection: _Connection) -> None:
        tally.seconds = perf_counter() - started
        if sending:
            connection.send(path, body)

    pool = await _connect(port, connections, tally, on_reply)
    started = perf_counter()
    for connection in pool:
        connection.send(path, body)
    await asyncio.sleep(seconds)
    sending = False
    await _finish(pool)
    return tally


async def open_loop(port: int, path: str, body: Body, rate: float, seconds: float) -> Tally:
    """Send at a fixed rate, however slowly the replies come."""
    tally, sent = Tally(seconds=seconds), 0
    idle: list[_Connection] = []
    pool = await _connect(port, min(int(rate * 10) + 1, _MOST_CONNECTIONS), tally, idle.append)
    idle += pool
    started = perf_counter()
    while (elapsed := perf_counter() - started) < seconds:
        for _ in range(int(elapsed * rate) - sent):
            sent += 1
            while idle and idle[-1].transport.is_closing():  # the server ends those left unused
                idle.pop()
            if idle:
                idle.pop().send(path, body)
            else:
                tally.unsent += 1
        await asyncio.sleep(max(0.001, 1 / rate))
    await _finish(pool)
    return tally


async def _connect(
    port: int, count: int, tally: Tally, on_reply: Callable[[_Connection], None]
) -> list[_Connection]:
    connect = asyncio.get_running_loop().create_connection
    return [
        (await connect(lambda: _Connection(tally, on_reply), "127.0.0.1", port))[1]
        for _ in range(count)
    ]


async def _finish(pool: list[_Connection]) -> None:
    deadline = perf_counter() + _REPLY_SECONDS
    while any(it.sent_at for it in pool) and perf_counter() < deadline:
        await asyncio.sleep(0.01)
    for connection in pool:
        connection.transport.close()
    await asyncio.sleep(0.01)
