import sqlite3
from contextlib import closing

import pytest

from nounsense.store.glossary import Entry, GlossaryRows


@pytest.mark.parametrize("journal", ["delete", "wal"])
def test_a_change_shows_even_after_the_file_has_settled(database, contents, monkeypatch, journal):
    monkeypatch.setattr("nounsense.store.database._CLOCK_TICK_NANOSECONDS", 0)
    if not database.remote:
        with closing(sqlite3.connect(database.name)) as connection:
            connection.execute(f"PRAGMA journal_mode = {journal}")
    reader, writer = GlossaryRows(database), GlossaryRows(database)
    before = reader.version()
    writer.change(lambda entries: [Entry("baby oil", "meant_for")])
    assert reader.version() != before
