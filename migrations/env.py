"""Run migrations on the connection that nounsense passes in, or on the configured database."""

from alembic import context
from sqlalchemy import Connection

from nounsense.settings import Settings
from nounsense.store.database import Database
from nounsense.store.migrate import VERSION_TABLE
from nounsense.store.tables import metadata


def run(connection: Connection) -> None:
    context.configure(
        connection, target_metadata=metadata, version_table=VERSION_TABLE, render_as_batch=True
    )
    with context.begin_transaction():
        context.run_migrations()


if "connection" in context.config.attributes:
    run(context.config.attributes["connection"])
else:
    with Database(Settings().database_url).writing() as opened:
        run(opened)
