import socket

import psutil
import pytest

MEGABYTES = 1024 * 1024
POSTS = ["/classify", "/classify/batch", "/extract", "/disambiguate"]
MANY = 4 * MEGABYTES // 3 - 100
BODIES = {
    "empty": b"",
    "not json": b"compound=car+door",
    "not utf-8": b'{"compound": "caf\xe9 door"}',
    "nan": b'{"compound": NaN, "threshold": Infinity}',
    "huge number": b'{"threshold": 1' + b"0" * 100_000 + b"}",
    "lone surrogate": rb'{"compound": "car \ud800", "text": "\udc00"}',
    "surrogate key": rb'{"\ud800": 1}',
    "raw nul": b'{"compound": "car\0door"}',
    "escaped nul": rb'{"compound": "car\u0000door", "text": "\u0000"}',
    "deep lists": b"[" * 1_000_000 + b"]" * 1_000_000,
    "deep objects": b'{"items":' * 900 + b"1" + b"}" * 900,
    "many lists": b'{"items":[' + b"[]," * MANY + b"[]]}",
    "many wrong contexts": b'{"compound":"a b","contexts":[' + b"{}," * MANY + b"1]}",
    "many keys": b"{" + b"".join(b'"%d":1,' % number for number in range(300_000)) + b'"a":1}',
    "long key": b'{"' + b"k" * 3 * MEGABYTES + b'":1}',
}


@pytest.fixture(scope="module")
def capped(server):
    """The server, allowed 250 MB of data beyond what it has."""
    if not hasattr(psutil, "RLIMIT_DATA"):
        pytest.skip("only Linux can cap another process's memory")
    server.http.post("/extract", json={"text": "car door " * 2_000})
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_DATA)
    process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 250 * MEGABYTES, before[1]))
    yield server.http
    process.rlimit(psutil.RLIMIT_DATA, before)


@pytest.mark.parametrize("name", BODIES)
def test_a_hostile_body_gets_a_short_422(capped, name):
    for path in POSTS:
        reply = capped.post(path, content=BODIES[name])
        assert (reply.status_code, reply.json()["status"]) == (422, 422)
        assert reply.headers["content-type"] == "application/problem+json"
        assert len(reply.content) < 1_000


@pytest.mark.parametrize("path", POSTS)
def test_a_large_body_gets_a_413(capped, problem, path):
    problem(capped.post(path, content=b" " * (4 * MEGABYTES + 1)), 413, "body-too-large")


def test_a_chunked_body_is_not_held_past_the_limit(capped, problem):
    chunks = (b" " * MEGABYTES for _ in range(300))
    problem(capped.post("/extract", content=chunks), 413, "body-too-large")


def test_a_chunked_body_within_the_limit_is_read(capped):
    chunks = [b'{"compound":', *[b" " * MEGABYTES] * 3, b'"car door"}']
    assert capped.post("/classify", content=iter(chunks)).json()["head"] == "door"


def test_a_declared_length_is_refused_before_the_body_comes(capped):
    with socket.create_connection((capped.base_url.host, capped.base_url.port), 60) as connection:
        connection.sendall(
            b"POST /extract HTTP/1.1\r\nHost: x\r\nContent-Length: 9999999999\r\n\r\n"
        )
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


def test_punctuation_in_strings_is_only_text(capped):
    text = '\\"' + ",[{" * 60_000 + "\\"
    assert capped.post("/extract", json={"text": text}).json() == {"compounds": []}
