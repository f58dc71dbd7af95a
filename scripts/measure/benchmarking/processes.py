"""The servers that a measurement starts for itself, on loopback, and stops again."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import psutil

NOUNSENSE = [sys.executable, "-m", "nounsense"]
_START_SECONDS = 180


@dataclass(frozen=True)
class Server:
    port: int
    process: psutil.Process
    ready_seconds: float

    def megabytes(self) -> float:
        return float(self.process.memory_info().rss / 1e6)


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Give a temporary folder, and make its database the only setting, here and in children."""
    with tempfile.TemporaryDirectory(prefix="nounsense-") as folder:
        for name in [name for name in os.environ if name.startswith("NOUNSENSE_")]:
            del os.environ[name]
        os.environ["NOUNSENSE_DATABASE_URL"] = f"sqlite:///{Path(folder) / 'senses.db'}"
        yield Path(folder)


@contextmanager
def running(command: Sequence[str], **variables: str) -> Iterator[Server]:
    """Start a server that takes `--port`, and wait until it's ready. Its log goes to a file."""
    port, started = free_port(), time.perf_counter()
    with tempfile.TemporaryFile() as log:
        arguments = [*command, "--port", str(port)]
        process = subprocess.Popen(arguments, env=os.environ | variables, stderr=log)
        try:
            while not is_ready(port):
                if process.poll() is not None or time.perf_counter() > started + _START_SECONDS:
                    log.seek(0)
                    raise SystemExit(f"{' '.join(command)} didn't start:\n{log.read().decode()}")
                time.sleep(0.02)
            yield Server(port, psutil.Process(process.pid), time.perf_counter() - started)
        finally:
            process.terminate()
            process.wait()


def is_ready(port: int) -> bool:
    connection = HTTPConnection("127.0.0.1", port, timeout=10)
    with suppress(OSError):
        connection.request("GET", "/health/ready")
        with connection.getresponse() as reply:
            connection.close()
            return reply.status == 200
    return False


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def postgres() -> Iterator[tuple[str, Callable[[str], None]]]:
    """Give a throwaway PostgreSQL's URL, and a function that takes "start" or "stop"."""
    found = shutil.which("pg_ctl") or max(
        Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None
    )
    if found is None:
        raise SystemExit("This needs PostgreSQL's pg_ctl. Install the postgresql package.")
    user = "postgres" if os.geteuid() == 0 else None  # PostgreSQL refuses to run as root
    port, password = free_port(), secrets.token_hex()
    with tempfile.TemporaryDirectory(prefix="nounsense-postgres-") as folder:
        (Path(folder) / "password").write_text(password)
        if user:
            shutil.chown(folder, user)
        options = {
            "init": ["-o", "-U postgres -E UTF8 -A scram-sha-256 --pwfile password"],
            "start": ["-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k ''"],
            "stop": ["-m", "fast"],
        }

        def control(action: str) -> None:
            command = [str(found), action, "-s", "-w", "-D", "data", *options[action]]
            subprocess.run(command, cwd=folder, user=user, check=True)

        control("init")
        control("start")
        try:
            yield f"postgresql+psycopg://postgres:{password}@127.0.0.1:{port}/postgres", control
        finally:
            control("stop")
