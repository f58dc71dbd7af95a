"""Answer a table's rows in batches, and turn the results into the values that are added to them."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar

from nounsense.errors import InputError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.schemas.problems import problem
from nounsense.tables.cells import Cell, cell_text
from nounsense.tables.table import Row, Table

Outcome = Mapping[str, Any] | InputError
BATCH_ROWS = 512
BATCH_CHARACTERS = 1_000_000


class Job(ABC):
    """What a command asks about each row.

    `field` names the text that it reads, `columns` are those that it adds to a table, and `doubt`
    is the flag that it counts. A header needs one of the sets of names in `required`.
    """

    field: ClassVar[str]
    columns: ClassVar[Sequence[str]]
    doubt: ClassVar[str]
    explain = False

    @property
    @abstractmethod
    def required(self) -> list[tuple[str, ...]]: ...

    @abstractmethod
    def answer(self, interpreter: Interpreter, rows: Sequence[Row]) -> Sequence[Outcome]:
        """Answer rows that are well formed."""

    @abstractmethod
    def cells(self, result: Mapping[str, Any]) -> dict[str, Cell]:
        """Give the values of `columns`, but for `flags` and `error`."""

    @property
    def remedy(self) -> str:
        return f"Name the one that holds the {self.field}s with --column"

    def check(self, interpreter: Interpreter) -> None:  # noqa: B027
        """Refuse an option that would fail every row."""

    def hint(self, row: Row) -> str | None:
        """Suggest an option that might help a row that failed or was doubtful."""
        return None

    def as_columns(self, row: Row, outcome: Outcome) -> dict[str, Cell]:
        if isinstance(outcome, InputError):
            return {"error": at_line(row, outcome)}
        return self.cells(outcome) | {"flags": " ".join(outcome["flags"])}

    def as_fields(self, row: Row, outcome: Outcome) -> dict[str, Cell]:
        """Give the HTTP reply's fields, less a `field` that would only repeat the row's."""
        if isinstance(outcome, InputError):
            return {"error": {**problem(outcome.kind, at_line(row, outcome)), "line": row.line}}
        fields = dict(outcome)
        if self.field in row.columns.names and row.get(self.field) == outcome[self.field].strip():
            del fields[self.field]
        return fields


def answer_rows(
    interpreter: Interpreter,
    table: Table,
    job: Job,
    take: Callable[[Iterable[tuple[Row, Outcome]]], None],
) -> None:
    """Pass on every row with its outcome, in order: a batch at a time, or when a pipe pauses."""
    rows: list[Row] = []
    characters = 0

    def answer() -> None:
        nonlocal rows, characters
        outcomes = iter(job.answer(interpreter, [row for row in rows if not row.problem]))
        take((row, InputError(row.problem) if row.problem else next(outcomes)) for row in rows)
        rows, characters = [], 0

    if table.pipe:
        table.pipe.on_pause = answer
    for row in table.rows:
        rows.append(row)
        characters += len(repr(row.cells))
        if len(rows) == BATCH_ROWS or characters > BATCH_CHARACTERS:
            answer()
    answer()


def at_line(row: Row, error: InputError) -> str:
    return f"Line {row.line}: {error}"


def words_in(row: Row, name: str) -> Cell:
    """Give a cell's text. A JSON list or object is passed on as it is, to be refused."""
    value = row.value(name)
    return value if isinstance(value, list | dict) else cell_text(value).strip()
