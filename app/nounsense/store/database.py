"""Connections: a locked transaction for each write, and a short path for lookups."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from sqlalchemy import ClauseElement, Connection, Engine, NullPool, Table, create_engine, event
from sqlalchemy.exc import DBAPIError

from nounsense.errors import UnavailableError
from nounsense.store.location import describe, locate

Row = tuple[Any, ...]
_WRITE_LOCK = 0x6E6F756E  # "noun": the PostgreSQL advisory lock that writers queue for
_WRITER_WAIT_SECONDS, _READER_WAIT_SECONDS = 120, 2
_REST_SECONDS = 0.5


class Database:
    """Thread-safe. Connects when first used, and again after a fork or an outage."""

    def __init__(self, url: str | None = None):
        self.url = locate(url)
        self.name = describe(self.url)
        self.remote = self.url.drivername != "sqlite"
        self._idle: list[Any] = []
        self._inherited: list[Any] = []
        self._process = os.getpid()
        self._outage, self._next_attempt = "", 0.0

    @cached_property
    def engine(self) -> Engine:
        if not self.remote:
            options = {"timeout": _WRITER_WAIT_SECONDS, "isolation_level": None}
            options["check_same_thread"] = False
            return create_engine(self.url, poolclass=NullPool, connect_args=options)
        from nounsense.store import postgres

        engine = create_engine(self.url, poolclass=NullPool)
        event.listen(engine, "do_connect", lambda _, __, ___, given: postgres.connect(given))
        return engine

    @cached_property
    def _errors(self) -> tuple[type[Exception], ...]:
        return (self.engine.dialect.loaded_dbapi.Error, DBAPIError)

    @property
    def resting(self) -> bool:
        """Whether connecting has just failed, so that it isn't yet worth another try."""
        return time.monotonic() < self._next_attempt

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
        sql = str(statement.compile(dialect=dialect))
        # SQLite runs a CROSS JOIN in the order written. Left to guess, it scans a whole role.
        return sql if self.remote else sql.replace(" JOIN ", " CROSS JOIN ")

    def fetch(self, sql: str, parameters: dict[str, Any]) -> list[Row]:
        """Run one query on the driver's own connection, at a fraction of SQLAlchemy's cost."""
        if self._process != os.getpid():
            # Closing the parent's connections would end its sessions, so they are kept unused.
            self._inherited, self._idle = [*self._inherited, *self._idle], []
            self._process = os.getpid()
        try:
            connection, reused = self._idle.pop(), True
        except IndexError:
            connection, reused = self._connect(), False
        started = time.monotonic()
        try:
            rows: list[Row] = connection.execute(sql, parameters).fetchall()
        except self._errors as error:
            connection.close()
            self.close()
            if reused and time.monotonic() - started < _REST_SECONDS:  # the server has restarted
                return self.fetch(sql, parameters)
            raise UnavailableError(self._explain(error)) from None
        self._idle.append(connection)
        return rows

    def close(self) -> None:
        """Drop the idle connections. The next query makes another."""
        if self._process != os.getpid():
            return
        while True:
            try:
                self._idle.pop().close()
            except IndexError:
                return

    def _connect(self) -> Any:
        if self.resting:
            raise UnavailableError(self._outage)
        try:
            if not self.remote:
                return self._open_file()
            from nounsense.store import postgres

            connection = postgres.connect(self.engine.dialect.create_connect_args(self.url)[1])
            postgres.set_up_reader(connection)
            return connection
        except self._errors as error:
            # While the server is away, most requests fail at once and don't each wait for it.
            self._outage = self._explain(error)
            self._next_attempt = time.monotonic() + _REST_SECONDS * self.remote
            raise UnavailableError(self._outage) from None

    def _open_file(self) -> sqlite3.Connection:
        connection = sqlite3.connect(
            f"{Path(self.name).as_uri()}?mode=rw",
            _READER_WAIT_SECONDS,
            isolation_level=None,
            check_same_thread=False,
            uri=True,
        )
        connection.executescript("PRAGMA query_only = ON; PRAGMA mmap_size = 1073741824")
        return connection

    def _explain(self, error: Exception) -> str:
        cause = str(getattr(error, "orig", error)).strip().partition("\n")[0].rstrip(".")
        absent = (
            not self.remote and isinstance(error, sqlite3.Error) and not os.path.lexists(self.name)
        )
        if absent or "no such table" in cause or getattr(error, "sqlstate", "") == "42P01":
            return f"The database {self.name} has no tables yet. Run `nounsense db upgrade`."
        remedy = "that the server is up" if self.remote else "the file and its folder's permissions"
        return (
            f"The database {self.name} isn't available: {cause or 'it gave no answer'}. "
            f"Check {remedy}, or NOUNSENSE_DATABASE_URL."
        )
