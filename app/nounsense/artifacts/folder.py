"""A stored folder: arrays and files, a card, and a manifest that names each by its hash."""

import hashlib
import json
import shutil
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.atomic import atomic_folder
from nounsense.errors import ArtifactError, InputError

MANIFEST = "manifest.json"
CARD = "README.md"
_ARRAYS = "arrays.npz"
Arrays = dict[str, NDArray[Any]]


def builtin(name: str = "") -> Path:
    """Give the path of a folder that ships with nounsense, in a wheel or in a checkout."""
    package = Path(__file__).resolve().parents[1]
    installed = package / "_models"
    return (installed if installed.is_dir() else package.parents[1] / "models") / name


def pack_strings(strings: Sequence[str]) -> NDArray[np.uint8]:
    """Store strings without line breaks as an array of bytes."""
    return np.frombuffer("".join(f"{text}\n" for text in strings).encode(), np.uint8)


def unpack_strings(packed: NDArray[np.uint8]) -> list[str]:
    return packed.tobytes().decode().split("\n")[:-1]


@dataclass(frozen=True)
class Folder:
    """A folder whose files match its manifest. `digest` identifies the whole content."""

    path: Path
    meta: dict[str, Any]
    digest: str

    @classmethod
    def open(cls, path: Path, kind: str, newest_format: int = 1) -> Self:
        if not (path / MANIFEST).is_file():
            raise ArtifactError(f"{path} isn't a {kind} folder: it has no {MANIFEST}.")
        remedy = "Restore the folder from a copy, or build it again."
        try:
            manifest = json.loads((path / MANIFEST).read_bytes())
            if manifest["format"] > newest_format:
                raise ArtifactError(
                    f"{path} has format {manifest['format']}, and this nounsense reads up to "
                    f"{newest_format}. Upgrade nounsense to open it."
                )
            if manifest["kind"] != kind:
                raise ArtifactError(f"{path} is a {manifest['kind']} folder, not a {kind} folder.")
            if _digest(manifest) != manifest["digest"]:
                raise ArtifactError(f"{path} is damaged: {MANIFEST} has changed. {remedy}")
            files = manifest["files"].items()
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise ArtifactError(f"{path} is damaged: {MANIFEST} is unreadable. {remedy}") from error
        for name, expected in files:
            if not (path / name).is_file() or _hash(path / name) != expected:
                raise ArtifactError(f"{path} is damaged: {name} is missing or changed. {remedy}")
        return cls(path, manifest["meta"], manifest["digest"])

    def arrays(self, *names: str) -> Arrays:
        """Read the named arrays, or all of them."""
        with np.load(self.path / _ARRAYS) as saved:
            return {name: saved[name] for name in names or saved.files}


def check_destination(path: Path, kind: str) -> None:
    """Refuse a destination that holds anything but an earlier folder of this kind."""
    if not path.exists() or (path.is_dir() and not any(path.iterdir())):
        return
    try:
        same_kind = json.loads((path / MANIFEST).read_bytes())["kind"] == kind
        others = sorted(str(other.relative_to(path)) for other in _unlisted(path))
    except (OSError, ValueError, KeyError, TypeError):
        same_kind, others = False, []
    if not same_kind:
        raise InputError(f"{path} exists and isn't a {kind} folder. Name a new or empty folder.")
    if others:
        raise InputError(f"{path} also holds {others[0]}, which would be lost. Move it out first.")


def _unlisted(path: Path) -> Iterator[Path]:
    """Yield what a stored folder, or one copied into it, holds beyond its manifest."""
    manifest = json.loads((path / MANIFEST).read_bytes())
    for entry in path.iterdir():
        if entry.name in manifest["folders"] and (entry / MANIFEST).is_file():
            yield from _unlisted(entry)
        elif entry.name not in {MANIFEST, CARD, ".DS_Store", *manifest["files"]}:
            yield entry


def write_folder(
    path: Path,
    kind: str,
    *,
    card: str,
    meta: Mapping[str, Any] | None = None,
    arrays: Mapping[str, NDArray[Any]] | None = None,
    files: Mapping[str, bytes] | None = None,
    folders: Mapping[str, Path] | None = None,
    format_version: int = 1,
) -> Folder:
    """Write a folder atomically. `folders` are other stored folders to copy into it."""
    check_destination(path, kind)
    with atomic_folder(path) as draft:
        if arrays:
            np.savez_compressed(draft / _ARRAYS, allow_pickle=False, **arrays)
        for name, content in (files or {}).items():
            (draft / name).write_bytes(content)
        manifest = {
            "kind": kind,
            "format": format_version,
            "meta": json.loads(json.dumps(meta or {})),
            "files": {file.name: _hash(file) for file in sorted(draft.iterdir())},
            "folders": sorted(folders or {}),
        }
        manifest["digest"] = _digest(manifest)
        for name, source in (folders or {}).items():
            shutil.copytree(source, draft / name, copy_function=shutil.copyfile)
            (draft / name).chmod(draft.stat().st_mode)
        (draft / CARD).write_text(card, encoding="utf-8")
        (draft / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")
    return Folder.open(path, kind, format_version)


def _hash(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _digest(manifest: Mapping[str, Any]) -> str:
    content = {key: value for key, value in manifest.items() if key != "digest"}
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:16]
