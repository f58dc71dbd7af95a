"""Count a file's outcomes, for the exit status and the closing lines on standard error."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from nounsense.cli.file_rows import Job, Outcome, at_line
from nounsense.errors import InputError
from nounsense.tables.table import Row

_ERRORS_SHOWN = 5


class Tally:
    def __init__(self, job: Job) -> None:
        self._job, self._errors, self._hints = job, list[str](), Counter[str | None]()
        self.rows = self._failed = self._doubtful = 0

    def count(self, row: Row, outcome: Outcome) -> None:
        self.rows += 1
        if isinstance(outcome, InputError):
            self._failed += 1
            if self._failed <= _ERRORS_SHOWN:
                self._errors.append(at_line(row, outcome))
        elif self._job.doubt in outcome["flags"]:
            self._doubtful += 1
        else:
            return
        self._hints[self._job.hint(row)] += 1

    @property
    def status(self) -> int:
        return 0 if not self._failed else 1 if self._failed < self.rows else 2

    def summary(self, target: Path | None) -> Iterator[str]:
        """Rows that went to standard output without a fault need no summary."""
        yield from self._errors
        if more := self._failed - len(self._errors):
            yield f"... and {more:,} more."
        if target and self.status == 2:
            yield f"Every row failed, so {target} wasn't written."
        elif target or self._failed or not self.rows:
            rows = f"{self.rows:,} {'row' if self.rows == 1 else 'rows'}"
            where = f" to {target}" if target else ""
            doubtful = f"{self._doubtful:,} {self._job.doubt}"
            yield f"Wrote {rows}{where}: {self._failed:,} failed, {doubtful}."
        yield from (f"Note: {it}" for it, n in self._hints.items() if it and n * 10 > self.rows)
