"""A progress bar on standard error."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def progress_bar(
    target: Path | None, measured: bool = True
) -> Iterator[Callable[[str, float], None]]:
    """Yield a function that takes a description, and the share done if that can be `measured`.

    The bar is shown on a terminal, unless the results themselves may be going there.
    """
    to_file = target or (not sys.stdout.isatty() and sys.stdout.seekable())
    if not (sys.stderr.isatty() and to_file):
        yield lambda description, share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Starting", total=1 if measured else None)
        yield lambda description, share: bar.update(task, description=description, completed=share)
