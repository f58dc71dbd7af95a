"""PostgreSQL goes away, as seen through a relay on loopback that the test controls."""

import select
import socket
import threading
from contextlib import suppress

import pytest
from sqlalchemy import make_url

from nounsense.errors import UnavailableError
from nounsense.store import postgres
from nounsense.store.contents import Contents
from nounsense.store.database import Database


class Relay:
    def __init__(self, server):
        self.server, self.state, self.peers = server, "up", {}
        self.listener = socket.create_server(("127.0.0.1", 0))
        self.lock = threading.Lock()

    def run(self):
        while self.state != "stopped":
            with self.lock:
                ready = select.select([self.listener, *self.peers], [], [], 0)[0]
                for source in ready if self.state != "frozen" else ():
                    with suppress(OSError, KeyError):
                        self.serve(source)
            select.select([], [], [], 0.001)

    def serve(self, source):
        if source is not self.listener:
            if data := source.recv(65536):
                self.peers[source].sendall(data)
            else:
                for end in (self.peers.pop(self.peers[source]), self.peers.pop(source)):
                    end.close()
        elif self.state == "up":
            client, server = source.accept()[0], socket.create_connection(self.server)
            self.peers |= {client: server, server: client}
        else:
            source.accept()[0].close()

    def cut(self, state):
        with self.lock:
            self.state = state
            while self.peers:
                self.peers.popitem()[0].close()


@pytest.fixture
def relayed(postgres_url, tiny, monkeypatch):
    monkeypatch.setattr(postgres, "LOOKUP_SECONDS", 0.5)
    url = make_url(postgres_url)
    relay = Relay((url.host, url.port or 5432))
    (thread := threading.Thread(target=relay.run)).start()
    url = url.set(host="127.0.0.1", port=relay.listener.getsockname()[1])
    database = Database(url.set(password=url.password or "s3cret").render_as_string(False))
    try:
        (contents := Contents(database)).prepare({"general": "fire"}, lambda name: tiny())
        contents.list()
        yield relay, contents, database
    finally:
        database.close()
        relay.cut("stopped")
        thread.join()
        relay.listener.close()


def test_a_restart_between_requests_goes_unnoticed(relayed):
    relay, contents, _ = relayed
    relay.cut("up")
    assert list(contents.list()) == ["general"]


def test_an_outage_is_explained_and_ends_by_itself(relayed):
    relay, contents, database = relayed
    relay.cut("down")
    for _ in range(2):
        with pytest.raises(UnavailableError, match="isn't available") as raised:
            contents.list()
        assert database.url.query["password"] not in str(raised.value)
    relay.cut("up")
    assert list(contents.list()) == ["general"]


def test_a_frozen_server_is_given_up_on(relayed):
    relay, contents, _ = relayed
    relay.state = "frozen"
    with pytest.raises(UnavailableError):
        contents.list()
    relay.cut("up")
    assert list(contents.list()) == ["general"]


def test_an_empty_database_names_the_remedy(postgres_url):
    with pytest.raises(UnavailableError, match="nounsense db upgrade"):
        Contents(Database(postgres_url)).list()
