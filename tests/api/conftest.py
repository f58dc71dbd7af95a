import json
import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import pytest
from fastapi.testclient import TestClient

from nounsense.api.app import create_app


@pytest.fixture(scope="session")
def client():
    with TestClient(create_app()) as shared:
        yield shared


@pytest.fixture(scope="session")
def problem():
    """Check that a reply is an error in the one shape, and give its JSON."""

    def check(reply, status, kind):
        found = reply.json()
        assert (reply.status_code, found["type"]) == (status, f"urn:nounsense:problem:{kind}")
        assert reply.headers["content-type"] == "application/problem+json"
        assert found["status"] == status
        assert found["title"] and found["detail"]
        return found

    return check


@dataclass
class Running:
    process: subprocess.Popen
    log_file: Path
    http: httpx.Client = None

    def log(self):
        lines = self.log_file.read_text().splitlines(keepends=True)
        return [json.loads(line) for line in lines if line.endswith("\n")]


@pytest.fixture(scope="session")
def eventually():
    def wait(condition, seconds=120):
        deadline = time.monotonic() + seconds
        while not (value := condition()):
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.05)
        return value

    return wait


@pytest.fixture(scope="session")
def serving(tmp_path_factory, eventually):
    """Run `nounsense serve` on a free loopback port."""

    @contextmanager
    def start(*options, **variables):
        log_file = tmp_path_factory.mktemp("serve") / "log"
        command = [sys.executable, "-m", "nounsense", "serve", "--port", "0", *options]
        with log_file.open("w") as log:
            process = subprocess.Popen(command, stderr=log, env=os.environ | variables)
        server = Running(process, log_file)

        def address():
            assert process.poll() is None, log_file.read_text()
            messages = [entry["message"] for entry in server.log()]
            return next((it.split()[-1] for it in messages if it.startswith("Listening")), None)

        try:
            with httpx.Client(base_url=eventually(address), timeout=120, trust_env=False) as http:
                server.http = http
                yield server
        finally:
            process.terminate()
            process.wait(60)

    return start


@pytest.fixture(scope="session")
def server(serving):
    with serving() as shared:
        yield shared
