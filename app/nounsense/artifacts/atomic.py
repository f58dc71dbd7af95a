"""Replace a file or a folder whole, so that a killed run leaves what was there before."""

import ctypes
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


def _beside(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    return path.with_name(f".{uuid.uuid4().hex[:8]}.partial.{path.name}")


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same suffix, which becomes `path` if the block succeeds."""
    path = path.resolve()
    draft = _beside(path)
    try:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `path` if the block succeeds."""
    path = path.resolve()
    draft = _beside(path)
    draft.mkdir()
    try:
        yield draft
        if not path.exists():
            draft.rename(path)
        elif not _exchange(draft, path):
            # Without an exchange call, the old folder survives under this name between renames.
            previous = path.rename(draft.with_name(f"{path.name}.previous{draft.name[:9]}"))
            draft.rename(path)
            shutil.rmtree(previous)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step where the system can: see renameat2(2), renamex_np(2)."""
    if sys.platform == "win32":
        return False
    libc = ctypes.CDLL(None)
    here, swap = -100, 2
    if hasattr(libc, "renameat2"):
        return bool(libc.renameat2(here, bytes(first), here, bytes(second), swap) == 0)
    if hasattr(libc, "renamex_np"):
        return bool(libc.renamex_np(bytes(first), bytes(second), swap) == 0)
    return False
