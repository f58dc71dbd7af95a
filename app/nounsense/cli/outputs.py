"""Keep a command from writing over its own input, or over the database."""

import os
import stat
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from nounsense.errors import InputError
from nounsense.settings import Settings
from nounsense.store.location import locate

Source = str | Path | None
_SQLITE_FILES = ("", "-wal", "-shm", "-journal")


def check_output(output: Path | None, inputs: Iterable[Source]) -> None:
    """Refuse an output, or a redirected standard output (None), that is a file in use.

    An input is a file, "-" for standard input, or a folder, all of whose files count.
    """
    settings = Settings()
    name, written = output or "Standard output", _identity(output or sys.stdout)
    url = locate(settings.database_url)
    if url.drivername == "sqlite":
        for path in (Path(f"{url.database}{ending}") for ending in _SQLITE_FILES):
            if (written and written == _identity(path)) or (output and _same(output, path)):
                raise InputError(f"{name} is nounsense's database. Write to another file.")
    if written is None:
        return
    for source in filter(None, [*inputs, settings.model_dir]):
        inside = output and output.resolve().is_relative_to(Path(source).resolve())
        if inside or written == _identity(sys.stdin if source == "-" else Path(source)):
            raise InputError(
                f"{name} is one of this command's inputs, and writing over it would lose what it "
                "holds. Write to another file."
            )


def _same(one: Path, other: Path) -> bool:
    return one.resolve() == other.resolve()


def _identity(file: Path | IO[Any]) -> tuple[int, int] | None:
    """Identify an ordinary file by whatever name or link it's reached."""
    with suppress(OSError, ValueError):
        status = file.stat() if isinstance(file, Path) else os.fstat(file.fileno())
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
