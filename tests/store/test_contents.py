import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from nounsense.errors import ArtifactError, InputError, UnavailableError
from nounsense.store.contents import Contents, check_name
from nounsense.store.database import Database
from nounsense.store.lookups import Lookups
from nounsense.store.migrate import VERSION_TABLE
from nounsense.store.tables import REVISION, metadata

KILLED_LOAD = """
import os, sys
from nounsense.store.contents import Contents, Load
from nounsense.store.database import Database

def rows():
    yield from ((0, f"word{n}", 1, 1, 1, 1.0) for n in range(20_000))
    os.kill(os.getpid(), 9)

Contents(Database(sys.argv[1])).prepare({"general": "new"}, lambda name: Load("new", [], rows()))
"""


def test_the_migrations_match_the_tables(database, contents):
    with database.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []
    assert contents.revision() == REVISION


def test_lookups(database, contents):
    lookups = Lookups(database)
    rows = lookups.codes("general", 0, "fire", "clerk")
    assert sorted(rows) == [(0, 1, 4, 4, 1.0, 20), (1, 1, 1, 1, 0.25, 10)]
    assert lookups.allowed("general", 0, [("fire", "employee")]) == [(0, 3.0, 1, 4, 1)]
    pairs = [("fire", "gun"), ("fire", "clerk"), ("'; --", '"%s{'), ("fire", "employee")]
    assert sorted(lookups.allowed("general", 0, pairs)) == [(1, 1.0, 1, 4, 1), (3, 3.0, 1, 4, 1)]
    assert lookups.allowed("general", 2, pairs) == lookups.allowed("other", 0, pairs) == []


def test_sqlite_looks_up_by_key_in_the_order_written(tmp_path, tiny, monkeypatch):
    database = Database(f"sqlite:///{tmp_path}/store.sqlite")
    Contents(database).prepare({"general": "fire"}, lambda name: tiny())
    fetch = database.fetch
    monkeypatch.setattr(database, "fetch", lambda sql, it: fetch(f"EXPLAIN QUERY PLAN {sql}", it))
    steps = [row[-1] for row in Lookups(database).allowed("general", 0, [("a", "b")] * 2)]
    assert [("lemma=?" in it) for it in steps if "heads" in it or "dependents" in it] == [True] * 2


def test_a_new_release_refreshes_only_what_is_built_in(contents, tiny):
    contents.add("legal", tiny("sack"))
    mine = sorted(contents.read("legal"))
    contents.prepare({"general": "hire", "legal": "hire", "old": "hire"}, lambda name: tiny("hire"))
    contents.prepare({"general": "hire", "legal": "hire"}, lambda name: pytest.fail("reloaded"))
    assert [(it.name, it.builtin, it.digest, it.senses) for it in contents.list().values()] == [
        ("general", True, "hire", 3),
        ("legal", False, "sack", 3),
    ]
    assert sorted(contents.read("legal")) == mine
    assert {row[2] for row in contents.read("general")} == {"hire", "clerk", "employee"}


def test_replacing_and_removing(contents, tiny):
    contents.add("legal", tiny("sack"))
    with pytest.raises(InputError, match="--replace"):
        contents.add("legal", tiny("hire"))
    with pytest.raises(InputError, match="built-in"):
        contents.add("general", tiny("hire"), replace=True)
    with pytest.raises(InputError, match="built in"):
        contents.remove("general")
    contents.add("legal", tiny("hire"), replace=True)
    assert {row[2] for row in contents.read("legal")} == {"hire", "clerk", "employee"}
    contents.remove("legal")
    with pytest.raises(InputError, match="Use one of: general"):
        contents.find("legal")


def test_starting_together_loads_once(url, tiny):
    loads = []

    def start(_):
        contents = Contents(database := Database(url))
        contents.prepare({"general": "fire"}, lambda name: loads.append(name) or tiny())
        size = contents.find("general").senses
        database.close()
        return size

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(start, range(4))) == [3] * 4
    assert loads == ["general"]


def test_a_killed_load_loses_nothing(url, contents, tiny):
    before = contents.list(), sorted(contents.read("general"))
    assert subprocess.run([sys.executable, "-c", KILLED_LOAD, url]).returncode == -signal.SIGKILL
    assert (contents.list(), sorted(contents.read("general"))) == before
    contents.add("legal", tiny())
    assert contents.find("legal").restrictions == 1


def test_a_newer_schema_is_refused(database, contents, tiny):
    with database.writing() as connection:
        connection.exec_driver_sql(f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(ArtifactError, match="newer nounsense"):
        contents.prepare({"general": "hire"}, lambda name: tiny("hire"))
    assert contents.find("general").digest == "fire"


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_leaves_the_parent_connected(database, contents):
    contents.list()
    if not (child := os.fork()):
        try:
            found = list(contents.list())
            database.close()
            os._exit(found != ["general"])
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    assert list(contents.list()) == ["general"]


def test_a_file_that_is_no_database_is_left_alone(tmp_path, tiny):
    (path := tmp_path / "notes.txt").write_text("My notes. " * 100)
    with pytest.raises(UnavailableError, match="not a database"):
        Contents(Database(f"sqlite:///{path}")).prepare({"general": "fire"}, lambda name: tiny())
    assert path.read_text() == "My notes. " * 100


@pytest.mark.parametrize(
    "text", ["secret", "mysql://u:secret@h/d", "sqlite://", "postgresql://u:a@secret@h:x/d"]
)
def test_a_bad_url_is_explained_and_not_repeated(text):
    with pytest.raises(InputError, match="NOUNSENSE_DATABASE_URL") as raised:
        Database(text)
    assert "secret" not in str(raised.value)


@pytest.mark.parametrize("name", ["", "two words", "a\0", "\ud800", "x" * 65, "legal\n"])
def test_bad_names(name):
    with pytest.raises(InputError, match="can't name"):
        check_name(name)
