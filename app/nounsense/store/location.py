"""Read a database's URL, and name the database without its password."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from platformdirs import user_data_path
from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from nounsense.errors import InputError

# libpq reads the hosts and the database's name. It would cut a password short at a slash.
_POSTGRES = re.compile(r"postgres(?:ql(?:\+psycopg)?)?://(?:([^:/]*)(?::([^@]*))?@)?([^?]*)\??(.*)")
_FORMS = (
    "Write NOUNSENSE_DATABASE_URL as sqlite:///FILE or postgresql://USER:PASSWORD@HOST/DATABASE, "
    "with %40 for an @ in the password."
)
_UNREADABLE = f"The database's URL can't be read, or has an option unknown to libpq. {_FORMS}"


def locate(text: str | None) -> URL:
    """Parse a URL. None stands for the SQLite file in the user's data folder."""
    if text is None:
        path = user_data_path("nounsense", appauthor=False) / "restrictions.sqlite"
        return URL.create("sqlite", database=str(path))
    if found := _POSTGRES.fullmatch(text):
        return _postgres(*found.groups())
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise InputError(_UNREADABLE) from None
    if url.drivername not in ("sqlite", "sqlite+pysqlite"):
        raise InputError(f"nounsense can't use a {url.drivername} database. {_FORMS}")
    if url.host or url.database in (None, "", ":memory:"):
        raise InputError(f"A SQLite database needs a file, which every worker opens. {_FORMS}")
    return URL.create("sqlite", database=str(Path(url.database or "").expanduser().absolute()))


def describe(url: URL) -> str:
    if url.drivername == "sqlite":
        return str(url.database)
    shown = (f"{key}={url.query[key]}" for key in ("dbname", "host", "port") if key in url.query)
    return f"({' '.join(shown) or 'PostgreSQL'})"


def _postgres(user: str | None, password: str | None, place: str, query: str) -> URL:
    """Give a URL whose query holds all of libpq's parameters."""
    from psycopg import ProgrammingError
    from psycopg.conninfo import conninfo_to_dict, make_conninfo

    try:
        info = make_conninfo(f"postgresql://{place}", **dict(parse_qsl(query)))
        given = {key: str(it) for key, it in conninfo_to_dict(info).items()}
    except (ProgrammingError, TypeError, UnicodeError):
        raise InputError(_UNREADABLE) from None
    if "@" in place:
        raise InputError(_UNREADABLE)
    for port in filter(None, given.get("port", "").split(",")):
        if not (port.isdecimal() and 0 < int(port) < 65536):
            raise InputError(f"The database's port must be a number from 1 to 65535. {_FORMS}")
    login = {key: unquote(it) for key, it in (("user", user), ("password", password)) if it}
    return URL.create("postgresql+psycopg", query=login | given)
