"""Noun statistics: each noun's distribution over the nouns that it is coordinated with."""

from pathlib import Path

import numpy as np

from nounsense.artifacts.folder import Folder, unpack_strings
from nounsense.relations.kernels.sparse import Vector

KIND = "nouns"


class NounStatistics:
    def __init__(self, path: Path) -> None:
        folder = Folder.open(path, KIND)
        arrays = folder.arrays()
        self.digest = folder.digest
        self.nouns = unpack_strings(arrays["nouns"])
        starts = np.cumsum(arrays["sizes"])[:-1]
        rows = zip(
            np.split(arrays["keys"], starts), np.split(arrays["counts"], starts), strict=True
        )
        self.distributions = [Vector(keys, counts / counts.sum()) for keys, counts in rows]
