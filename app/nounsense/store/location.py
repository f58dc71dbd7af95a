"""Read a database's URL, and name the database without its password."""

from pathlib import Path

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from nounsense.errors import InputError

_DRIVERS = {
    **dict.fromkeys(("sqlite", "sqlite+pysqlite"), "sqlite"),
    **dict.fromkeys(("postgres", "postgresql", "postgresql+psycopg"), "postgresql+psycopg"),
}
_FORMS = (
    "Write NOUNSENSE_DATABASE_URL as sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE, "
    "with %40 for an @ in the password."
)


def locate(text: str | None) -> URL:
    """Parse a URL. None stands for the SQLite file in the user's data folder."""
    if text is None:
        path = user_data_path("nounsense", appauthor=False) / "restrictions.sqlite"
        return URL.create("sqlite", database=str(path))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = None
    if url is None or "@" in (url.host or ""):
        raise InputError(f"The database's URL can't be read. {_FORMS}")
    if url.drivername not in _DRIVERS:
        raise InputError(f"nounsense can't use a {url.drivername} database. {_FORMS}")
    url = url.set(drivername=_DRIVERS[url.drivername])
    if url.drivername != "sqlite":
        return url
    if url.host or url.database in (None, "", ":memory:"):
        raise InputError(f"A SQLite database needs a file, which every worker opens. {_FORMS}")
    return URL.create("sqlite", database=str(Path(url.database or "").expanduser().absolute()))


def describe(url: URL) -> str:
    if url.drivername == "sqlite":
        return str(url.database)
    return str(URL.create("postgresql", url.username, None, url.host, url.port, url.database))
