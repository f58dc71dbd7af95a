"""Find the header among a file's first records, and turn the records below it into rows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from nounsense.errors import InputError
from nounsense.tables.cells import Cell, cell_text, excerpt, is_blank
from nounsense.tables.table import Columns, Format, Row, Table, column_key

# How many lines are read before deciding what kind of file this is and where its header lies.
LOOK_AHEAD = 50


class Record(NamedTuple):
    """The cells of a line, or of a sheet's row, that isn't empty."""

    line: int
    cells: list[Cell]
    problem: str | None = None

    @property
    def filled(self) -> int:
        return sum(not is_blank(cell) for cell in self.cells)


@dataclass(frozen=True)
class Required:
    """Sets of column names, one of which a file must have in full.

    `listed` names the one column of a file with no header.
    """

    choices: Sequence[Sequence[str]]
    listed: str
    remedy: str

    def met_by(self, names: Iterable[Cell]) -> bool:
        keys = {column_key(name) for name in names if isinstance(name, str)}
        return any(keys.issuperset(map(column_key, choice)) for choice in self.choices)

    def missing(self, name: str, found: Sequence[Cell]) -> InputError:
        wanted = ", or ".join(" + ".join(map(repr, choice)) for choice in self.choices)
        shown = [excerpt(cell_text(cell).strip()) for cell in found if not is_blank(cell)]
        columns = ", ".join(shown[:40]) + (", ..." if len(shown) > 40 else "")
        return InputError(
            f"{name} needs a header that names {wanted}, but its columns are {columns}. "
            f"{self.remedy}, or add a header if there is none."
        )


def find_header(records: Sequence[Record], required: Required) -> Record | None:
    """The first record that names the required columns."""
    for record, following in zip(records, [*records[1:], None], strict=False):
        if required.met_by(record.cells):
            # A title such as "Compound" may stand right above the real header.
            is_title = record.filled == 1 and following and required.met_by(following.cells)
            return following if is_title and following and following.filled > 1 else record
    return None


def likely_header(records: Sequence[Record]) -> list[Cell]:
    """The record to show the user when no header fits: the first of the fullest."""
    fullest = max(record.filled for record in records)
    enough = fullest if fullest <= 3 else max(3, fullest * 2 // 3)
    return next(record.cells for record in records if record.filled >= enough)


def table_below(
    header: Record, records: Iterable[Record], name: str, file_format: Format, required: Required
) -> Table:
    """The table of those records that follow `header`, which is one of them."""
    records = iter(records)
    above = 0
    while next(records).line < header.line:
        above += 1
    names = [cell_text(cell) for cell in header.cells]
    table = Table(name, file_format, names, fit_rows(records, names))
    if above:
        table.notes.append(f"The header is on line {header.line}; what is above it was skipped.")
    keys = [column_key(name) for name in names]
    for wanted in dict.fromkeys(name for choice in required.choices for name in choice):
        if keys.count(column_key(wanted)) > 1:
            table.notes.append(f"Several columns are named {wanted!r}; the first was read.")
    return table


def list_table(records: Iterable[Record], name: str, file_format: Format, column: str) -> Table:
    """The table of a single column with no header."""
    table = Table(name, file_format, [column], fit_rows(records, [column]))
    if file_format != "list":
        table.notes.append(
            f"There is one column and no {column!r} header, so its first row was read as a "
            f"{column} too. If that row is a header, give its name with --column."
        )
    return table


def fit_rows(records: Iterable[Record], names: Sequence[str]) -> Iterator[Row]:
    """Pad short records. Long ones are malformed, since their cells may have shifted."""
    columns, width = Columns(names), len(names)
    for line, cells, problem in records:
        if len(cells) < width:
            cells = cells + [None] * (width - len(cells))
        elif len(cells) > width:
            cells, extra = cells[:width], cells[width:]
            if not problem and not all(map(is_blank, extra)):
                problem = (
                    f"The row has {width + len(extra)} cells but the header has {width}, leaving "
                    f"over {[cell_text(cell) for cell in extra]}. Put double quotes around a "
                    "cell that contains the separator, or add a column to the header."
                )
        yield Row(line, columns, cells, problem)
