"""Write a workbook a row at a time. Text is stored as text, so none of it can be a formula."""

import math
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from decimal import Decimal
from functools import cache
from typing import BinaryIO

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from nounsense.errors import InputError
from nounsense.tables.cells import MAX_TEXT, Cell, Formatted, Numeral, cell_text
from nounsense.tables.text_writers import WriteCells

MAX_ROWS, MAX_COLUMNS = 1_048_576, 16_384
_DIGITS = 15  # the significant ones that a spreadsheet keeps
_MEASURED_ROWS = 200


@contextmanager
def xlsx_writer(file: BinaryIO, counts_from_1904: bool = False) -> Iterator[WriteCells]:
    """The first row written is the header."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        book = Workbook(file, options | {"date_1904": counts_from_1904})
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
            self._sheet.write_number(row, column, cell.number, self._style(cell.number_format))
        elif isinstance(cell, bool):
            self._sheet.write_boolean(row, column, cell, style)
        elif (number := _exact_number(cell)) is not None:
            self._sheet.write_number(row, column, number, style)
        else:
            text = cell_text(cell)
            if not text.isascii():
                text = text.encode(errors="backslashreplace").decode()
            if self._sheet.write_string(row, column, text, style):
                raise _too_large(
                    f"a cell holds {MAX_TEXT:,} characters, and row {row + 1} needs {len(text):,}"
                )


def _exact_number(cell: Cell) -> float | None:
    """Give a cell's number, unless a spreadsheet would round it."""
    if isinstance(cell, Numeral):
        with suppress(ArithmeticError):
            if Decimal(f"{float(cell.text):.{_DIGITS}g}") == Decimal(cell.text):
                return float(cell.text)
    return cell if isinstance(cell, int | float) and math.isfinite(cell) else None


def _too_large(limit: str) -> InputError:
    return InputError(f"The result doesn't fit in a workbook: {limit}. Write .csv or .jsonl.")
