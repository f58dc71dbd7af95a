"""Stream the cells of an xlsx workbook, through openpyxl."""

import datetime
import re
import warnings
from collections.abc import Iterator
from contextlib import ExitStack, closing, suppress
from itertools import repeat
from typing import Any, BinaryIO
from zipfile import ZipFile

from openpyxl import load_workbook
from openpyxl.styles.numbers import BUILTIN_FORMATS_MAX_SIZE, is_date_format, is_timedelta_format
from openpyxl.utils.datetime import MAC_EPOCH, from_excel

from nounsense.errors import InputError
from nounsense.tables.cells import MAX_TEXT, Cell, Formatted, is_blank
from nounsense.tables.header import Record

# Real sheets shrink about tenfold. A part that is large and shrinks far more isn't a table.
_LARGE_PART, _MOST_SHRINKAGE = 8_000_000, 200
# These built-in formats are dates in East Asian locales, and openpyxl has no code for them.
_LOCAL_DATES = frozenset([*range(27, 37), *range(50, 59)])
# What XML can't hold, and the underscore that guards a look-alike: ECMA-376, 22.9.2.19.
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")


class Workbook:
    """An open workbook. It is closed when `resources` is."""

    def __init__(self, file: BinaryIO, name: str, resources: ExitStack) -> None:
        self._file, self._name, self._resources = file, name, resources
        for part in ZipFile(file).infolist():
            if part.file_size > max(_LARGE_PART, _MOST_SHRINKAGE * part.compress_size):
                raise InputError(
                    f"{name} unpacks to {part.file_size:,} bytes, over {_MOST_SHRINKAGE} times its "
                    "size. Remove its huge cells or repeated rows, or save it as CSV."
                )
        self._formulas = self._open(data_only=False)
        self._values: Any = None
        self.counts_from_1904 = self._formulas.epoch == MAC_EPOCH
        self.visible = {it.title: it.sheet_state == "visible" for it in self._formulas.worksheets}

    def survey(self, sheet: str) -> tuple[list[int], int]:
        """Give the columns that hold a value, and the last line.

        The dimensions that a sheet declares are often wrong, or count cells that are only styled.
        """
        used: set[int] = set()
        line = 0
        for record in self.records(sheet):
            used.update(place for place, cell in enumerate(record.cells) if cell is not None)
            line = record.line
        return sorted(used), line

    def records(self, sheet: str) -> Iterator[Record]:
        """The sheet's rows that aren't empty, each up to its last value."""
        results: Iterator[Any] | None = None
        for line, row in enumerate(self._formulas[sheet].iter_rows(), 1):
            if results is None and any(cell.data_type == "f" for cell in row):
                # openpyxl gives formulas or their results, so from here on the sheet is read twice.
                self._values = self._values or self._open(data_only=True)
                results = self._values[sheet].iter_rows(min_row=line)
            both = zip(row, next(results) if results else repeat(None), strict=False)
            cells = [None if cell.value is None else self._value(cell, it) for cell, it in both]
            while cells and cells[-1] is None:
                cells.pop()
            if not all(map(is_blank, cells)):
                yield Record(line, cells)

    def _open(self, data_only: bool) -> Any:
        with warnings.catch_warnings(action="ignore"):  # of features that only a writer would lose
            book: Any = load_workbook(self._file, True, data_only=data_only, keep_links=False)
        self._resources.enter_context(closing(book))
        # openpyxl has no option to leave dates as the numbers that they are, and its dates lose
        # some: 60, negative ones, and whatever is finer than a millisecond.
        book._date_formats = set()
        for sheet in book.worksheets:
            sheet.reset_dimensions()
        return book

    def _value(self, cell: Any, result: Any) -> Cell:
        value = cell.value
        if cell.data_type == "f":
            never_worked_out = result.value is None and result.data_type != "str"
            value = getattr(value, "text", value) if never_worked_out else result.value
        if isinstance(value, str):
            if len(value) > MAX_TEXT * len("_x0000_"):
                raise InputError(
                    f"{self._name}: cell {cell.coordinate} has {len(value):,} characters, and a "
                    f"spreadsheet's limit is {MAX_TEXT:,}. Shorten it."
                )
            return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), value) or None
        number = cell.style_array.numFmtId if cell.has_style else 0
        if not number or isinstance(value, bool) or not isinstance(value, int | float):
            return value
        code = cell.number_format
        shown: Cell = value
        if is_date_format(code) or number in _LOCAL_DATES:
            with suppress(OverflowError, ValueError):
                shown = from_excel(value, self._formulas.epoch, is_timedelta_format(code))
            if isinstance(shown, datetime.datetime) and shown.time() == datetime.time():
                shown = shown.date()
        return Formatted(shown, value, number if number < BUILTIN_FORMATS_MAX_SIZE else code)
