"""Run one function over many shards, on this machine's cores or on a Dask cluster."""

import logging
import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from threadpoolctl import threadpool_limits

from nounsense.errors import InputError, UnavailableError

Item = TypeVar("Item")
Result = TypeVar("Result")
_PATIENCE_SECONDS = 10.0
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
        with _cluster(self.scheduler) if self.scheduler else _processes(self.count) as pool:
            pending: deque[Future[Result]] = deque()
            for item in items:
                pending.append(pool.executor.submit(function, item))
                if len(pending) > 2 * pool.size:
                    yield pool.result(pending.popleft())
            while pending:
                yield pool.result(pending.popleft())


class _Pool(NamedTuple):
    """`check` raises if no result can come any more."""

    executor: Executor
    size: int
    check: Callable[[], object] = lambda: None

    def result(self, future: Future[Result]) -> Result:
        while not (wait([future], _PATIENCE_SECONDS).done or future.cancelled()):
            self.check()
        return future.result()


@contextmanager
def _processes(count: int | None) -> Iterator[_Pool]:
    from joblib import cpu_count  # knows about container quotas

    size = count or cpu_count()
    executor = ProcessPoolExecutor(size, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield _Pool(executor, size)
    except BrokenProcessPool:
        raise UnavailableError(
            f"A worker was killed, perhaps for lack of memory. {_RESUME}, with fewer --workers."
        ) from None
    finally:
        executor.shutdown(cancel_futures=True)


@contextmanager
def _cluster(address: str) -> Iterator[_Pool]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise InputError('A scheduler needs Dask. Install it: pip install ".[dask]"') from error
    logging.getLogger("distributed").setLevel(logging.CRITICAL + 1)  # it logs tracebacks
    try:
        client: Any = Client(address, timeout=_PATIENCE_SECONDS, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, OverflowError) as error:
        raise UnavailableError(f"No Dask scheduler answers at {address}: {error}") from error

    def check() -> None:
        if client.status != "running":
            raise ConnectionError
        try:
            client.wait_for_workers(1, _PATIENCE_SECONDS)
        except TimeoutError:
            raise UnavailableError(
                f"The Dask scheduler at {address} has no workers. Start some: dask worker {address}"
            ) from None

    try:
        check()
        yield _Pool(client.get_executor(pure=False), max(1, sum(client.nthreads().values())), check)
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


def _start_worker() -> None:
    import numpy  # noqa: F401  (threadpool_limits reaches only the libraries that are loaded)

    threadpool_limits(1)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
