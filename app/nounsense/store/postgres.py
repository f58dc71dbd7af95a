"""What is particular to PostgreSQL. SQLite's users never import psycopg."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Any

import psycopg
from psycopg import sql
from sqlalchemy import Table

CONNECT_SECONDS, LOOKUP_SECONDS, _CANCEL_SECONDS = 2, 2.0, 0.5
# The kernel gives up on a host that has vanished, even in the middle of a long load.
_DEFAULTS: dict[str, Any] = {
    "connect_timeout": CONNECT_SECONDS,
    "application_name": "nounsense",
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}


class TimedConnection(psycopg.Connection[Any]):
    """Times queries here. A frozen server can't, and behind PgBouncer a SET reaches others."""

    patience: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        try:
            return super().wait(gen, interval, timeout or self.patience)
        except psycopg.OperationalError:
            if self.info.transaction_status == psycopg.pq.TransactionStatus.ACTIVE:
                with suppress(psycopg.Error):
                    self.cancel_safe(timeout=_CANCEL_SECONDS)
            raise


def connect(parameters: Mapping[str, Any]) -> TimedConnection:
    return TimedConnection.connect(prepare_threshold=None, **{**_DEFAULTS, **parameters})


def connect_reader(parameters: Mapping[str, Any]) -> TimedConnection:
    connection = connect(parameters)
    connection.autocommit, connection.patience = True, LOOKUP_SECONDS
    # A pooler makes up the process id, and may run the next statement in another session.
    if connection.execute("SELECT pg_backend_pid()").fetchone() == (connection.info.backend_pid,):
        connection.prepare_threshold = 5
    return connection


def copy(connection: TimedConnection, table: Table, rows: Iterable[tuple[Any, ...]]) -> int:
    columns = sql.SQL(", ").join(sql.Identifier(column.name) for column in table.columns)
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table.name), columns)
    cursor = connection.cursor()
    with cursor.copy(statement) as stream:
        for row in rows:
            stream.write_row(row)
    return cursor.rowcount
