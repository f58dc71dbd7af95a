"""Replace a file or a folder whole, so that a killed run leaves what was there before."""

import ctypes
import os
import shutil
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

_DRAFTS = ".nounsense-partial-"


@contextmanager
def _draft_of(path: Path) -> Iterator[Path]:
    """Yield a path of the same name, in a folder beside it that nobody else can read."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=_DRAFTS, dir=path.parent, ignore_cleanup_errors=True) as private:
        yield Path(private, path.name)


def remove_drafts(folder: Path) -> None:
    """Remove what killed runs left in a folder that no other run is writing to."""
    for left in folder.glob(f"{_DRAFTS}*"):
        shutil.rmtree(left, ignore_errors=True)


@contextmanager
def atomic_file(path: Path) -> Iterator[Path]:
    """Yield a temporary path with the same name, which becomes `path` if the block succeeds."""
    path = path.resolve()
    with _draft_of(path) as draft:
        yield draft
        with draft.open("r+b") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)


@contextmanager
def atomic_folder(path: Path) -> Iterator[Path]:
    """Yield an empty folder, which takes the place of `path` if the block succeeds."""
    path = path.resolve()
    with _draft_of(path) as draft:
        draft.mkdir()
        yield draft
        if not path.exists():
            draft.rename(path)
            return
        shutil.copymode(path, draft)
        if not _exchange(draft, path):
            # Without an exchange call, the old folder survives under this name between renames.
            previous = path.rename(path.with_name(f"{path.name}.previous-{uuid.uuid4().hex[:8]}"))
            draft.rename(path)
            shutil.rmtree(previous)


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
