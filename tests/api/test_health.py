"""The SQLite file is damaged, overwritten or replaced under a running service."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from nounsense.api import database
from nounsense.api.app import create_app

PAIR = {"dependency": "verb-object", "head": "fire", "dependent": "employee"}


@pytest.fixture
def live(interpreter, tmp_path, monkeypatch):
    """A service on its own file, the file, and a backup of it."""
    interpreter.prepare()
    file, backup = (
        Path(shutil.copy(interpreter.resolver.database.name, tmp_path / it)) for it in "ab"
    )
    monkeypatch.setenv("NOUNSENSE_DATABASE_URL", f"sqlite:///{file}")
    with TestClient(create_app()) as client:
        assert client.get("/health/ready").status_code == 200
        yield client, file, backup


def change(file, sql):
    with closing(sqlite3.connect(file)) as connection:
        connection.executescript(sql)


def test_a_zeroed_file_shows_until_it_is_restored(live, problem, eventually, run):
    client, file, backup = live
    file.write_bytes(backup.read_bytes()[:200_000].ljust(backup.stat().st_size, b"\0"))
    problem(client.get("/health/ready"), 503, "database-unavailable")
    problem(client.post("/disambiguate", json=PAIR), 503, "database-unavailable")
    for command in ("status", "upgrade"):
        status, printed = run("db", command)
        assert status == 2 and "damaged" in printed
    shutil.copy(backup, file)
    eventually(lambda: client.get("/health/ready").status_code == 200)
    assert client.post("/disambiguate", json=PAIR).status_code == 200


@pytest.mark.parametrize("restore", [shutil.copy2, shutil.move])
def test_a_restored_file_is_used_at_once(live, restore):
    client, file, backup = live
    # One change to each, so that SQLite's own counter can't tell them apart.
    change(file, "UPDATE sublanguages SET name = 'mine', builtin = 0 WHERE name = 'travel'")
    change(backup, "UPDATE sublanguages SET name = 'ours', builtin = 0 WHERE name = 'travel'")
    assert client.post("/disambiguate", json=PAIR | {"sublanguage": "mine"}).status_code == 200
    restore(backup, file)
    assert client.post("/disambiguate", json=PAIR | {"sublanguage": "ours"}).status_code == 200


def test_a_copy_in_progress_is_not_written_to(live, eventually, caplog):
    client, file, backup = live
    with file.open("wb") as copying:
        assert client.post("/disambiguate", json=PAIR).status_code == 503
        eventually(lambda: "can't be used yet" in caplog.text)
        assert file.stat().st_size == 0
        copying.write(backup.read_bytes())
    eventually(lambda: client.post("/disambiguate", json=PAIR).status_code == 200)
    assert file.read_bytes() == backup.read_bytes()


def test_another_releases_file_is_brought_up_to_date(live, eventually, monkeypatch):
    monkeypatch.setattr(database, "_SETTLE_SECONDS", 0)
    client, file, backup = live
    change(backup, "UPDATE sublanguages SET digest = 'old' WHERE name = 'travel'")
    backup.replace(file)
    assert client.get("/health/ready").status_code == 503
    eventually(lambda: client.get("/health/ready").status_code == 200)
