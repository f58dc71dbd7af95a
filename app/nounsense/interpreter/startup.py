"""Make the loading at a process's start cheaper."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def long_lived() -> Iterator[None]:
    """Keep the garbage collector off what the block makes, now and later.

    Its passes are a tenth of start-up. They also write to each object that they visit, which
    would unshare the pages of forked workers.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
