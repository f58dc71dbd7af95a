import os
import signal
import socket
import subprocess
import sys
import threading
from contextlib import suppress

import httpx
import psutil
import pytest
from prometheus_client.parser import text_string_to_metric_families
from sqlalchemy import create_engine, make_url

from nounsense.store.database import Database

DOOR = {"compound": "car door"}
CLOSE = {"Connection": "close"}


def counted(http, route):
    return sum(
        sample.value
        for family in text_string_to_metric_families(http.get("/metrics", headers=CLOSE).text)
        for sample in family.samples
        if sample.name == "nounsense_requests_total" and sample.labels["route"] == route
    )


def test_it_listens_on_loopback(server):
    assert server.http.base_url.host == "127.0.0.1"


def test_logs_and_metrics_hold_none_of_the_users_text(server, eventually):
    http = server.http
    http.post("/classify", json={"compound": "walrus tusk", "contexts": ["A walrus has a tusk."]})
    http.post("/classify", json={"walrus": "walrus"})
    http.post("/classify", content=b"walrus")
    http.get("/walrus?walrus", headers={"X-Request-ID": "last"})
    (entry,) = eventually(lambda: [it for it in server.log() if it.get("request_id") == "last"])
    assert (entry["route"], entry["status"]) == ("unknown", 404)
    assert "walrus" not in server.log_file.read_text() + http.get("/metrics").text


def test_a_taken_port_is_named(server):
    port = str(server.http.base_url.port)
    command = [sys.executable, "-m", "nounsense", "serve", "--port", port]
    ended = subprocess.run(command, capture_output=True, text=True, timeout=120)
    assert ended.returncode == 2 and port in ended.stderr and "Traceback" not in ended.stderr


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_workers_are_counted_together_replaced_and_drained(serving, eventually, stop, tmp_path):
    with serving("--workers", "2", NOUNSENSE_APIKEY="mistyped", TMPDIR=str(tmp_path)) as server:
        assert "NOUNSENSE_APIKEY isn't a setting" in server.log()[0]["message"]
        http, parent = server.http, psutil.Process(server.process.pid)
        first, second = eventually(lambda: len(parent.children()) == 2 and parent.children())
        for paused in (first, second):  # so that each worker answers some
            paused.suspend()
            try:
                for _ in range(3):
                    assert http.post("/classify", json=DOOR, headers=CLOSE).status_code == 200
            finally:
                paused.resume()
        eventually(lambda: counted(http, "/classify") == 6)

        first.kill()
        eventually(lambda: len(set(parent.children()) - {first}) == 2)
        assert counted(http, "/classify") == 6

        address = http.base_url.host, http.base_url.port
        with socket.create_connection(address, 120) as unfinished:
            body = b'{"compound": "car door"}'
            head = b"POST /classify HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\n"
            unfinished.sendall(head + b"Content-Length: %d\r\n\r\n" % len(body))
            assert unfinished.recv(100).startswith(b"HTTP/1.1 100")
            workers = parent.children()
            server.process.send_signal(stop)
            eventually(lambda: refuses(address))
            unfinished.sendall(body)
            assert unfinished.recv(100).startswith(b"HTTP/1.1 200")
        assert server.process.wait(60) == 0
        assert not any(worker.is_running() for worker in workers)
        assert not list(tmp_path.glob("nounsense-*"))


def test_workers_end_when_their_parent_is_killed(serving, eventually, tmp_path):
    with serving("--workers", "2", TMPDIR=str(tmp_path)) as server:
        assert server.http.get("/health/live").status_code == 200
        server.process.kill()
        eventually(lambda: refuses((server.http.base_url.host, server.http.base_url.port)))


def refuses(address):
    with socket.socket() as probe:
        return probe.connect_ex(address) != 0


class Relay:
    """A loopback port in front of the test database, which can be cut off and restored."""

    def __init__(self, target):
        self.target, self.open, self.sockets = target, False, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if not self.open:
                    near.close()
                    continue
                far = socket.create_connection(self.target)
                self.sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=self.copy, args=ends, daemon=True).start()

    def copy(self, source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)

    def cut(self):
        self.open = False
        while self.sockets:
            with self.sockets.pop() as end, suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


@pytest.fixture
def relayed_postgres():
    if not (given := os.environ.get("NOUNSENSE_TEST_POSTGRES_URL")):
        pytest.skip("NOUNSENSE_TEST_POSTGRES_URL isn't set")
    url, name = make_url(given).set(drivername="postgresql+psycopg"), f"service_{os.getpid()}"
    engine = create_engine(url, isolation_level="AUTOCOMMIT")
    relay = Relay((url.host, url.port or 5432))
    with engine.connect() as admin, relay.listener:
        admin.exec_driver_sql(f"CREATE DATABASE {name}")
        near = url.set(host="127.0.0.1", port=relay.listener.getsockname()[1], database=name)
        yield near.render_as_string(hide_password=False), relay
        relay.cut()
        admin.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    engine.dispose()


def test_the_service_outlives_its_database(
    serving, relayed_postgres, problem, eventually, interpreter
):
    url, relay = relayed_postgres
    with serving(NOUNSENSE_DATABASE_URL=url) as server:
        http: httpx.Client = server.http
        for _ in ("away from the start", "lost while serving"):
            reply = http.post("/classify", json=DOOR)
            problem(reply, 503, "database-unavailable")
            assert reply.headers["retry-after"]
            problem(http.get("/health/ready"), 503, "database-unavailable")
            assert http.get("/health/live").status_code == 200
            relay.open = True
            eventually(lambda: http.get("/health/ready").status_code == 200)
            assert http.post("/classify", json=DOOR).json() == interpreter.classify("car door")
            relay.cut()
        relay.open = True
        eventually(lambda: http.get("/health/ready").status_code == 200)
        with Database(url).writing() as connection:
            connection.exec_driver_sql("DROP TABLE sense_codes")
        problem(http.get("/health/ready"), 503, "database-unavailable")
        eventually(lambda: server.log_file.read_text().count("lacks a table") > 1)
        problem(http.get("/health/ready"), 503, "database-unavailable")
        if password := make_url(url).password:
            assert password not in server.log_file.read_text()
