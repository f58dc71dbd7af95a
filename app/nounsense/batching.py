"""Gather a stream's items into batches of bounded size."""

from collections.abc import Callable, Iterable, Iterator
from math import inf
from typing import TypeVar

Item = TypeVar("Item")


def batches(
    items: Iterable[Item],
    most_items: float = inf,
    size: Callable[[Item], int] = lambda _: 0,
    most_size: float = inf,
) -> Iterator[list[Item]]:
    """Keep the order. An item that is over `most_size` by itself gets a batch of its own.

    >>> list(batches(["a", "b", "c", "defg", "h"], 2, len, 3))
    [['a', 'b'], ['c'], ['defg'], ['h']]
    """
    batch: list[Item] = []
    held = 0
    for item in items:
        held += (own := size(item))
        if batch and (held > most_size or len(batch) >= most_items):
            yield batch
            batch, held = [], own
        batch.append(item)
    if batch:
        yield batch
