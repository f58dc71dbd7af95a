"""Notice when the database goes away or is damaged, and take it back when it returns."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor
from time import monotonic

from nounsense.errors import NounsenseError, UnavailableError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.senses.shipped import shipped_digests

log = logging.getLogger(__name__)
_CHECK_SECONDS, _RETRY_SECONDS = 2.0, 0.25
# A file that changed so lately may be a backup on its way in, and must not be written to.
_SETTLE_SECONDS = 5.0


class DatabaseWatch:
    """While the database is away, requests are refused without waiting for it."""

    def __init__(self, interpreter: Interpreter) -> None:
        self._resolver = interpreter.resolver
        # Setting up may write, so from here on `watch` does it, and no request.
        self._ready, interpreter.prepared = interpreter.prepared, True
        self._thread = ThreadPoolExecutor(1)
        self._checking: asyncio.Task[None] | None = None
        self._verified: object = ()  # the file's stamp when it was last found sound

    def away(self) -> UnavailableError:
        return UnavailableError(
            "The database is away or damaged. The service connects again by itself, so retry "
            "shortly. If this lasts, the service's log has the cause."
        )

    def require(self) -> None:
        if not self._ready:
            raise self.away()

    async def require_answer(self) -> None:
        """Ask the database now, unless it's a file that hasn't changed."""
        if self._ready and self._resolver.database.stamp() != self._verified:
            await asyncio.wait([self.check()], timeout=_CHECK_SECONDS + 0.1)
        self.require()

    def check(self) -> asyncio.Task[None]:
        """Start a check, unless one is running."""
        if self._checking is None or self._checking.done():
            self._checking = asyncio.create_task(self._check())
        return self._checking

    async def watch(self) -> None:
        """Run for the service's lifetime."""
        loop, logged = asyncio.get_running_loop(), ""
        seen, settled = self._resolver.database.stamp(), 0.0
        while True:
            if (stamp := self._resolver.database.stamp()) != seen:
                seen, settled = stamp, monotonic() + _SETTLE_SECONDS
            if not self._ready:
                try:
                    await loop.run_in_executor(self._thread, self._verify, monotonic() > settled)
                    self._ready, logged = True, ""
                    log.info("The database is back.")
                except Exception as error:
                    # Only a new cause is logged. A driver's own message could quote a password.
                    cause = str(error) if isinstance(error, NounsenseError) else repr(type(error))
                    if cause != logged:
                        log.warning("The database can't be used yet. %s", logged := cause)
            await asyncio.sleep(_RETRY_SECONDS)

    async def _check(self) -> None:
        try:
            if self._ready:
                async with asyncio.timeout(_CHECK_SECONDS if self._resolver.remote else None):
                    await asyncio.get_running_loop().run_in_executor(self._thread, self._verify)
        except (NounsenseError, TimeoutError) as error:
            self._ready = False
            log.warning("The database is away. %s", str(error) or "It doesn't answer.")

    def _verify(self, set_up: bool = False) -> None:
        resolver = self._resolver
        if set_up:
            resolver.prepare()
        stamp = resolver.database.stamp()
        resolver.contents.verify()
        # A restored file may be another release's. Replicas of two releases may share a server.
        if not resolver.remote and not resolver.contents.is_current(shipped_digests()):
            raise UnavailableError("Another release set it up.")
        self._verified = stamp or ()
