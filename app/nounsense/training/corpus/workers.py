"""Run one function over many shards, on this machine's cores or on a Dask cluster."""

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from threadpoolctl import threadpool_limits

from nounsense.errors import InputError, UnavailableError

Item = TypeVar("Item")
Result = TypeVar("Result")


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
        with self._executor() as (executor, size):
            pending: deque[Future[Result]] = deque()
            for item in items:
                pending.append(executor.submit(function, item))
                if len(pending) > 2 * size:
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()

    @contextmanager
    def _executor(self) -> Iterator[tuple[Executor, int]]:
        if self.scheduler:
            with _cluster(self.scheduler) as found:
                yield found
            return
        from joblib import cpu_count  # knows about container quotas

        size = self.count or cpu_count()
        pool = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker)
        try:
            yield pool, size
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError as error:
        raise InputError('A scheduler needs Dask. Install it: pip install ".[dask]"') from error
    try:
        client: Any = Client(address, timeout=10, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError) as error:
        raise UnavailableError(f"No Dask scheduler answers at {address}: {error}") from error
    with client:
        yield client.get_executor(pure=False), max(1, sum(client.nthreads().values()))


def _start_worker() -> None:
    import numpy  # noqa: F401  (threadpool_limits reaches only the libraries that are loaded)

    threadpool_limits(1)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
