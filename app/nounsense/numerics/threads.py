"""How the numerical work uses threads.

Our matrices are small. BLAS's threads gain nothing on them, and wait for each other whenever
another process has a core. So BLAS keeps to one thread while we use it, and a large batch gains a
second core by working ahead.
"""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, ContextDecorator, contextmanager, nullcontext
from functools import cached_property
from typing import Any, TypeVar

import numpy  # noqa: F401  (the controller finds only the libraries that are loaded)
from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")
_AHEAD = 4


class _OneThread(ContextDecorator):
    """The setting is the whole process's, so the first caller sets it and the last restores it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._callers = 0
        self._before: list[tuple[Any, int]] = []

    @cached_property
    def _libraries(self) -> list[Any]:
        return list(ThreadpoolController().select(user_api="blas").lib_controllers)

    def __enter__(self) -> None:
        with self._lock:
            if not self._callers:
                self._before = [(it, n) for it in self._libraries if (n := it.num_threads) != 1]
                for library, _ in self._before:
                    library.set_num_threads(1)
            self._callers += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._callers -= 1
            if not self._callers:
                for library, count in self._before:
                    library.set_num_threads(count)


one_thread = _OneThread()


def worked_ahead(
    work: Callable[[Item], Result], items: Sequence[Item]
) -> AbstractContextManager[Iterator[Result]]:
    """Give `map(work, items)`. If there are several, a thread starts now and keeps a few ahead."""
    return _on_a_thread(work, items) if len(items) > 1 else nullcontext(map(work, items))


@contextmanager
def _on_a_thread(
    work: Callable[[Item], Result], items: Sequence[Item]
) -> Iterator[Iterator[Result]]:
    with ThreadPoolExecutor(1) as thread:
        futures = {at: thread.submit(work, item) for at, item in enumerate(items[:_AHEAD])}

        def result(at: int) -> Result:
            if at + _AHEAD < len(items):
                futures[at + _AHEAD] = thread.submit(work, items[at + _AHEAD])
            # Rather than wait, take over the last item that the thread has yet to start.
            if (
                not futures[at].done()
                and (last := max(futures)) > at + 1
                and futures[last].cancel()
            ):
                futures[last] = Future()
                futures[last].set_result(work(items[last]))
            return futures.pop(at).result()

        yield map(result, range(len(items)))
