"""Write a workbook a row at a time. Text is stored as text, so none of it can be a formula."""

import datetime
import math
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from typing import BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from nounsense.errors import InputError
from nounsense.tables.cells import Cell, Formatted, cell_text
from nounsense.tables.text_writers import WriteCells

MAX_ROWS, MAX_COLUMNS, MAX_TEXT = 1_048_576, 16_384, 32_767
# Spreadsheets keep 15 significant digits.
_LONG_INTEGER = 10**15
_MEASURED_ROWS = 200


@contextmanager
def xlsx_writer(file: BinaryIO) -> Iterator[WriteCells]:
    """The first row written is the header."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        book = Workbook(file, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        sheet = _Sheet(book)
        try:
            yield sheet.write
            sheet.finish()
            book.close()
        except FileCreateError as error:
            raise error.args[0] from None
        finally:
            sheet.release()


class _Sheet:
    def __init__(self, book: Workbook) -> None:
        self._sheet = book.add_worksheet("Compounds")
        self._bold = book.add_format({"bold": True, "bottom": 1})
        self._style = cache(lambda code: book.add_format({"num_format": code}))
        self._widths: dict[int, int] = {}
        self._rows = 0

    def write(self, cells: Sequence[Cell]) -> None:
        row = self._rows
        if row == MAX_ROWS or len(cells) > MAX_COLUMNS:
            raise _too_large(f"a sheet holds {MAX_ROWS:,} rows and {MAX_COLUMNS:,} columns")
        for column, cell in enumerate(cells):
            if cell is not None and cell != "":
                self._write_cell(row, column, cell)
        if row < _MEASURED_ROWS:
            for column, cell in enumerate(cells):
                self._widths[column] = max(self._widths.get(column, 0), len(cell_text(cell)))
        self._rows += 1

    def finish(self) -> None:
        for column, width in self._widths.items():
            self._sheet.set_column(column, column, min(width + 4, 60))
        self._sheet.freeze_panes(1, 0)
        self._sheet.autofilter(0, 0, self._rows - 1, len(self._widths) - 1)

    def release(self) -> None:
        """Close the scratch file, which XlsxWriter does only for a workbook that it has saved."""
        self._sheet.row_data_fh.close()

    def _write_cell(self, row: int, column: int, cell: Cell) -> None:
        style = None if row else self._bold
        if isinstance(cell, Formatted):
            cell, style = cell.value, self._style(cell.number_format)
        if isinstance(cell, bool):
            self._sheet.write_boolean(row, column, cell, style)
        elif (isinstance(cell, int) and abs(cell) < _LONG_INTEGER) or (
            isinstance(cell, float) and math.isfinite(cell)
        ):
            self._sheet.write_number(row, column, cell, style)
        elif isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
            self._sheet.write_datetime(row, column, cell, style)
        else:
            text = cell_text(cell)
            if not text.isascii():
                text = text.encode(errors="backslashreplace").decode()
            if self._sheet.write_string(row, column, text, style):
                raise _too_large(
                    f"a cell holds {MAX_TEXT:,} characters, and row {row + 1} needs {len(text):,}"
                )


def _too_large(limit: str) -> InputError:
    return InputError(f"The result doesn't fit in a workbook: {limit}. Write .csv or .jsonl.")
