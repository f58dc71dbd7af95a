"""Run one function over many shards, on this machine's cores or on a Dask cluster."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

from nounsense.errors import InputError, UnavailableError
from nounsense.processes import PATIENCE_SECONDS, Item, Pool, Result, process_pool

_RESUME = "Run the command again to resume"


@dataclass(frozen=True)
class Workers:
    """`count` processes (by default, one for each core), or the workers of a Dask `scheduler`."""

    count: int | None = None
    scheduler: str | None = None

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield `function(item)` in order, with only a few items in flight at a time."""
        if self.count == 1 and not self.scheduler:
            yield from map(function, items)
            return
        scheduler = self.scheduler
        with _cluster(scheduler) if scheduler else process_pool(self.count, _RESUME) as pool:
            yield from pool.map(function, items)


@contextmanager
def _cluster(address: str) -> Iterator[Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError('A scheduler needs Dask. Install it: pip install ".[dask]"') from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)  # it logs tracebacks
    try:
        client: Any = Client(address, timeout=PATIENCE_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, OverflowError) as error:
        raise UnavailableError(f"No Dask scheduler answers at {address}: {error}") from error

    def check() -> None:
        if client.status != "running":
            raise ConnectionError
        try:
            client.wait_for_workers(1, PATIENCE_SECONDS)
        except TimeoutError:
            raise UnavailableError(
                f"The Dask scheduler at {address} has no workers. Start some: dask worker {address}"
            ) from None

    try:
        check()
        yield Pool(client.get_executor(pure=False), max(1, sum(client.nthreads().values())), check)
    except KilledWorker:
        raise UnavailableError(
            f"Dask's workers keep dying. Give them more memory. {_RESUME}."
        ) from None
    except Exception as error:
        if client.status == "running" and not isinstance(error, CancelledError | ConnectionError):
            raise
        raise UnavailableError(f"The Dask scheduler at {address} went away. {_RESUME}.") from None
    finally:
        with suppress(OSError):
            client.close()
