"""Run the service: bind, load, fork, and drain on SIGTERM."""

import gc
import logging
import os
import shutil
import signal
import socket
import sys
import tempfile
from contextlib import ExitStack
from ipaddress import ip_address

import uvicorn

from nounsense.api import logs
from nounsense.api.connections import IDLE_SECONDS, TimedConnection, timed
from nounsense.api.editing import NEEDS_KEY
from nounsense.errors import InputError
from nounsense.interpreter.startup import long_lived
from nounsense.numerics.threads import one_thread
from nounsense.settings import Settings, unknown_variables

log = logging.getLogger(__name__)


def serve(settings: Settings) -> None:
    if settings.workers > 1 and not hasattr(os, "fork"):
        raise InputError("This system can't fork workers. Use one worker, or the Docker image.")
    logs.configure(settings.log_level)
    # A small request gives up the GIL many times. Beside a busy thread it waits this long for each.
    sys.setswitchinterval(0.0002)
    # A batch keeps thousands of objects until it's answered, and looking them over frees nothing.
    gc.set_threshold(50_000)
    for name in unknown_variables():
        log.warning("%s isn't a setting, and is ignored. Check its spelling.", name)
    with ExitStack() as stack:
        listener = stack.enter_context(_bind(settings.host, settings.port))
        exposed = not settings.api_key and not ip_address(listener.getsockname()[0]).is_loopback
        if exposed and settings.edit:
            raise InputError(f"{NEEDS_KEY} Or leave out --host or --edit.")
        if settings.workers > 1:
            os.environ["PROMETHEUS_MULTIPROC_DIR"] = tempfile.mkdtemp(prefix="nounsense-metrics-")
            stack.callback(shutil.rmtree, os.environ["PROMETHEUS_MULTIPROC_DIR"])
        with long_lived():
            server = uvicorn.Server(configure(settings))
        stack.enter_context(one_thread)  # the process is ours, so no request need set it
        # uvicorn raises the signal again after draining. With this handler, the exit status is 0.
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
        listener.listen(server.config.backlog)
        host, port = listener.getsockname()[:2]
        address = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        if exposed:
            log.warning("No key is set, so whoever reaches the port may use it: NOUNSENSE_API_KEY.")
        log.info("Listening on %s", address)
        stack.callback(log.info, "Stopped.")
        if settings.workers == 1:
            server.run([listener])
        elif not server.should_exit:
            from nounsense.api.workers import Supervisor

            # A forked worker exits through this block too, and mustn't clean up.
            clean_up = stack.pop_all().close
            Supervisor(
                server,
                bind=f"fd://{listener.detach()}",
                workers=settings.workers,
                graceful_timeout=settings.drain_seconds + 2,
                on_exit=lambda _: clean_up(),
            ).run()


def configure(settings: Settings) -> uvicorn.Config:
    # prometheus_client chooses its multi-process mode when it's imported.
    from nounsense.api.app import create_app

    return uvicorn.Config(
        timed(create_app(settings)),
        http=TimedConnection,
        # uvloop accepts one connection on each pass. Under load, health probes would wait seconds.
        loop="asyncio",
        ws="none",
        lifespan="on",
        log_config=None,
        access_log=False,
        proxy_headers=False,
        server_header=False,
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=settings.drain_seconds,
    )


def _bind(host: str, port: int) -> socket.socket:
    listener = socket.socket(socket.AF_INET6 if ":" in host else socket.AF_INET)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # connections inherit it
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
