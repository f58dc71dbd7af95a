"""Keep several forked workers running. They share the memory of what was loaded before."""

import logging
import multiprocessing
import time
from collections.abc import Callable
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

log = logging.getLogger(__name__)
_CHECK_SECONDS = 0.2


def supervise(
    work: Callable[[], None],
    count: int,
    stopping: Callable[[], bool],
    drain_seconds: float,
    stop_listening: Callable[[], None],
) -> None:
    """Replace any worker that dies. Once `stopping`, let each finish its requests."""
    workers = [_start(work) for _ in range(count)]
    try:
        while not stopping():
            if wait([worker.sentinel for worker in workers], _CHECK_SECONDS):
                time.sleep(_CHECK_SECONDS)  # a worker that can't start must not spin the machine
            for place, worker in enumerate(workers):
                if not worker.is_alive() and not stopping():
                    log.error("Worker %s ended (%s). Replacing it.", worker.pid, worker.exitcode)
                    workers[place] = _start(work)
    finally:
        stop_listening()
        for worker in workers:
            worker.terminate()
        deadline = time.monotonic() + drain_seconds + 2
        for worker in workers:
            worker.join(max(0, deadline - time.monotonic()))
            worker.kill()


def _start(work: Callable[[], None]) -> BaseProcess:
    worker = multiprocessing.get_context("fork").Process(target=work)
    worker.start()
    return worker
