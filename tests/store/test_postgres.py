"""libpq's URLs, PgBouncer, and a PostgreSQL database that has lost a table."""

import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path
from urllib.parse import quote

import psycopg
import pytest
from sqlalchemy import make_url

from nounsense.errors import InputError, UnavailableError
from nounsense.store import postgres
from nounsense.store.contents import Contents
from nounsense.store.database import Database


@pytest.fixture
def pooler(postgres_url):
    """The folder of a PgBouncer's socket. It's in transaction mode, with one session for all."""
    if not (program := shutil.which("pgbouncer", path=f"{os.environ['PATH']}:/usr/sbin")):
        pytest.skip("needs pgbouncer")
    url, user = make_url(postgres_url), "nobody" if os.geteuid() == 0 else None
    target = f"host={url.host} port={url.port or 5432} dbname={url.database} user={url.username}"
    target += f" password={url.password}" * bool(url.password)
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "ini").write_text(
            f"[databases]\npooled = {target}\n[pgbouncer]\nunix_socket_dir = {folder}\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 1\n"
        )
        if user:
            shutil.chown(folder, user)
        with subprocess.Popen([program, "-q", f"{folder}/ini"], user=user) as process:
            try:
                while not Path(folder, ".s.PGSQL.6432").exists():
                    assert process.poll() is None
                    time.sleep(0.01)
                yield folder
            finally:
                process.kill()


@pytest.mark.parametrize("form", ["me@{}:6432/pooled", "/pooled?host={}&port=6432&user=me"])
def test_behind_pgbouncer_on_a_socket_nothing_reaches_other_clients(pooler, tiny, form):
    url = "postgresql://" + form.format(quote(pooler, safe=""))
    for database in (Database(url), Database(url)):
        (contents := Contents(database)).prepare({"general": "fire"}, lambda name: tiny())
        assert all(list(contents.list()) == ["general"] for _ in range(10))
        database.close()
    with psycopg.connect(url) as other:
        assert other.execute(
            "SELECT name FROM pg_settings WHERE source = 'session'"
        ).fetchall() in (
            [],
            [("application_name",)],
        )
        assert other.execute("SELECT * FROM pg_prepared_statements").fetchall() == []


def test_the_first_host_that_answers_is_used(postgres_url):
    url = make_url(postgres_url)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        hosts = f"@127.0.0.1:{deaf.getsockname()[1]},"
        database = Database(postgres_url.replace("@", hosts) + "?target_session_attrs=read-write")
        assert database.fetch("SELECT current_database()", {}) == [(url.database,)]
    database.close()


def test_a_password_may_hold_a_slash_and_is_never_shown():
    database = Database("postgresql://me:a/b%40c@one:1,two:2/name?options=-csearch_path=x")
    assert database.url.query["password"] == "a/b@c"
    assert database.name == "(dbname=name host=one,two port=1,2)"


@pytest.mark.parametrize("place", ["h:x/d", "h:99999/d", "a:1,b:-2/d", "h/d?port=abc"])
def test_a_bad_port_is_named(place):
    with pytest.raises(InputError, match="port must be a number"):
        Database(f"postgresql://u@{place}")


def test_a_slow_lookup_is_cancelled_on_the_server(postgres_url, monkeypatch):
    monkeypatch.setattr(postgres, "LOOKUP_SECONDS", 0.6)
    database = Database(postgres_url)
    with pytest.raises(UnavailableError):
        database.fetch("SELECT pg_sleep(60)", {})
    sleeping = "SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
    assert any(database.fetch(sleeping, {}) == [] for _ in range(1_000))
    database.close()


def test_a_missing_table_is_named(database, contents):
    contents.verify()
    with database.writing() as connection:
        connection.exec_driver_sql("DROP TABLE sense_codes")
    with pytest.raises(UnavailableError, match=r"lacks a table.*sense_codes"):
        contents.verify()
