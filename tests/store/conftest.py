import os
import uuid

import pytest
from sqlalchemy import NullPool, create_engine, make_url

from nounsense.store.contents import Contents, Load
from nounsense.store.database import Database


@pytest.fixture
def postgres_url():
    """An empty database of this test's own."""
    if not os.environ.get("NOUNSENSE_TEST_POSTGRES_URL"):
        pytest.skip("NOUNSENSE_TEST_POSTGRES_URL doesn't name a PostgreSQL server")
    server = make_url(os.environ["NOUNSENSE_TEST_POSTGRES_URL"]).set(
        drivername="postgresql+psycopg"
    )
    name = f"test_{uuid.uuid4().hex}"
    engine = create_engine(server, isolation_level="AUTOCOMMIT", poolclass=NullPool)
    with engine.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield server.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(params=["sqlite", "postgres"])
def url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path}/new folder #1/store.sqlite"


@pytest.fixture
def tiny():
    """Make a sublanguage in which `verb` takes employee and clerk."""

    def make(verb="fire"):
        pairs = [(1, "verb-object", "1_VO", "1_OV", 10, 20, 4)]
        nouns = [(1, "clerk", 1, 1, 1, 0.25), (1, "employee", 1, 1, 3, 0.75)]
        return Load(verb, pairs, [(0, verb, 1, 4, 4, 1.0), *nouns])

    return make


@pytest.fixture
def database(url):
    opened = Database(url)
    yield opened
    opened.close()


@pytest.fixture
def contents(database, tiny):
    prepared = Contents(database)
    prepared.prepare({"general": "fire"}, lambda name: tiny())
    return prepared
