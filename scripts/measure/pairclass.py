"""The PairClass patterns, with which the paper's Table 1 compares its set kernels."""

from itertools import product

import numpy as np
from numpy.typing import NDArray

from nounsense.numerics.keys import text_key
from nounsense.reading.mentions import NOUNS
from nounsense.relations.kernels.sparse import Floats
from nounsense.relations.kernels.strings import String


def pairclass(string: String) -> tuple[NDArray[np.uint64], Floats]:
    """List the patterns of `[0-1 words] N [0-3 words] N [0-1 words]`, with one-word wildcards.

    A string whose nouns are further apart has none.
    """
    first, last = sorted(string.index(noun) for noun in NOUNS)
    keys = []
    if last - first <= 4:
        window = string[max(first - 1, 0) : last + 2]
        choices = [(token,) if token in NOUNS else (token, "*") for token in window]
        keys = [text_key(" ".join(pattern)) for pattern in product(*choices)]
    return np.array(keys, np.uint64), np.ones(len(keys))
