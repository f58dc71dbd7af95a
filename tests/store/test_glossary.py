"""The glossary in each kind of database."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config

from nounsense import InputError
from nounsense.interpreter import glossary as module
from nounsense.interpreter.glossary import Glossary, gathered
from nounsense.store.database import Database
from nounsense.store.glossary import Entry, GlossaryRows

OIL = Entry("baby oil", "meant_for", "IN", "oil for babies", "a\ttab, a\nline, \\ and ü", True)


@pytest.fixture
def glossary(contents, database):
    return Glossary(database)


def test_another_process_sees_each_change_at_once(glossary, url):
    elsewhere = Database(url)
    other = Glossary(elsewhere)
    for entry in (OIL, OIL._replace(compound="Baby-Oils", predicate="has"), OIL):
        glossary.put(gathered(entry))
        assert other.current().all == [entry]
    glossary.remove("babyoil")
    assert other.current().all == []
    elsewhere.close()


def test_unchanged_entries_are_not_read_again(glossary):
    glossary.put(gathered(OIL))
    assert glossary.current() is glossary.current()


def test_writers_that_come_together_lose_nothing(glossary):
    entries = [Entry(f"oil {number % 6}", note=str(number)) for number in range(12)]
    with ThreadPoolExecutor(4) as threads:
        list(threads.map(lambda entry: glossary.put(gathered(entry)), entries))
    assert [it["compound"] for it in glossary.listed()] == [f"oil {n}" for n in range(6)]


def test_a_change_that_fails_changes_nothing(glossary, monkeypatch):
    glossary.put(gathered(OIL))
    monkeypatch.setattr(module, "MOST_ENTRIES", 2)
    with pytest.raises(InputError, match="up to 2 entries"):
        glossary.put(gathered(Entry("sea salt"), Entry("car door")))
    assert glossary.current().all == [OIL]


def test_entries_that_another_lemmatiser_took_still_work(glossary, database):
    """It may have told apart what is now one compound, or read what is now refused."""
    later = Entry("baby oils", "has")
    GlossaryRows(database).change(lambda _: [OIL, later, Entry("?!", ignore=True)])
    assert glossary.current().find("baby oil") == later and len(glossary.listed()) == 3
    glossary.remove("baby oil")
    glossary.remove("?!")
    assert glossary.listed() == []


def test_entries_outlast_a_reload_of_the_restrictions(glossary, contents, tiny):
    glossary.put(gathered(OIL))
    contents.prepare({"general": "hire"}, lambda name: tiny("hire"))
    assert contents.find("general").digest == "hire" and glossary.current().all == [OIL]


def test_a_database_of_the_first_revision_gains_a_glossary(glossary, contents, database, tiny):
    contents.add("legal", tiny())
    before = contents.read("legal")
    with database.writing() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(Path(__file__).parents[2] / "migrations"))
        command.downgrade(config, "0001")
    assert contents.revision() == "0001"
    contents.prepare({"general": "fire"}, lambda name: tiny())
    glossary.put(gathered(OIL))
    assert glossary.current().all == [OIL] and contents.read("legal") == before
