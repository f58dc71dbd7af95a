"""Write a table's rows with columns added, to a file that appears whole or to standard output."""

import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO, Literal

from nounsense.artifacts.atomic import atomic_file
from nounsense.errors import InputError
from nounsense.tables.cells import Cell, excerpt
from nounsense.tables.naming import added_names
from nounsense.tables.table import SUFFIXES, FileFormat, Row, Table
from nounsense.tables.text_writers import WriteCells, WriteRow, delimited_writer, json_writer

OutputFormat = Literal[FileFormat, "json"]
OUTPUT_SUFFIXES: dict[str, OutputFormat] = {**SUFFIXES, ".txt": "tsv", ".json": "json"}


def is_device(path: Path) -> bool:
    """Whether this is something like /dev/null or a named pipe, which mustn't be replaced."""
    return path.exists() and not path.is_file() and not path.is_dir()


@contextmanager
def open_output(path: Path | None) -> Iterator[BinaryIO]:
    """Yield a file that takes the place of `path` if the block succeeds. None is the output."""
    if path is None:
        yield sys.stdout.buffer
        sys.stdout.buffer.flush()
        return
    if path.is_dir():
        raise InputError(f"{path} is a folder. Give the output a file's name, such as out.csv.")
    with ExitStack() as resources:
        try:
            draft = path if is_device(path) else resources.enter_context(atomic_file(path))
            if path.is_file():
                path.open("ab").close()  # Read-only, or open in Excel: say so before the work.
            file = resources.enter_context(draft.open("wb"))
        except OSError as error:
            raise InputError(
                f"Can't write {path}: {error.strerror}. Choose another --output, or close the "
                "file if another program has it open."
            ) from None
        yield file


@contextmanager
def row_writer(
    file: BinaryIO, output_format: OutputFormat, table: Table, added: Sequence[str]
) -> Iterator[WriteRow]:
    """Yield a function that writes a row of `table` with a mapping of added values.

    The JSON formats write all of the mapping. The others write its values for the names in `added`.
    """
    if output_format in ("jsonl", "json"):
        with json_writer(file, as_array=output_format == "json") as write_row:
            yield write_row
        return
    with cell_writer(file, output_format, table) as write_cells:

        def write(row: Row, values: Mapping[str, Cell]) -> None:
            cells = row.cells if row.columns.names == table.columns else _aligned(row, table)
            write_cells([*cells, *map(values.get, added)])

        write_cells([*table.columns, *added_names(table.columns, added)])
        yield write


def cell_writer(
    file: BinaryIO, output_format: OutputFormat, like: Table | None = None
) -> AbstractContextManager[WriteCells]:
    """Yield a function that writes a list of cells as CSV, TSV or xlsx, the header first."""
    if output_format == "xlsx":
        from nounsense.tables.xlsx_writer import xlsx_writer  # slow to import

        return xlsx_writer(file, bool(like and like.counts_from_1904))
    comma = like.separator if like else ","
    return delimited_writer(file, comma if output_format == "csv" else "\t")


def _aligned(row: Row, table: Table) -> list[Cell]:
    """A JSON object's values in the order of the table's columns."""
    fields = dict(zip(row.columns.names, row.cells, strict=True))
    cells = [fields.pop(name, None) for name in table.columns]
    if fields:
        raise InputError(
            f"{table.name}, line {row.line} has a field that the first lines lack, "
            f"{excerpt(next(iter(fields)))}, and the header is already written. "
            "Read from a file instead of a pipe, or write JSON Lines."
        )
    return cells
