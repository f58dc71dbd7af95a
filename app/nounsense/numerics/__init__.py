"""Small pieces of array arithmetic that several packages share."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

Dense = NDArray[np.float32]
_CACHED_ROWS = 128


def in_slices(work: Callable[[NDArray[Any]], NDArray[Any]], rows: NDArray[Any]) -> NDArray[Any]:
    """Give `work(rows)`, from slices whose intermediate arrays stay in the processor's cache."""
    if len(rows) <= _CACHED_ROWS:
        return work(rows)
    starts = range(0, len(rows), _CACHED_ROWS)
    return np.concatenate([work(rows[at : at + _CACHED_ROWS]) for at in starts])
