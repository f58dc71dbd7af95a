"""Add, list, read and remove whole sublanguages. Each change is one transaction."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import Connection, delete, false, insert, select, update

from nounsense.errors import InputError, UnavailableError
from nounsense.store.database import DAMAGED, Database, Row
from nounsense.store.migrate import VERSION_TABLE, migrate
from nounsense.store.tables import REVISION, code_pairs, metadata, sense_codes, sublanguages


class Sublanguage(NamedTuple):
    name: str
    builtin: bool
    digest: str
    restrictions: int
    senses: int


class Load(NamedTuple):
    """A sublanguage's rows, which lack their first column."""

    digest: str
    code_pairs: Iterable[Row]
    sense_codes: Iterable[Row]


_LIST = f"SELECT {', '.join(Sublanguage._fields)} FROM sublanguages"


def check_name(name: str) -> str:
    """Give a sublanguage's name as it's stored, in lower case."""
    if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,63}", name.lower()):
        raise InputError(
            f"{name[:80]!a} can't name a sublanguage. Use up to 64 letters, digits, dots, hyphens "
            "and underscores, such as legal."
        )
    return name.lower()


class Contents:
    def __init__(self, database: Database):
        self._database = database
        self._checked: tuple[object, bool] = None, True  # a file's stamp, and whether it's whole

    def list(self) -> dict[str, Sublanguage]:
        return _by_name(self._database.fetch(_LIST, {}))

    def find(self, name: str) -> Sublanguage:
        known = self.list()
        if name not in known:
            raise InputError(
                f"There is no sublanguage {name[:80]!a}. Use one of: {', '.join(known)}.",
                kind="unknown-sublanguage",
                field="sublanguage",
            )
        return known[name]

    def revision(self) -> str | None:
        rows = self._database.fetch(f"SELECT version_num FROM {VERSION_TABLE}", {})
        return str(rows[0][0]) if rows else None

    def is_current(self, digests: Mapping[str, str]) -> bool:
        return self.revision() == REVISION and not _stale(self.list(), digests)

    def verify(self) -> None:
        """Raise `UnavailableError` unless every table can be read. A file is read once, whole."""
        database = self._database
        for each in metadata.tables.values():
            database.fetch(database.compile(select(each).where(false())), {})
        if (stamp := database.stamp()) != self._checked[0]:
            self._checked = stamp, database.fetch("PRAGMA quick_check(1)", {}) == [("ok",)]
        if not self._checked[1]:
            raise UnavailableError(f"The database {database.name} is damaged. {DAMAGED}")

    def prepare(self, digests: Mapping[str, str], load: Callable[[str], Load]) -> None:
        """Migrate, and make the built-in sublanguages those of `digests`, unless they are."""
        with suppress(UnavailableError):  # it may have no tables yet
            if self.is_current(digests):
                return
        with self._database.writing() as connection:
            migrate(connection)
            # Another process may have done the work while this one waited for the lock.
            for name in _stale(_by_name(map(tuple, connection.exec_driver_sql(_LIST))), digests):
                _delete(connection, name)
                if name in digests:
                    self._insert(connection, name, load(name), builtin=True)

    def check_free(self, name: str, replace: bool) -> None:
        _check_free(self.list(), name, replace)

    def add(self, name: str, load: Load, replace: bool = False) -> None:
        with self._database.writing() as connection:
            _check_free(_by_name(map(tuple, connection.exec_driver_sql(_LIST))), name, replace)
            _delete(connection, name)
            self._insert(connection, name, load, builtin=False)

    def remove(self, name: str) -> None:
        if self.find(name).builtin:
            raise InputError(f"{name} is built in. Only a sublanguage of your own can be removed.")
        with self._database.writing() as connection:
            _delete(connection, name)

    def read(self, name: str) -> Iterable[Row]:
        """Give each (number, role, lemma, sense number, count, head class, dependent class)."""
        self.find(name)
        senses, pairs = sense_codes.c, code_pairs.c
        same = (pairs.sublanguage_id == senses.sublanguage_id) & (pairs.number == senses.number)
        statement = (
            select(*senses["number", "role", "lemma", "sense", "count"])
            .add_columns(pairs.head_class, pairs.dependent_class)
            .select_from(sense_codes.join(sublanguages).join(code_pairs, same))
            .where(sublanguages.c.name == name)
        )
        with self._database.reading() as connection:
            return [tuple(row) for row in connection.execute(statement)]

    def _insert(self, connection: Connection, name: str, load: Load, builtin: bool) -> None:
        added = insert(sublanguages).values(
            name=name, builtin=builtin, digest=load.digest, restrictions=0, senses=0
        )
        key = connection.execute(added.returning(sublanguages.c.id)).scalar_one()
        sizes = {
            size: self._database.insert(connection, rows_table, ((key, *row) for row in rows))
            for size, rows_table, rows in (
                ("restrictions", code_pairs, load.code_pairs),
                ("senses", sense_codes, load.sense_codes),
            )
        }
        connection.execute(update(sublanguages).where(sublanguages.c.id == key).values(sizes))
        if self._database.remote:
            connection.exec_driver_sql("ANALYZE sublanguages, code_pairs, sense_codes")


def _by_name(rows: Iterable[Row]) -> dict[str, Sublanguage]:
    return {name: Sublanguage(name, bool(builtin), *rest) for name, builtin, *rest in sorted(rows)}


def _stale(known: Mapping[str, Sublanguage], digests: Mapping[str, str]) -> list[str]:
    """Name the built-in sublanguages to load or drop. A user's keeps its name against any."""
    changed = [it.name for it in known.values() if it.builtin and it.digest != digests.get(it.name)]
    return changed + [name for name in digests if name not in known]


def _check_free(known: Mapping[str, Sublanguage], name: str, replace: bool) -> None:
    if name in known and known[name].builtin:
        raise InputError(f"{name} is a built-in sublanguage. Choose another name.")
    if name in known and not replace:
        raise InputError(f"The sublanguage {name} exists. Choose another name, or add --replace.")


def _delete(connection: Connection, name: str) -> None:
    key = connection.scalar(select(sublanguages.c.id).where(sublanguages.c.name == name))
    if key is not None:
        for rows in (sense_codes, code_pairs):
            connection.execute(delete(rows).where(rows.c.sublanguage_id == key))
        connection.execute(delete(sublanguages).where(sublanguages.c.id == key))
