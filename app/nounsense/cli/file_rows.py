"""Turn a table's rows into requests, and their results into the values that are added to them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from nounsense.cli.titles import compounds_in
from nounsense.errors import InputError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.schemas.problems import problem
from nounsense.schemas.replies import Classification
from nounsense.schemas.requests import ClassifyRequest
from nounsense.schemas.validation import classify_request
from nounsense.tables.cells import Cell, cell_text
from nounsense.tables.table import Row, Table

Outcome = Classification | InputError

ADDED_COLUMNS = (
    "modifier",
    "head",
    "relation",
    "confidence",
    "paraphrase",
    "flags",
    "error",
    "predicate",
    "meaning_confidence",
)
BATCH_ROWS = 512
BATCH_CHARACTERS = 1_000_000


@dataclass(frozen=True)
class Asking:
    """Which columns are read, where the user has named them, and which model answers."""

    column: str | None
    context_column: str | None
    model: str
    explain: bool
    titles: bool
    sublanguage: str | None

    @property
    def required(self) -> list[tuple[str, ...]]:
        nouns: list[tuple[str, ...]] = [("compound",), ("modifier", "head")]
        context = (self.context_column,) if self.context_column else ()
        return [names + context for names in ([(self.column,)] if self.column else nouns)]

    def fields(self, row: Row, titles: Mapping[str, str]) -> dict[str, Any]:
        """The request that a row stands for. `titles` gives the compound in each."""
        if row.problem:
            raise InputError(row.problem)
        fields: dict[str, Any] = {"model": self.model, "explain": self.explain}
        fields["sublanguage"] = self.sublanguage
        if compound := self._compound(row):
            is_title = self.titles and isinstance(compound, str)
            fields["compound"] = titles[str(compound)] if is_title else compound
        elif not self.column and (row.get("modifier") or row.get("head")):
            fields |= {"modifier": _words(row, "modifier"), "head": _words(row, "head")}
        else:
            raise InputError("The row has no compound. Fill it in, or remove the row.")
        names = [self.context_column] if self.context_column else ["context", "contexts"]
        fields["contexts"] = [text for name in names for text in _sentences(row.value(name))]
        return fields

    def cut_titles(self, rows: Iterable[Row]) -> dict[str, str]:
        cells = (self._compound(row) for row in rows if not row.problem) if self.titles else ()
        titles = list(dict.fromkeys(cell for cell in cells if isinstance(cell, str)))
        return dict(zip(titles, compounds_in(titles), strict=True)) if titles else {}

    def _compound(self, row: Row) -> Cell:
        return _words(row, self.column or "compound")


def answer_rows(
    interpreter: Interpreter,
    table: Table,
    asking: Asking,
    take: Callable[[Iterable[tuple[Row, Outcome]]], None],
) -> None:
    """Pass on every row with its outcome, in order: a batch at a time, or when a pipe pauses."""
    rows: list[Row] = []
    characters = 0

    def request(row: Row, titles: Mapping[str, str]) -> ClassifyRequest | InputError:
        try:
            return classify_request(asking.fields(row, titles), interpreter.settings)
        except InputError as error:
            return error.with_traceback(None)

    def answer() -> None:
        nonlocal rows, characters
        titles = asking.cut_titles(rows)
        take(zip(rows, interpreter.answer([request(row, titles) for row in rows]), strict=True))
        rows, characters = [], 0

    if table.pipe:
        table.pipe.on_pause = answer
    for row in table.rows:
        rows.append(row)
        characters += len(repr(row.cells))
        if len(rows) == BATCH_ROWS or characters > BATCH_CHARACTERS:
            answer()
    answer()


def as_columns(row: Row, outcome: Outcome) -> dict[str, Cell]:
    """The values of ADDED_COLUMNS."""
    if isinstance(outcome, InputError):
        return {"error": f"Line {row.line}: {outcome}"}
    confidence, flags = round(outcome["confidence"], 4), " ".join(outcome["flags"])
    columns: dict[str, Cell] = {**outcome, "confidence": confidence, "flags": flags}
    if meaning := outcome["meaning"]:
        columns["predicate"] = meaning["predicate"]
        columns["meaning_confidence"] = round(meaning["confidence"], 4)
    return columns


def as_fields(row: Row, outcome: Outcome) -> dict[str, Cell]:
    """The HTTP reply's fields, less a `compound` that would only repeat the row's."""
    if isinstance(outcome, InputError):
        detail = f"Line {row.line}: {outcome}"
        return {"error": {**problem(outcome.kind, detail), "line": row.line}}
    fields = dict(outcome)
    if "compound" in row.columns.names and row.get("compound") == outcome["compound"]:
        del fields["compound"]
    return fields


def _words(row: Row, name: str) -> Cell:
    """A cell's text. A JSON list or object is passed on as it is, to be refused."""
    value = row.value(name)
    return value if isinstance(value, list | dict) else cell_text(value).strip()


def _sentences(cell: Cell) -> list[Cell]:
    if isinstance(cell, list):
        return cell
    return [text] if (text := cell_text(cell).strip()) else []
