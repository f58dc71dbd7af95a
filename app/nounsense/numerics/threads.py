"""Keep BLAS on one thread while we use it, and then give the host program its setting back.

Our matrices are small. BLAS's threads gain nothing on them, and wait for each other whenever
another process has a core.
"""

import threading
from contextlib import ContextDecorator
from functools import cached_property
from typing import Any

import numpy  # noqa: F401  (the controller finds only the libraries that are loaded)
from threadpoolctl import ThreadpoolController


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
