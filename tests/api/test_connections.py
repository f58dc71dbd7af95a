"""Real clients, slow ones and silent ones, on a real socket."""

import shutil
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import httpx
import pytest
import uvicorn

from nounsense import Interpreter, Settings
from nounsense.api import bodies, connections
from nounsense.api.server import configure

DOOR = b'{"compound": "car door"}'
LARGEST = 100_000
JAVA = """
import java.net.URI;
import java.net.http.*;

class Post {
  public static void main(String[] given) throws Exception {
    var client = HttpClient.newHttpClient();
    var request = HttpRequest.newBuilder(URI.create(given[0]))
        .POST(HttpRequest.BodyPublishers.ofString(given[1])).build();
    for (int turn = 0; turn < 2; turn++)
      System.out.println(client.send(request, HttpResponse.BodyHandlers.ofString()).body());
  }
}
"""


@pytest.fixture(scope="module")
def address():
    """The server in this process, so that a test can shorten its time limits."""
    server = uvicorn.Server(configure(Settings(max_body_bytes=LARGEST)))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        (thread := threading.Thread(target=server.run, args=([listener],))).start()
        yield listener.getsockname()
        server.should_exit = True
        thread.join()


@pytest.fixture
def http(address):
    with httpx.Client(base_url="http://{}:{}".format(*address), trust_env=False) as client:
        yield client


def head(length):
    return b"POST /classify HTTP/1.1\r\nHost: x\r\nContent-Length: %d\r\n\r\n" % length


def until_closed(connection):
    received = b""
    with suppress(ConnectionError):
        while data := connection.recv(65536):
            received += data
    return received


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"", b""),
        (b"POST /classify HTTP/1.1\r\nHo", b""),
        (head(50), b"408"),
        (head(50) + b"{", b"408"),
        (head(LARGEST + 1) + b"{", b"413"),
        (head(len(DOOR)) + DOOR + b"POST /cla", b"200"),
    ],
)
def test_a_stalled_connection_is_closed(address, monkeypatch, sent, status):
    monkeypatch.setattr(connections, "HEADER_SECONDS", 0.5)
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.2)
    monkeypatch.setattr(bodies, "_UPLOAD_SECONDS", 0.1)
    with socket.create_connection(address, 30) as connection:
        connection.sendall(sent)
        assert until_closed(connection)[9:12] == status


def test_headers_that_drip_are_cut_off(address, monkeypatch):
    monkeypatch.setattr(connections, "HEADER_SECONDS", 0.3)
    with socket.create_connection(address, 30) as connection, pytest.raises(ConnectionError):
        connection.sendall(b"GET / HTTP/1.1\r\nX: ")
        for _ in range(1_000):
            connection.sendall(b"x")
            threading.Event().wait(0.02)


def test_a_slow_answer_is_waited_for(http, monkeypatch):
    monkeypatch.setattr(connections, "HEADER_SECONDS", 0.3)
    monkeypatch.setattr(Interpreter, "answer_texts", lambda *_: threading.Event().wait(0.6) or [[]])
    assert http.post("/extract", json={"text": "x"}).status_code == 200


@pytest.mark.parametrize("piece", [b"x" * 1_000, b"x: y\r\n" * 200], ids=["long", "many"])
def test_endless_headers_are_refused(address, piece):
    with socket.create_connection(address, 30) as connection, pytest.raises(ConnectionError):
        connection.sendall(b"GET /health/live HTTP/1.1\r\nHost: x\r\nX: ")
        for _ in range(30_000):
            connection.sendall(piece)


def test_stalled_uploads_keep_no_one_out(address, http):
    with ExitStack() as stack:
        for _ in range(20):
            stalled = stack.enter_context(socket.create_connection(address, 30))
            stalled.sendall(head(LARGEST) + b" " * (LARGEST - 1))
        for _ in range(3):
            assert http.post("/classify", content=DOOR.ljust(LARGEST)).status_code == 200


def test_a_small_costly_request_holds_neither_health_nor_compounds(http, monkeypatch):
    started, release = threading.Event(), threading.Event()
    monkeypatch.setattr(
        Interpreter, "answer_texts", lambda *_: started.set() or (release.wait(30) and [[]])
    )
    with ThreadPoolExecutor(1) as thread:
        costly = thread.submit(http.post, "/extract", json={"text": "x"})
        assert started.wait(30)
        assert http.get("/health/ready").status_code == 200
        assert http.post("/classify", content=DOOR).status_code == 200
        assert not costly.done()
        release.set()


@pytest.mark.parametrize("program", ["curl", "java"])
def test_a_client_that_offers_http2_is_answered(server, tmp_path, program):
    if not shutil.which(program):
        pytest.skip(f"needs {program} on PATH")
    url = str(server.http.base_url.join("/classify"))
    (tmp_path / "Post.java").write_text(JAVA)
    arguments = {
        "curl": ["-s", "--noproxy", "*", "--http2", "-d", DOOR, url, url],
        "java": ["-XX:TieredStopAtLevel=1", "Post.java", url, DOOR],
    }
    ended = subprocess.run([program, *arguments[program]], cwd=tmp_path, capture_output=True)
    assert ended.stdout.count(b'"head":"door"') == 2, ended
    assert "upgrade" not in server.log_file.read_text()
