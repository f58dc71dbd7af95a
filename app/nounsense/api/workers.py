"""Several workers under gunicorn. They are forked, and share the memory of what was loaded."""

import signal
from os import getppid

import uvicorn
from gunicorn.app.base import BaseApplication
from gunicorn.glogging import Logger
from gunicorn.workers.base import Worker


class Supervisor(BaseApplication):  # type: ignore[misc]
    """Replaces a worker that dies or hangs. `run` ends by exiting the process."""

    def __init__(self, server: uvicorn.Server, **options: object):
        self.server, self._options = server, options
        super().__init__()

    def load_config(self) -> None:
        ours = {"worker_class": _Worker, "logger_class": _Logger, "when_ready": _drain_on_ctrl_c}
        for name, value in {**ours, "control_socket_disable": True, **self._options}.items():
            self.cfg.set(name, value)

    def load(self) -> object:
        return self.server.config.app


def _drain_on_ctrl_c(_: object) -> None:
    signal.signal(signal.SIGINT, lambda *_: signal.raise_signal(signal.SIGTERM))


class _Worker(Worker):  # type: ignore[misc]
    def run(self) -> None:
        server: uvicorn.Server = self.app.server

        async def heartbeat() -> None:
            self.notify()
            server.should_exit |= not self.alive or self.ppid != getppid()

        server.config.callback_notify, server.config.timeout_notify = heartbeat, 0
        server.run([listener.sock for listener in self.sockets])


class _Logger(Logger):  # type: ignore[misc]
    def setup(self, cfg: object) -> None:
        self.error_log.propagate = True
