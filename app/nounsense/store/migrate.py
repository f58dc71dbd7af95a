"""Bring a database's tables up to date. Alembic is imported only when that's needed."""

import threading
from pathlib import Path

from sqlalchemy import Connection

from nounsense.errors import ArtifactError

# A name of its own, as the database may hold another application's migrations too.
VERSION_TABLE = "nounsense_version"
_ALEMBIC = threading.Lock()  # Alembic keeps the running migration in a global


def migrate(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError

    package = Path(__file__).resolve().parents[1]
    installed = package / "_migrations"
    folder = installed if installed.is_dir() else package.parents[1] / "migrations"
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(folder).replace("%", "%%"))
    try:
        with _ALEMBIC:
            command.upgrade(config, "head")
    except CommandError as error:
        raise ArtifactError(
            f"The database was set up by a newer nounsense ({error}). Upgrade nounsense, or name "
            "another database in NOUNSENSE_DATABASE_URL."
        ) from error
