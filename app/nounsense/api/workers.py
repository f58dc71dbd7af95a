"""Several workers under gunicorn. They are forked, and share the memory of what was loaded."""

import signal
from collections.abc import Callable
from os import getppid

import uvicorn
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.base import Worker


class Supervisor(BaseApplication):  # type: ignore[misc]
    """Replaces a worker that dies or hangs. `run` ends by exiting the process."""

    def __init__(
        self, config: uvicorn.Config, listener: int, count: int, on_exit: Callable[[], None]
    ):
        self._config = config
        self._options = {
            "bind": f"fd://{listener}",
            "workers": count,
            "worker_class": _Worker,
            "logger_class": _Logger,
            "graceful_timeout": (config.timeout_graceful_shutdown or 0) + 2,
            "control_socket_disable": True,
            # On Ctrl-C gunicorn would drop the requests in progress.
            "when_ready": lambda _: signal.signal(
                signal.SIGINT, lambda *_: signal.raise_signal(signal.SIGTERM)
            ),
            "on_exit": lambda _: on_exit(),
        }
        super().__init__()

    def load_config(self) -> None:
        for name, value in self._options.items():
            self.cfg.set(name, value)

    def load(self) -> Callable[[], uvicorn.Server]:
        return lambda: uvicorn.Server(self._config)


class _Worker(Worker):  # type: ignore[misc]
    def run(self) -> None:
        server: uvicorn.Server = self.wsgi()

        async def heartbeat() -> None:
            self.notify()
            server.should_exit |= not self.alive or self.ppid != getppid()

        server.config.callback_notify, server.config.timeout_notify = heartbeat, 0
        server.run([listener.sock for listener in self.sockets])


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True
