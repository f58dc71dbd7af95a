"""What the routes share, and the choice of where each request's work runs."""

from collections.abc import Callable
from functools import partial

import orjson

from nounsense.api.bodies import Bodies
from nounsense.api.database import DatabaseWatch
from nounsense.api.lanes import Pool, Turns, run_each
from nounsense.errors import InputError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.schemas import validation
from nounsense.schemas.replies import BatchReply, Classification, ExtractReply
from nounsense.schemas.requests import ClassifyRequest

_SMALL_BYTES = 1024
_MEDIUM_BYTES = 8 * 1024
Job = Callable[[], bytes]


class Service:
    """Each method takes a request's body and gives the reply's.

    Small, medium and large bodies have a lane each, so none queues behind a larger one.
    """

    def __init__(self, interpreter: Interpreter) -> None:
        self.interpreter = interpreter
        self.settings = interpreter.settings
        self.bodies = Bodies(self.settings)
        self.database = DatabaseWatch(interpreter)
        most, blocks = self.settings.max_waiting, interpreter.resolver.remote
        self._compounds: Turns[ClassifyRequest, Classification] = Turns(
            interpreter.answer, most, blocks
        )
        self._small: Turns[Job, bytes] = Turns(run_each, most, blocks)
        self._medium = Pool(threads=1, capacity=256 * 1024)
        self._large = Pool(threads=1, capacity=1024 * 1024)

    async def classify(self, body: bytes) -> bytes:
        if len(body) > _SMALL_BYTES:
            return await self._run(self._classify, body)
        request = validation.classify_request(self.bodies.parse(body), self.settings)
        self.database.require()
        return orjson.dumps(await self._compounds.submit(request, len(body)))

    async def classify_batch(self, body: bytes) -> bytes:
        return await self._run(self._classify_batch, body)

    async def extract(self, body: bytes) -> bytes:
        return await self._run(self._extract, body)

    async def disambiguate(self, body: bytes) -> bytes:
        lane = self._lane(len(body))
        # Clustering word lists takes far longer than their length suggests.
        if lane is self._small:
            request = validation.disambiguate_request(self.bodies.parse(body), self.settings)
            if request.head_associates or request.dependent_associates:
                lane = self._medium
        return await lane.submit(partial(self._disambiguate, body), len(body))

    async def models(self) -> bytes:
        return await self._medium.submit(lambda: orjson.dumps(self.interpreter.models()), 0)

    async def require_ready(self) -> None:
        if self._compounds.running or self._small.running:
            # Those requests will notice an outage, and a ping would only wait behind them.
            self.database.require()
        else:
            await self.database.require_answer()

    async def _run(self, work: Callable[[bytes], bytes], body: bytes) -> bytes:
        return await self._lane(len(body)).submit(partial(work, body), len(body))

    def _lane(self, size: int) -> Turns[Job, bytes] | Pool:
        if size <= _SMALL_BYTES:
            return self._small
        return self._medium if size <= _MEDIUM_BYTES else self._large

    def _classify(self, body: bytes) -> bytes:
        request = validation.classify_request(self.bodies.parse(body), self.settings)
        self.database.require()
        (result,) = self.interpreter.answer([request])
        if isinstance(result, InputError):
            raise result
        return orjson.dumps(result)

    def _classify_batch(self, body: bytes) -> bytes:
        requests = validation.batch_request(self.bodies.parse(body), self.settings)
        self.database.require()
        return orjson.dumps(BatchReply(results=self.interpreter.answer_batch(requests)))

    def _extract(self, body: bytes) -> bytes:
        request = validation.extract_request(self.bodies.parse(body), self.settings)
        self.database.require()
        return orjson.dumps(ExtractReply(compounds=self.interpreter.answer_text(request)))

    def _disambiguate(self, body: bytes) -> bytes:
        request = validation.disambiguate_request(self.bodies.parse(body), self.settings)
        self.database.require()
        return orjson.dumps(self.interpreter.answer_pair(request))
