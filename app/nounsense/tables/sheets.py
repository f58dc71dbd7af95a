"""Find the table in a workbook."""

import struct
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import BinaryIO
from xml.etree.ElementTree import ParseError
from zipfile import BadZipFile

from nounsense.errors import InputError
from nounsense.tables.header import (
    LIST_COLUMN,
    LOOK_AHEAD,
    Record,
    Required,
    find_header,
    likely_header,
    list_table,
    table_below,
)
from nounsense.tables.table import Table, column_key
from nounsense.tables.xlsx import Sheet, Workbook

_DAMAGE = (
    BadZipFile,
    EOFError,
    LookupError,
    ParseError,
    RuntimeError,
    StopIteration,
    ValueError,
    struct.error,
    zlib.error,
)


def read_workbook(
    file: BinaryIO, name: str, required: Required, wanted: str | None, resources: ExitStack
) -> Table:
    """Read the sheet named `wanted`, or else the first visible one with the required columns."""

    def records(sheet: Sheet) -> Iterator[Record]:
        with _damage_reported(name):
            yield from book.records(sheet)

    with _damage_reported(name):
        book = Workbook(file, resources)
    starts = {sheet: list(islice(records(sheet), LOOK_AHEAD)) for sheet in book.sheets}
    filled = [sheet for sheet in book.sheets if starts[sheet]]
    names = ", ".join(repr(sheet.name) for sheet in filled)
    if wanted is None:
        candidates = [sheet for sheet in filled if sheet.visible] or filled
    else:
        candidates = [sheet for sheet in filled if column_key(sheet.name) == column_key(wanted)]
    if not filled:
        raise InputError(f"{name} is empty. Check that it is the file you meant.")
    if not candidates:
        raise InputError(f"{name} has no sheet {wanted!r} with rows. Give --sheet one of {names}.")

    headers = {sheet: find_header(starts[sheet], required) for sheet in candidates}
    sheet = next((sheet for sheet in candidates if headers[sheet]), candidates[0])
    with _damage_reported(name):
        width, formulas = book.survey(sheet)
    width = max(width, *(len(record.cells) for record in starts[sheet]))
    if header := headers[sheet]:
        header = header._replace(cells=header.cells + [None] * (width - len(header.cells)))
        table = table_below(header, records(sheet), name, "xlsx", required)
    elif width == 1 and len(candidates) == 1 and required.met_by([LIST_COLUMN]):
        table = list_table(records(sheet), name, "xlsx")
    else:
        sheet = max(candidates, key=lambda sheet: len(starts[sheet]))
        where = f"Sheet {sheet.name!r} (of {names}; see --sheet) in " if len(filled) > 1 else ""
        raise required.missing(where + name, likely_header(starts[sheet]))

    if len(filled) > 1:
        table.unread.append("its other sheets")
        if wanted is None:
            table.notes.append(f"Sheet {sheet.name!r} was read. --sheet chooses among {names}.")
    if formulas:
        table.unread.append("its formulas")
    table.progress = book.progress
    return table


@contextmanager
def _damage_reported(name: str) -> Iterator[None]:
    try:
        yield
    except _DAMAGE as error:
        raise InputError(
            f"{name} is damaged or isn't an xlsx workbook. Open it in a spreadsheet program and "
            "save it as .xlsx or CSV."
        ) from error
