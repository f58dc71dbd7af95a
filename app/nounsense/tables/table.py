"""A table that is being read, whatever its format."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from nounsense.errors import InputError
from nounsense.tables.cells import Cell, cell_text, excerpt
from nounsense.tables.pipes import Pipe

FileFormat = Literal["csv", "tsv", "jsonl", "xlsx"]
Format = Literal["list", FileFormat]
SUFFIXES: dict[str, FileFormat] = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".tab": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".xlsx": "xlsx",
}
_YES, _NO = {"yes", "y", "true", "1", "x"}, {"no", "n", "false", "0", ""}


@lru_cache(maxsize=1024)
def column_key(name: str) -> str:
    """A column's name as it is compared: without regard to case or spacing."""
    return " ".join(name.split()).casefold()


class Columns:
    """Column names as the user wrote them. They may repeat; a look-up finds the first."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = list(names)
        self.positions: Mapping[str, int] = {
            column_key(name): position for position, name in reversed(list(enumerate(names)))
        }


@dataclass(slots=True)
class Row:
    """One cell for each column. `problem` says what is wrong with a row that is malformed."""

    line: int
    columns: Columns
    cells: list[Cell]
    problem: str | None = None

    def value(self, name: str) -> Cell:
        """The cell in the named column, or None if there is no such column."""
        position = self.columns.positions.get(column_key(name))
        return None if position is None else self.cells[position]

    def get(self, name: str) -> str:
        """The cell's text without surrounding spaces, or "" if there is no such column."""
        return cell_text(self.value(name)).strip()

    def ticked(self, name: str) -> bool:
        """Read a cell that says yes or no. An empty one says no."""
        text = self.get(name)
        if text.lower() not in _YES | _NO:
            raise InputError(f"`{name}` is {excerpt(text)}. Write yes, or leave it empty.")
        return text.lower() in _YES


@dataclass
class Table:
    """Rows that can be read once, in order. Empty rows are left out.

    Iterating over the table stops with an InputError at a malformed row, whereas `rows` yields it.
    In JSON Lines each row has columns of its own, and `columns` is their union.
    """

    name: str
    format: Format
    columns: list[str]
    rows: Iterator[Row]
    # What the user should be told about how the file was read.
    notes: list[str] = field(default_factory=list)
    # How the file spelt its table, for an output of the same format to follow.
    separator: str = ","
    counts_from_1904: bool = False
    # What the rows are coming through, if they aren't in a file.
    pipe: Pipe | None = None
    # The share of the file that has been read, or None for a pipe.
    progress: Callable[[], float] | None = None

    def has(self, name: str) -> bool:
        return column_key(name) in map(column_key, self.columns)

    def __iter__(self) -> Iterator[Row]:
        for row in self.rows:
            if row.problem:
                raise InputError(f"{self.name}, line {row.line}: {row.problem}")
            yield row
