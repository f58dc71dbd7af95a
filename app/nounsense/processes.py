"""Run a function over many items on this machine's cores, in order and in bounded memory."""

import multiprocessing
import os
import signal
import sys
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import NamedTuple, Protocol, TypeVar

from nounsense.errors import UnavailableError

Item = TypeVar("Item")
Result = TypeVar("Result")
PATIENCE_SECONDS = 10.0


class Mapper(Protocol):
    """The built-in `map`, or a pool's."""

    def __call__(
        self, function: Callable[[Item], Result], items: Iterable[Item], /
    ) -> Iterator[Result]: ...


class Pool(NamedTuple):
    """`check` raises if no result can come any more."""

    executor: Executor
    size: int
    check: Callable[[], object] = lambda: None

    def map(self, function: Callable[[Item], Result], items: Iterable[Item]) -> Iterator[Result]:
        """Yield `function(item)` in order, with only a few items in flight at a time."""
        pending: deque[Future[Result]] = deque()
        for item in items:
            pending.append(self.executor.submit(function, item))
            if len(pending) > 2 * self.size:
                yield self._result(pending.popleft())
        while pending:
            yield self._result(pending.popleft())

    def _result(self, future: Future[Result]) -> Result:
        while not (wait([future], PATIENCE_SECONDS).done or future.cancelled()):
            self.check()
        return future.result()


def core_count() -> int:
    from joblib import cpu_count  # knows about container quotas

    return int(cpu_count())


@contextmanager
def process_pool(
    count: int | None, remedy: str = "Run the command again", fork: bool = False
) -> Iterator[Pool]:
    """Start `count` processes, or one for each core.

    With `fork` they're forked where that is safe, which saves importing again.
    """
    size = count or core_count()
    forks = fork and sys.platform == "linux" and threading.active_count() == 1
    context = multiprocessing.get_context("fork" if forks else "spawn")
    executor = ProcessPoolExecutor(size, context, _start_worker)
    try:
        if forks:
            executor.submit(int)  # forks them all, before the caller can start a thread
        yield Pool(executor, size)
    except BrokenProcessPool:
        raise UnavailableError(
            f"A worker was killed, perhaps for lack of memory. {remedy}, with fewer --workers."
        ) from None
    finally:
        executor.shutdown(cancel_futures=True)


def map_apart(
    function: Callable[[Item], Result], items: Sequence[Item], count: int
) -> Iterator[Result | None]:
    """Yield `function(item)` from other processes, or None for an item that kills its process."""
    done, alone = 0, False
    while done < len(items):
        some = items[done : done + 1] if alone else items[done:]
        try:
            with process_pool(min(count, len(some)), fork=True) as pool:
                for result in pool.map(function, some):
                    done += 1
                    yield result
            alone = False
        except UnavailableError:
            # Any of the items in flight may be to blame, so the first is tried alone.
            if alone:
                done += 1
                yield None
            alone = not alone


def _start_worker() -> None:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # on Ctrl-C, end with no traceback
    import numpy  # noqa: F401  (threadpool_limits reaches only the libraries that are loaded)
    from threadpoolctl import threadpool_limits

    threadpool_limits(1)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    if parent is not None:
        parent.join()
        os._exit(1)
