"""A parsed corpus: a folder of shards with a manifest, which a stopped run resumes."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import Any, Self, TypeVar

from nounsense.artifacts.atomic import atomic_file
from nounsense.errors import ArtifactError, InputError
from nounsense.training.corpus.annotate import annotate
from nounsense.training.corpus.shard import Shard
from nounsense.training.corpus.sources import (
    PIECE_CHARACTERS,
    Piece,
    find_files,
    is_conllu,
    read_pieces,
)
from nounsense.training.corpus.workers import Workers

FORMAT = 1
MANIFEST = "corpus.json"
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
        listed = _read_manifest(folder)["shards"]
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
    """Add `inputs` to the corpus in `folder`, skipping the pieces that it already holds.

    `progress` is called with the corpus's token count after each shard.
    """
    workers = workers or Workers()
    files = find_files(inputs, exclude=folder)
    manifest: dict[str, Any] = {"format": FORMAT, "pipeline": None, "shards": {}}
    if (folder / MANIFEST).exists():
        manifest = _read_manifest(folder)
    if not all(map(is_conllu, files)):
        if manifest["pipeline"] not in (None, pipeline):
            raise InputError(
                f"{folder} was parsed with {manifest['pipeline']}, not {pipeline}. "
                "Name that pipeline, or another output folder."
            )
        manifest["pipeline"] = pipeline
    shards = manifest["shards"]
    todo = (
        piece
        for piece in _pieces(files, piece_size)
        if piece.name not in shards or not (folder / f"{piece.name}.npz").exists()
    )
    for name, facts in workers.map(partial(_parse_piece, folder.resolve(), pipeline), todo):
        shards[name] = facts
        with atomic_file(folder / MANIFEST) as draft:
            draft.write_text(json.dumps(manifest), encoding="utf-8")
        progress(sum(shard["tokens"] for shard in shards.values()))
    if not shards:
        raise InputError(f"There is no text in {', '.join(map(str, inputs))}.")
    return Corpus.open(folder, workers=workers)


def _pieces(files: list[Path], size: int) -> Iterator[Piece]:
    """Take the files in turns, so that an unfinished corpus is a fair sample of the whole."""
    for start in range(0, len(files), _FILES_AT_ONCE):
        readers = [read_pieces(file, size) for file in files[start : start + _FILES_AT_ONCE]]
        for turn in zip_longest(*readers):
            yield from (piece for piece in turn if piece is not None and piece.text.strip())


def _parse_piece(folder: Path, pipeline: str, piece: Piece) -> tuple[str, dict[str, Any]]:
    shard = annotate(piece, pipeline)
    shard.save(folder / f"{piece.name}.npz")
    return piece.name, {"source": piece.source, "tokens": len(shard.form)}


def _on_shard(function: Callable[[Shard], Result], path: Path) -> Result:
    return function(Shard.load(path))


def _read_manifest(folder: Path) -> dict[str, Any]:
    try:
        manifest: dict[str, Any] = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        newer = manifest["format"] > FORMAT
    except (ValueError, KeyError, TypeError) as error:
        raise ArtifactError(
            f"{folder / MANIFEST} is damaged. Delete it and parse again."
        ) from error
    if newer:
        raise ArtifactError(f"{folder} was parsed by a newer nounsense. Upgrade to read it.")
    return manifest
