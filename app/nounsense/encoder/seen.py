"""Remember by hash which compounds something has learned from, so that it isn't tested on them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from nounsense.kernels.strings import text_key


def pair_keys(pairs: Iterable[tuple[str, str]]) -> NDArray[np.uint64]:
    return np.array([text_key(f"{modifier}\t{head}") for modifier, head in pairs], np.uint64)


def among(pairs: Iterable[tuple[str, str]], keys: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return np.isin(pair_keys(pairs), keys)
