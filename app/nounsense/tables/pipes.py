"""Notice when a pipe has nothing more for now, so that the rows already here needn't wait."""

import io
import select
from collections.abc import Callable
from typing import Any, BinaryIO

# A writer that is silent for this long is taken to be waiting, not busy.
_PAUSE_SECONDS = 0.3


class Pipe(io.RawIOBase):
    """Calls `on_pause` before a read that would wait. `lines` counts those that have come."""

    def __init__(self, file: BinaryIO) -> None:
        self._file: Any = file
        self.lines = 0
        self.on_pause: Callable[[], object] = lambda: None

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        if self.is_paused(0.01):
            self.on_pause()
        data = self._file.read1(len(buffer))
        buffer[: len(data)] = data
        self.lines += data.count(b"\n")
        return len(data)

    def is_paused(self, seconds: float = _PAUSE_SECONDS) -> bool:
        try:
            return not select.select([self._file], [], [], seconds)[0]
        except OSError:  # Windows can't ask this of a pipe
            return False
