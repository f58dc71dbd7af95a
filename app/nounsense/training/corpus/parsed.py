"""A parsed corpus: a folder of shards with a manifest, which a stopped run resumes."""

import os
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, Self, TypeVar

from filelock import FileLock, Timeout

from nounsense.artifacts.atomic import remove_drafts
from nounsense.batching import batches
from nounsense.errors import InputError
from nounsense.training.corpus.annotate import annotate
from nounsense.training.corpus.manifest import MANIFEST, Manifest
from nounsense.training.corpus.shard import Shard
from nounsense.training.corpus.sources import (
    PIECE_CHARACTERS,
    Piece,
    find_files,
    is_conllu,
    read_pieces,
)
from nounsense.training.corpus.workers import Workers

_FILES_AT_ONCE = 32
Result = TypeVar("Result")


@dataclass(frozen=True)
class Corpus:
    """The finished shards of a parsed corpus, and the workers that count over them."""

    shards: list[Path]
    workers: Workers = field(default_factory=Workers)
    tokens: int = 0

    @classmethod
    def open(
        cls, folder: Path, sources: str | Sequence[str] = "*", workers: Workers | None = None
    ) -> Self:
        """Open `folder`, keeping the shards whose source file's name matches a glob."""
        if not (folder / MANIFEST).is_file():
            raise InputError(
                f"{folder} isn't a parsed corpus. Make one: nounsense corpus TEXT --output {folder}"
            )
        listed = Manifest(folder).shards
        globs = [sources] if isinstance(sources, str) else sources
        names = sorted(
            name
            for name, shard in listed.items()
            if any(fnmatch(shard["source"], glob) for glob in globs)
        )
        if not names:
            known = ", ".join(sorted({shard["source"] for shard in listed.values()})[:20])
            raise InputError(f"{folder} has no source that matches {sources!r}. It has: {known}.")
        paths = [(folder / f"{name}.npz").resolve() for name in names]
        return cls(paths, workers or Workers(), sum(listed[name]["tokens"] for name in names))

    def map(self, function: Callable[[Shard], Result]) -> Iterator[Result]:
        """Yield `function(shard)` for each shard. The function must be importable by workers."""
        workers = self.workers if len(self.shards) > 2 or self.workers.scheduler else Workers(1)
        return workers.map(partial(_on_shard, function), self.shards)


def parse_corpus(
    inputs: Sequence[Path],
    folder: Path,
    pipeline: str = "en_core_web_sm",
    workers: Workers | None = None,
    progress: Callable[[int], None] = lambda tokens: None,
    piece_size: int = PIECE_CHARACTERS,
) -> Corpus:
    """Add `inputs` to the corpus in `folder`, skipping the pieces that it already holds. A file's
    earlier text is replaced.

    `progress` is called with the corpus's token count after each shard.
    """
    workers = workers or Workers()
    files = {
        os.path.relpath(it.resolve(), folder.resolve()): it for it in find_files(inputs, folder)
    }
    with _locked(folder):
        manifest = Manifest(folder)
        if not all(map(is_conllu, files.values())):
            if manifest.pipeline not in (None, pipeline):
                raise InputError(
                    f"{folder} was parsed with {manifest.pipeline}, not {pipeline}. "
                    "Name that pipeline, or another output folder."
                )
            manifest.pipeline = pipeline
        read: dict[str, list[str]] = {file: [] for file in files}

        def unparsed() -> Iterator[tuple[str, Piece]]:
            for file, piece in _pieces(files, piece_size):
                read[file].append(name := piece.name)
                if not (manifest.has(name) and (folder / f"{name}.npz").exists()):
                    yield file, piece

        for parsed in workers.map(partial(_parse_piece, folder.resolve(), pipeline), unparsed()):
            manifest.add(*parsed)
            progress(manifest.tokens)
        if not any(read.values()):
            raise InputError(f"There is no text in {', '.join(map(str, inputs))}.")
        for name in manifest.settle(read):
            (folder / f"{name}.npz").unlink(missing_ok=True)
    return Corpus.open(folder, workers=workers)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    """Keep other runs out, and clear away what a killed one left."""
    folder.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(folder / ".lock", blocking=False):
            remove_drafts(folder)
            yield
    except Timeout:
        raise InputError(f"Another run is parsing into {folder}. Wait for it to end.") from None


def _pieces(files: Mapping[str, Path], size: int) -> Iterator[tuple[str, Piece]]:
    """Take the files in turns, so that an unfinished corpus is a fair sample of the whole."""
    for some in batches(files, _FILES_AT_ONCE):
        for turn in zip_longest(*(read_pieces(files[file], size) for file in some)):
            yield from (it for it in zip(some, turn, strict=True) if it[1] and it[1].text.strip())


def _parse_piece(
    folder: Path, pipeline: str, task: tuple[str, Piece]
) -> tuple[str, str, dict[str, Any]]:
    file, piece = task
    shard = annotate(piece, pipeline)
    shard.save(folder / f"{piece.name}.npz")
    return file, piece.name, {"source": piece.source, "tokens": len(shard.form)}


def _on_shard(function: Callable[[Shard], Result], path: Path) -> Result:
    return function(Shard.load(path))
