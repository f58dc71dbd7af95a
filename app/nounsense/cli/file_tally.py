"""Count a file's outcomes, for the exit status and the closing lines on standard error."""

from collections.abc import Iterator
from pathlib import Path

from nounsense.cli.file_rows import Asking, Outcome, as_columns
from nounsense.cli.titles import looks_like_title
from nounsense.errors import InputError
from nounsense.tables.table import Row

_ERRORS_SHOWN = 5


class Tally:
    def __init__(self, asking: Asking) -> None:
        self._asking = asking
        self._errors: list[str] = []
        self.rows = self._failed = self._uncertain = self._titles = 0

    def count(self, row: Row, outcome: Outcome) -> None:
        self.rows += 1
        if isinstance(outcome, InputError):
            self._failed += 1
            if self._failed <= _ERRORS_SHOWN:
                self._errors.append(as_columns(row, outcome)["error"])
        elif "uncertain" in outcome["flags"]:
            self._uncertain += 1
        else:
            return
        self._titles += looks_like_title(row.get(self._asking.column or "compound"))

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
            yield f"Wrote {rows}{where}: {self._failed:,} failed, {self._uncertain:,} uncertain."
        if self._titles * 10 > self.rows and not self._asking.titles:
            yield "Note: If these are product titles, --titles leaves out their sizes and remarks."
