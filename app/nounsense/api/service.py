"""What the routes share, and the choice of where each request's work runs."""

from collections.abc import Callable

import orjson

from nounsense.api.bodies import Bodies
from nounsense.api.database import DatabaseWatch
from nounsense.api.lanes import Lane, Turns
from nounsense.interpreter.interpreter import Interpreter
from nounsense.interpreter.operations import OPERATIONS, Operation
from nounsense.schemas.validation import classify_request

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

    async def answer(self, operation: Operation, body: bytes) -> bytes:
        """Parse, check and answer a body, all off the event loop."""

        def work() -> object:
            self.database.require()  # it may have gone away while this waited
            return operation(self.interpreter, self.bodies.parse(body), self.settings)

        return await self.run(work, len(body))

    async def classify(self, body: bytes) -> bytes:
        if len(body) <= _SMALL_BYTES:
            request = classify_request(self.bodies.parse(body), self.settings)
            self.database.require()
            if self.interpreter.catalog.loaded(request.model):
                return _encode(await self.compounds.submit(request, len(body)))
        return await self.answer(OPERATIONS["/classify"], body)


def _encode(result: object) -> bytes:
    if isinstance(result, Exception):
        raise result
    return result if isinstance(result, bytes) else orjson.dumps(result)
