"""Connections: a locked transaction for each write, and a pool for lookups."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property, partial
from pathlib import Path
from typing import Any

from sqlalchemy import ClauseElement, Connection, Engine, NullPool, QueuePool, Table, create_engine
from sqlalchemy.exc import DBAPIError

from nounsense.errors import UnavailableError
from nounsense.store.location import describe, locate

Row = tuple[Any, ...]
_WRITE_LOCK = 0x6E6F756E  # "noun": the PostgreSQL advisory lock that writers queue for
_WRITER_WAIT_SECONDS, _READER_WAIT_SECONDS = 120, 2
_CLOCK_TICK_NANOSECONDS = 3 * 10**9
_RETRY_SECONDS = 0.5  # a query that fails sooner met a stale connection
DAMAGED = "Restore it from a backup, or move it away to start again with the built-in contents."


class Database:
    """Thread-safe. Connects when first used, and again after a fork, an outage or a new file."""

    def __init__(self, url: str | None = None):
        self.url = locate(url)
        self.name = describe(self.url)
        self.remote = self.url.drivername != "sqlite"
        self._pool = QueuePool(self._open_reader, max_overflow=-1, reset_on_return=None)
        self._process, self._stamp = os.getpid(), self.stamp()

    @cached_property
    def engine(self) -> Engine:
        """For writes and long reads, which get a connection of their own."""
        if not self.remote:
            options = {"timeout": _WRITER_WAIT_SECONDS, "isolation_level": None}
            return create_engine(self.url, poolclass=NullPool, connect_args=options)
        from nounsense.store import postgres

        connect = partial(postgres.connect, self.url.query)
        return create_engine(f"{self.url.drivername}://", poolclass=NullPool, creator=connect)

    @cached_property
    def _errors(self) -> tuple[type[Exception], ...]:
        return (self.engine.dialect.loaded_dbapi.Error, DBAPIError)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        """Give a connection for queries too long for `fetch`'s time limit."""
        try:
            with self.engine.begin() as connection:
                yield connection
        except self._errors as error:
            raise UnavailableError(self._explain(error)) from None

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """Run one transaction, after any other writer's. It takes effect whole or not at all."""
        try:
            if not self.remote:
                Path(self.name).parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UnavailableError(self._explain(error)) from None
        with self.reading() as connection:
            if self.remote:
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_WRITE_LOCK})")
            else:
                connection.exec_driver_sql("PRAGMA foreign_keys = ON")
                # Changes stay in memory until the commit, so only that keeps readers waiting.
                connection.exec_driver_sql("PRAGMA cache_spill = OFF")
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def insert(self, connection: Connection, table: Table, rows: Iterable[Row]) -> int:
        """Add rows in bulk, each with the table's columns in order, and count them."""
        driver: Any = connection.connection.driver_connection
        if self.remote:
            from nounsense.store import postgres

            return postgres.copy(driver, table, rows)
        statement = str(table.insert().compile(dialect=self.engine.dialect))
        return int(driver.executemany(statement, rows).rowcount)

    def compile(self, statement: ClauseElement) -> str:
        """Give SQL for `fetch`, with named parameters."""
        kind: Any = type(self.engine.dialect)
        dialect = kind(paramstyle="pyformat" if self.remote else "named")
        return str(statement.compile(dialect=dialect))

    def fetch(self, sql: str, parameters: dict[str, Any], retry: bool = True) -> list[Row]:
        """Run one query on a pooled connection, at a third of the cost of `Connection.execute`."""
        if (stamp := self.stamp()) != self._stamp or self._process != os.getpid():
            self.close()
            self._stamp = stamp
        with closing(self._pool.connect()) as pooled:
            started = time.monotonic()
            try:
                connection: Any = pooled.dbapi_connection
                return list(connection.execute(sql, parameters).fetchall())
            except self._errors as error:
                pooled.invalidate()
                self.close()
                if not retry or time.monotonic() - started > _RETRY_SECONDS:
                    raise UnavailableError(self._explain(error)) from None
        return self.fetch(sql, parameters, retry=False)

    def stamp(self) -> tuple[int, ...] | None:
        """Give what changes when a SQLite file is written or replaced. It costs no query."""
        try:
            found = None if self.remote else os.stat(self.name)  # noqa: PTH116
        except OSError:
            return None
        return found and (found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)

    def is_settled(self) -> bool:
        """Say whether any later write will change `stamp`. One in the same tick of a coarse clock
        might not, and nor would one in SQLite's WAL mode."""
        if self.remote or not (stamp := self.stamp()):
            return False
        is_old = time.time_ns() - max(stamp[2:]) > _CLOCK_TICK_NANOSECONDS
        return is_old and self.fetch("PRAGMA journal_mode", {})[0][0] != "wal"

    def close(self) -> None:
        """Drop the idle connections. The next query makes another."""
        old, self._pool = self._pool, self._pool.recreate()
        if self._process == os.getpid():  # a forked child mustn't end its parent's sessions
            old.dispose()
        self._process = os.getpid()

    def _open_reader(self) -> Any:
        try:
            if self.remote:
                from nounsense.store import postgres

                return postgres.connect_reader(self.url.query)
            # Not memory-mapped: overwriting a mapped file kills the process.
            uri = f"{Path(self.name).as_uri()}?mode=rw"
            connection = sqlite3.connect(
                uri, timeout=_READER_WAIT_SECONDS, check_same_thread=False, uri=True
            )
            connection.executescript("PRAGMA query_only = ON; PRAGMA cache_size = -8192")
            return connection
        except self._errors as error:
            raise UnavailableError(self._explain(error)) from None

    def _explain(self, error: Exception) -> str:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")
        absent = (
            not self.remote and isinstance(error, sqlite3.Error) and not os.path.lexists(self.name)
        )
        if absent or "no such table" in cause or getattr(error, "sqlstate", "") == "42P01":
            return (
                f"The database {self.name} lacks a table ({cause}). If it's new, run "
                "`nounsense db upgrade`. If not, restore it from a backup."
            )
        if getattr(error, "sqlite_errorname", "") == "SQLITE_CORRUPT":
            return f"The database {self.name} is damaged. {DAMAGED}"
        remedy = "that the server is up" if self.remote else "the file and its folder's permissions"
        return (
            f"The database {self.name} isn't available: {cause or 'it gave no answer'}. "
            f"Check {remedy}, or NOUNSENSE_DATABASE_URL."
        )
