"""Notice when the database goes away, and take it back when it returns."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from nounsense.errors import NounsenseError, UnavailableError
from nounsense.interpreter.interpreter import Interpreter

log = logging.getLogger(__name__)
_PING_SECONDS = 2.0
_RETRY_SECONDS = 0.25


class DatabaseWatch:
    """While the database is away, requests are refused without waiting for it."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._interpreter = interpreter
        self._thread = ThreadPoolExecutor(1)
        self._checking: asyncio.Task[None] | None = None

    def away(self) -> UnavailableError:
        return UnavailableError(
            "The database is away. The service connects again by itself, so retry shortly. "
            "If this lasts, check the database and NOUNSENSE_DATABASE_URL."
        )

    def require(self) -> None:
        if not self._interpreter.prepared:
            raise self.away()

    async def require_answer(self) -> None:
        """Ask the database now. Callers that come together share one question."""
        self.require()
        await asyncio.wait([self.check()], timeout=_PING_SECONDS)
        self.require()

    def check(self) -> asyncio.Task[None]:
        """Start a check, unless one is running."""
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._check())
        return self._checking

    async def watch(self) -> None:
        """Run for the service's lifetime. Setting up may write, so no request ever does it."""
        loop, logged = asyncio.get_running_loop(), ""
        while True:
            if not self._interpreter.prepared:
                try:
                    await loop.run_in_executor(self._thread, self._interpreter.prepare)
                    log.info("The database is back.")
                except Exception as error:
                    # Only a new cause is logged. A driver's own message could quote a password.
                    cause = str(error) if isinstance(error, NounsenseError) else repr(type(error))
                    if cause != logged:
                        log.warning("The database can't be used yet. %s", logged := cause)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _check(self) -> None:
        if not self._interpreter.prepared:
            return
        ping = self._interpreter.resolver.ping
        try:
            async with asyncio.timeout(_PING_SECONDS - 0.1):
                await asyncio.get_running_loop().run_in_executor(self._thread, ping)
        except (NounsenseError, TimeoutError) as error:
            self._interpreter.prepared = False
            log.warning("The database is away. %s", str(error) or "It doesn't answer.")
