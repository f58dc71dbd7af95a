"""Find the files below users' folders, and open compressed ones."""

import bz2
import gzip
import lzma
import os
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import IO, Any

READ_ERRORS = (OSError, EOFError, lzma.LZMAError, zlib.error)
_OPENERS: dict[str, Callable[..., IO[Any]]] = {".gz": gzip.open, ".xz": lzma.open, ".bz2": bz2.open}


def files_below(folder: Path) -> list[Path]:
    """List a folder's files, but for hidden ones.

    A folder that can't be listed stands for its files, so that opening it gives the cause.
    """
    found: list[Path] = []
    for parent, folders, names in os.walk(folder, onerror=lambda e: found.append(Path(e.filename))):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths = (Path(parent, name) for name in names if not name.startswith("."))
        found.extend(filter(Path.is_file, paths))
    return sorted(found)


def is_compressed(path: Path) -> bool:
    return path.suffix.lower() in _OPENERS


def open_file(path: Path, mode: str = "rb", **options: str) -> IO[Any]:
    """Open a file, which is unpacked if its name ends in .gz, .xz or .bz2."""
    opener: Callable[..., IO[Any]] = _OPENERS.get(path.suffix.lower(), open)
    return opener(path, mode, **options)
