"""Where a request's work runs, and how much may wait. Past that the answer is 503, at once."""

import asyncio
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from nounsense.errors import UnavailableError
from nounsense.schemas.problems import BusyError

Item = TypeVar("Item")
Result = TypeVar("Result")

# Work grows with a body's length, by a few microseconds a byte. So bytes measure it.
_TURN_BYTES = 8 * 1024
_LONE_REQUESTS = 15


def busy() -> BusyError:
    return BusyError("The service has all the work it can hold. Send this again in a moment.")


class Turns(Generic[Item, Result]):
    """Small requests. Those that arrive together are answered together, in turns of a few ms.

    Nothing waits for company: a turn begins on the event loop's next pass. If it finds one request
    alone, the next few are answered on arrival. `work` runs on the loop itself unless it `blocks`.
    If it fails on an item, the exception is that item's result.
    """

    def __init__(
        self, work: Callable[[list[Item]], Sequence[Result]], most_waiting: int, blocks: bool
    ) -> None:
        self._work, self._most_waiting = work, most_waiting
        self._thread = ThreadPoolExecutor(1) if blocks else None
        self._waiting: deque[tuple[Item, int, asyncio.Future[Result | Exception]]] = deque()
        self._running, self._on_arrival = False, 0

    def require_room(self) -> None:
        if len(self._waiting) >= self._most_waiting:
            raise busy()

    def submit(self, item: Item, size: int) -> asyncio.Future[Result | Exception]:
        self.require_room()
        loop = asyncio.get_running_loop()
        future: asyncio.Future[Result | Exception] = loop.create_future()
        if self._on_arrival:
            self._on_arrival -= 1
            future.set_result(self._attempt([item])[0])
            return future
        self._waiting.append((item, size, future))
        if not self._running:
            self._running = True
            loop.call_soon(self._take_turn, loop)
        return future

    def _take_turn(self, loop: asyncio.AbstractEventLoop) -> None:
        items, futures, room = [], [], _TURN_BYTES
        while self._waiting and room > 0:
            item, size, future = self._waiting.popleft()
            items.append(item)
            futures.append(future)
            room -= size

        def finish(results: Sequence[Result | Exception]) -> None:
            for future, result in zip(futures, results, strict=True):
                if not future.cancelled():
                    future.set_result(result)
            self._running = bool(self._waiting)
            if self._running:
                loop.call_soon(self._take_turn, loop)

        if self._thread:
            working = loop.run_in_executor(self._thread, self._attempt, items)
            working.add_done_callback(lambda done: finish(done.result()))
        else:
            self._on_arrival = _LONE_REQUESTS if len(items) == 1 and not self._waiting else 0
            finish(self._attempt(items))

    def _attempt(self, items: list[Item]) -> Sequence[Result | Exception]:
        try:
            return self._work(items)
        except Exception as error:
            if len(items) == 1 or isinstance(error, UnavailableError):
                return [error] * len(items)
        # One caller's request must not fail another's.
        return [self._attempt([item])[0] for item in items]


class Lane:
    """Jobs on one thread, in order. It holds `most_waiting`, or as few as 4 that fill its bytes."""

    def __init__(self, most_waiting: int, capacity: int) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._most_waiting, self._capacity = most_waiting, capacity
        self._costs: dict[asyncio.Future[bytes], int] = {}

    def submit(self, job: Callable[[], bytes], size: int) -> asyncio.Future[bytes]:
        cost, costs = min(size, self._capacity // 4), self._costs
        if len(costs) >= self._most_waiting or cost + sum(costs.values()) > self._capacity:
            raise busy()
        future = asyncio.get_running_loop().run_in_executor(self._thread, job)
        costs[future] = cost
        future.add_done_callback(costs.pop)
        return future
