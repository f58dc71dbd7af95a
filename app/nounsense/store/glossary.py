"""The glossary's rows. Each change is one transaction, and gives them a new version."""

import secrets
from collections.abc import Callable, Sequence
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, select

from nounsense.store.database import Database, Row
from nounsense.store.tables import glossary_entries, glossary_version


class Entry(NamedTuple):
    compound: str
    predicate: str | None = None
    relation: str | None = None
    paraphrase: str | None = None
    note: str | None = None
    ignore: bool = False


class GlossaryRows:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._settled: tuple[object, list[Row]] = object(), []

    def version(self) -> list[Row]:
        """Give what differs whenever the entries do. It's empty until the first is made.

        A SQLite file that hasn't been written to isn't asked again.
        """
        stamp, (seen, version) = self._database.stamp(), self._settled
        if stamp != seen:
            settled = self._database.is_settled()
            version = self._database.fetch("SELECT token FROM glossary_version", {})
            if settled:
                self._settled = stamp, version
        return version

    def read(self) -> list[Entry]:
        """Give the entries, the oldest first."""
        with self._database.reading() as connection:
            return list(_numbered(connection).values())

    def change(self, revise: Callable[[list[Entry]], Sequence[Entry]]) -> None:
        """Store what `revise` makes of the entries. No other writer comes between."""
        with self._database.writing() as connection:
            before = _numbered(connection)
            after = revise(list(before.values()))
            kept, known = set(after), set(before.values())
            if gone := [{"gone": number} for number, it in before.items() if it not in kept]:
                which = glossary_entries.c.number == bindparam("gone")
                connection.execute(delete(glossary_entries).where(which), gone)
            added = enumerate((it for it in after if it not in known), max(before, default=0) + 1)
            self._database.insert(connection, glossary_entries, ((n, *it) for n, it in added))
            connection.execute(delete(glossary_version))
            connection.execute(insert(glossary_version).values(token=secrets.token_hex(16)))


def _numbered(connection: Connection) -> dict[int, Entry]:
    rows = connection.execute(select(glossary_entries).order_by(glossary_entries.c.number))
    return {number: Entry(*fields) for number, *fields in rows}
