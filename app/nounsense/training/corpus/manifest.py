"""A parsed corpus's list of its shards, and of the file that each came from."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from nounsense.artifacts.atomic import atomic_file
from nounsense.errors import ArtifactError, InputError

FORMAT = 1
MANIFEST = "corpus.json"


class Manifest:
    """`shards` are those that count. `files` lists each file's, by its path from the folder.

    An edited file's new shards are `pending`, and take the old ones' place when all are done. The
    first release kept no `files`, and knew a shard's source only by its name.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / MANIFEST
        stored: dict[str, Any] = {"format": FORMAT, "pipeline": None, "shards": {}}
        try:
            if self._path.exists():
                stored = json.loads(self._path.read_text(encoding="utf-8"))
            if stored["format"] > FORMAT:
                raise ArtifactError(
                    f"{folder} was parsed by a newer nounsense. Upgrade to read it."
                )
            self.pipeline: str | None = stored["pipeline"]
            self.shards: dict[str, dict[str, Any]] = stored["shards"]
        except (ValueError, KeyError, TypeError) as error:
            raise ArtifactError(f"{self._path} is damaged. Delete it and parse again.") from error
        self.files: dict[str, list[str]] = stored.get("files", {})
        self.pending: dict[str, dict[str, Any]] = stored.get("pending", {})
        listed = {name for names in self.files.values() for name in names}
        self._unlisted = {n: it["source"] for n, it in self.shards.items() if n not in listed}
        self._known_before = {*self.files, *self._unlisted.values()}

    @property
    def tokens(self) -> int:
        return sum(shard["tokens"] for shard in self.shards.values())

    def has(self, name: str) -> bool:
        return name in self.shards or name in self.pending

    def add(self, file: str, name: str, facts: dict[str, Any]) -> None:
        if self._known_before.isdisjoint([file, facts["source"]]):
            self.shards[name] = facts
            self.files.setdefault(file, []).append(name)
        else:
            self.pending[name] = facts
        self.save()

    def settle(self, read: Mapping[str, list[str]]) -> list[str]:
        """Make each file's shards those that it was just `read` as. Give the shards that go."""
        current = {name for names in read.values() for name in names}
        stale = {name for file in read for name in self.files.get(file, ())}
        for source in {Path(file).name for file in read.keys() - self.files.keys()}:
            earlier = {name for name, own in self._unlisted.items() if own == source}
            if earlier and earlier.isdisjoint(current):
                raise InputError(
                    f"{self._path.parent} holds other text from a file named {source}. If this is "
                    "that file edited, parse into a new folder. If it's another, rename it."
                )
            stale |= earlier
        self.shards |= {name: self.pending.pop(name) for name in current & self.pending.keys()}
        self.files |= read
        stale -= {name for names in self.files.values() for name in names}
        self.shards = {name: facts for name, facts in self.shards.items() if name not in stale}
        self.save()
        return sorted(stale)

    def save(self) -> None:
        content = {name: getattr(self, name) for name in ("pipeline", "shards", "files", "pending")}
        with atomic_file(self._path) as draft:
            draft.write_text(json.dumps({"format": FORMAT, **content}), encoding="utf-8")
