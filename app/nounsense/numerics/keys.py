"""Hashes of texts and compounds. A model remembers by them which compounds it has learned."""

import hashlib
from bisect import bisect_left
from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray


def text_key(text: str) -> int:
    """Hash a text to 64 bits, alike on every machine."""
    digest = hashlib.blake2b(text.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little")


def pair_key(modifier: str, head: str) -> int:
    return text_key(f"{modifier}\t{head}")


def pair_keys(pairs: Iterable[tuple[str, str]]) -> NDArray[np.uint64]:
    return np.array([pair_key(*pair) for pair in pairs], np.uint64)


def among(pairs: Iterable[tuple[str, str]], keys: NDArray[np.uint64]) -> NDArray[np.bool_]:
    return np.isin(pair_keys(pairs), keys)


def find_sorted(numbers: Sequence[int], number: int) -> int | None:
    at = bisect_left(numbers, number)
    return at if at < len(numbers) and numbers[at] == number else None
