"""What the routes share, and the choice of where each request's work runs."""

from collections.abc import Callable
from typing import TypeVar

import orjson

from nounsense.api.bodies import Bodies
from nounsense.api.database import DatabaseWatch
from nounsense.api.lanes import Lane, Turns
from nounsense.interpreter.interpreter import Interpreter
from nounsense.schemas import validation
from nounsense.settings import Settings

Asked = TypeVar("Asked")
Check = Callable[[object, Settings], Asked]
Work = Callable[[Interpreter, Asked], object]

_SMALL_BYTES = 1024
_MEDIUM_BYTES = 8 * 1024


class Service:
    """Each method gives a reply's body. Only small /classify requests run on the event loop."""

    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        self.settings = interpreter.settings
        self.bodies = Bodies(self.settings)
        self.database = DatabaseWatch(interpreter)
        most = self.settings.max_waiting
        self.compounds = Turns(interpreter.answer, most, blocks=interpreter.resolver.remote)
        self._short = Lane(most, capacity=256 * 1024)
        self._long = Lane(most, capacity=1024 * 1024)
        self._writes = Lane(most, capacity=1024 * 1024)

    async def run(self, work: Callable[[], object], size: int = 0) -> bytes:
        """Do `work` on a thread, where it waits behind no request much larger than `size`."""
        lane = self._short if size <= _MEDIUM_BYTES else self._long
        return await lane.submit(lambda: _encode(work()), size)

    async def write(self, work: Callable[[], object], size: int = 0) -> bytes:
        """Do `work` where no reader waits behind it, as it may wait for the database's lock."""
        self.database.require()
        return await self._writes.submit(lambda: orjson.dumps(work()), size)

    async def answer(self, body: bytes, check: Check[Asked], work: Work[Asked]) -> bytes:
        return await self.run(lambda: work(self.interpreter, self._read(body, check)), len(body))

    async def classify(self, body: bytes) -> bytes:
        if len(body) <= _SMALL_BYTES:
            request = self._read(body, validation.classify_request)
            if self.interpreter.catalog.loaded(request.model):
                return _encode(await self.compounds.submit(request, len(body)))
        return await self.answer(
            body, validation.classify_request, lambda it, one: it.answer([one])[0]
        )

    def _read(self, body: bytes, check: Check[Asked]) -> Asked:
        request = check(self.bodies.parse(body), self.settings)
        self.database.require()
        return request


def _encode(result: object) -> bytes:
    if isinstance(result, Exception):
        raise result
    return result if isinstance(result, bytes) else orjson.dumps(result)
