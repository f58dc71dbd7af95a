"""Run the service: bind, load, fork, and drain on SIGTERM."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from contextlib import ExitStack

import uvicorn

from nounsense.api import logs
from nounsense.api.workers import supervise
from nounsense.errors import InputError
from nounsense.settings import Settings

log = logging.getLogger(__name__)
_BACKLOG = 2048


class _Server(uvicorn.Server):
    async def on_tick(self, counter: int) -> bool:
        parent = multiprocessing.parent_process()
        orphaned = parent is not None and parent.pid != os.getppid()
        return orphaned or await super().on_tick(counter)


def serve(settings: Settings) -> None:
    if settings.workers > 1 and not hasattr(os, "fork"):
        raise InputError("This system can't fork workers. Use one worker, or the Docker image.")
    logs.configure(settings.log_level)
    with ExitStack() as stack:
        listener = stack.enter_context(_bind(settings.host, settings.port))
        if settings.workers > 1:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="nounsense-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        server = _load(settings)
        # uvicorn raises the signal again after draining. With this handler, the exit status is 0.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
        listener.listen(_BACKLOG)
        host, port = listener.getsockname()[:2]
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        log.info("Listening on %s", address)
        if settings.workers == 1:
            server.run([listener])
        else:
            supervise(
                lambda: server.run([listener]),
                settings.workers,
                lambda: server.should_exit,
                settings.drain_seconds,
                listener.close,
            )
        log.info("Stopped.")


def _load(settings: Settings) -> uvicorn.Server:
    gc.disable()
    # prometheus_client chooses its multi-process mode when it's imported.
    from nounsense.api.app import create_app

    config = uvicorn.Config(
        create_app(settings),
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        backlog=_BACKLOG,
        timeout_keep_alive=75,
        timeout_graceful_shutdown=settings.drain_seconds,
    )
    config.load()
    # The collector writes to every object that it visits, which would unshare the workers' pages.
    gc.freeze()
    gc.enable()
    # A small request gives up the GIL many times. Beside a busy thread it waits this long for each.
    sys.setswitchinterval(0.0002)
    return _Server(config)


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    if sys.platform != "win32":
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    try:
        listener.bind((host, port))
    except OSError as error:
        listener.close()
        raise InputError(
            f"Can't listen on {host}, port {port}: {error.strerror}. Give another --host or --port."
        ) from None
    return listener
