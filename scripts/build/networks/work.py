"""The working folder of a build step, in which each finished part leaves one file."""

import gzip
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.atomic import atomic_file
from nounsense.artifacts.folder import Arrays

READER_START = "sentence-transformers/all-MiniLM-L6-v2"


@dataclass(frozen=True)
class Work:
    """`scale` multiplies the amount of data and the training steps."""

    folder: Path
    scale: float = 1.0

    def scaled(self, amount: int) -> int:
        return max(2, round(amount * self.scale))

    def has(self, name: str) -> bool:
        return any((self.folder / f"{name}{suffix}").exists() for suffix in (".npz", ".json.gz"))

    def run(self, steps: Mapping[str, Callable[["Work"], None]]) -> None:
        """Take each step whose file, of the same name, isn't here yet."""
        for name, step in steps.items():
            if not self.has(name):
                print(f"Making {name}", flush=True)
                step(self)

    def save_arrays(self, name: str, arrays: Arrays) -> None:
        with atomic_file(self.folder / f"{name}.npz") as draft:
            np.savez(draft, allow_pickle=False, **arrays)

    def arrays(self, name: str) -> Arrays:
        with np.load(self.folder / f"{name}.npz") as saved:
            return dict(saved)

    def kept(self, name: str, compute: Callable[[], NDArray[Any]]) -> NDArray[Any]:
        """Compute an array, unless an earlier run did."""
        if not self.has(name):
            self.save_arrays(name, {name: compute()})
        return self.arrays(name)[name]

    def save_json(self, name: str, content: Any) -> None:
        with atomic_file(self.folder / f"{name}.json.gz") as draft:
            draft.write_bytes(gzip.compress(json.dumps(content).encode(), 4))

    def json(self, name: str) -> Any:
        return json.loads(gzip.decompress((self.folder / f"{name}.json.gz").read_bytes()))
