"""What is particular to PostgreSQL. SQLite's users never import psycopg."""

from collections.abc import Iterable, Mapping
from typing import Any

import psycopg
from psycopg import sql
from sqlalchemy import Table

CONNECT_SECONDS, LOOKUP_SECONDS = 2, 2.0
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
    """Stops waiting for a server that has frozen, which can't enforce a statement timeout."""

    patience: float | None = None

    def wait(self, gen: Any, interval: float = 0.1, timeout: float | None = None) -> Any:
        return super().wait(gen, interval, timeout or self.patience)


def connect(parameters: Mapping[str, Any]) -> TimedConnection:
    return TimedConnection.connect(**{**_DEFAULTS, **parameters})


def set_up_reader(connection: TimedConnection) -> None:
    connection.autocommit = True
    connection.patience = LOOKUP_SECONDS + 0.5
    connection.execute(f"SET statement_timeout = {LOOKUP_SECONDS * 1000:.0f}; SET jit = off")


def copy(connection: TimedConnection, table: Table, rows: Iterable[tuple[Any, ...]]) -> int:
    columns = sql.SQL(", ").join(sql.Identifier(column.name) for column in table.columns)
    statement = sql.SQL("COPY {} ({}) FROM STDIN").format(sql.Identifier(table.name), columns)
    cursor = connection.cursor()
    with cursor.copy(statement) as stream:
        for row in rows:
            stream.write_row(row)
    return cursor.rowcount
