"""Run the service: bind, load, fork, and drain on SIGTERM."""

import asyncio
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from ipaddress import ip_address

import uvicorn

from nounsense.api import logs
from nounsense.api.workers import supervise
from nounsense.errors import InputError
from nounsense.interpreter.startup import long_lived
from nounsense.settings import Settings, unknown_variables

log = logging.getLogger(__name__)
_BACKLOG = 2048


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, listener: socket.socket) -> None:
        super().__init__(config)
        self._listener = listener

    async def on_tick(self, counter: int) -> bool:
        await self._accept_waiting()
        parent = multiprocessing.parent_process()
        orphaned = parent is not None and parent.pid != os.getppid()
        return orphaned or await super().on_tick(counter)

    async def _accept_waiting(self) -> None:
        """uvloop accepts one connection on each pass of the loop. Under load the rest would wait
        in the kernel for seconds, health probes among them, with no answer and no 503.
        """
        loop, opening = asyncio.get_running_loop(), []
        with suppress(OSError):  # none is waiting, or there's no file descriptor for it yet
            for _ in range(_BACKLOG):
                connection, _ = self._listener.accept()
                opening.append(loop.connect_accepted_socket(self._protocol, connection))
        await asyncio.gather(*opening, return_exceptions=True)

    def _protocol(self) -> asyncio.Protocol:
        make: Callable[..., asyncio.Protocol] = self.config.http_protocol_class
        return make(self.config, self.server_state, self.lifespan.state)


def serve(settings: Settings) -> None:
    if settings.workers > 1 and not hasattr(os, "fork"):
        raise InputError("This system can't fork workers. Use one worker, or the Docker image.")
    logs.configure(settings.log_level)
    for name in unknown_variables():
        log.warning("%s isn't a setting, and is ignored. Check its spelling.", name)
    with ExitStack() as stack:
        listener = stack.enter_context(_bind(settings.host, settings.port))
        if settings.workers > 1:
            folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="nounsense-metrics-"))
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        with long_lived():
            server = _Server(_load(settings), listener)
        # uvicorn raises the signal again after draining. With this handler, the exit status is 0.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
        listener.listen(_BACKLOG)
        host, port = listener.getsockname()[:2]
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        if not settings.api_key and not ip_address(host).is_loopback:
            log.warning("No key is set, so whoever reaches the port may use it: NOUNSENSE_API_KEY.")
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


def _load(settings: Settings) -> uvicorn.Config:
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
    # A small request gives up the GIL many times. Beside a busy thread it waits this long for each.
    sys.setswitchinterval(0.0002)
    return config


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setblocking(False)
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
