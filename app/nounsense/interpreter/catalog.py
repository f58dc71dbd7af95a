"""Models by name: the built-in ones, and the folders in NOUNSENSE_MODEL_DIR."""

import os
import threading
from contextlib import suppress
from pathlib import Path

from nounsense.artifacts.folder import MANIFEST, builtin
from nounsense.errors import ArtifactError, InputError
from nounsense.meanings.predicates import DEFINITIONS
from nounsense.relations.model import BUILT_IN, Model
from nounsense.schemas.replies import ModelDescription, ModelsReply

Stamp = list[tuple[int, ...]]


class Catalog:
    """Loads each model once, and again if its folder is replaced.

    A name is only ever compared with the folder's listing, so it can't reach any other path.
    """

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._built_in: dict[str, Model] = {}
        # A user's model, or why it can't be used.
        self._users: dict[str, tuple[Stamp, Model | str]] = {}

    def names(self) -> list[str]:
        found = [entry.name for entry in self._entries() if entry.name not in BUILT_IN]
        return [*BUILT_IN, *sorted(found)]

    def shadowed(self) -> list[str]:
        """Give the user's folders that aren't served because a built-in model has the name."""
        return [entry.name for entry in self._entries() if entry.name in BUILT_IN]

    def loaded(self, name: str) -> bool:
        """Say whether `get` has nothing to read."""
        if name in self._built_in:
            return True
        if (known := self._users.get(name)) is None:
            return False
        stamp, model = known
        # A folder that failed may have been half copied, so any change in it counts.
        if isinstance(model, str):
            return stamp == _stamp(self._path(name), whole=True)
        return stamp[:1] == _stamp(self._path(name))

    def get(self, name: str) -> Model:
        if not self.loaded(name):
            with self._lock:
                if not self.loaded(name):
                    self._load(name)
        if name in self._built_in:
            return self._built_in[name]
        model = self._users[name][1]
        if isinstance(model, str):
            raise InputError(model, kind="unusable-model", field="model")
        return model

    def describe(self) -> ModelsReply:
        reply: ModelsReply = {"models": [], "predicates": dict(DEFINITIONS), "unusable": {}}
        for name in self.names():
            try:
                reply["models"].append(_description(name, self.get(name)))
            except InputError as error:
                reply["unusable"][name] = str(error)
        return reply

    def labels(self) -> list[str]:
        """Give the labels of the default model and the user's own."""
        found = list(self.get("default").labels)
        for name in self.names()[len(BUILT_IN) :]:
            with suppress(InputError):
                found += self.get(name).labels
        return found

    def _load(self, name: str) -> None:
        if name in BUILT_IN:
            self._built_in[name] = Model.load(builtin(name))
            return
        names = self.names()
        for gone in self._users.keys() - names:
            del self._users[gone]
        if name not in names:
            raise InputError(
                f"No model is named {name!r}. The models are: {', '.join(names)}. "
                "To add one, put its folder in NOUNSENSE_MODEL_DIR.",
                kind="unknown-model",
                field="model",
            )
        stamp = _stamp(path := self._path(name), whole=True)
        try:
            self._users[name] = stamp, Model.load(path)
        except ArtifactError as error:
            self._users[name] = stamp, str(error).replace(str(path), name)

    def _path(self, name: str) -> Path:
        assert self._folder is not None
        return self._folder / name

    def _entries(self) -> list[os.DirEntry[str]]:
        if self._folder is None or not self._folder.is_dir():
            return []
        with os.scandir(self._folder) as entries:
            # A model that is still being written has a hidden name.
            return [
                it for it in entries if it.name.isprintable() and it.name[0] != "." and it.is_dir()
            ]


def _stamp(folder: Path, whole: bool = False) -> Stamp:
    """Identify the manifest, which has the hashes of the rest, and with `whole` every file."""
    found: Stamp = []
    with suppress(OSError):
        for path in (folder / MANIFEST, *(sorted(folder.rglob("*")) if whole else ())):
            status = path.stat()
            found.append((status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    return found


def _description(name: str, model: Model) -> ModelDescription:
    return {
        "name": name,
        "version": model.version,
        "labels": list(model.labels),
        "definitions": dict(model.definitions),
        "metrics": dict(model.metrics),
        "views": list(model.views),
        "uses_contexts": model.uses_contexts,
    }
