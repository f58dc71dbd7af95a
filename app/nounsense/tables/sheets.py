"""Find the table in a workbook."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from itertools import islice
from typing import BinaryIO
from zipfile import BadZipFile

from nounsense.errors import InputError
from nounsense.tables.header import (
    LOOK_AHEAD,
    Record,
    Required,
    find_header,
    likely_header,
    list_table,
    table_below,
)
from nounsense.tables.table import Table, column_key
from nounsense.tables.xlsx import Workbook

_MOST_EMPTY_COLUMNS = 20
_DAMAGE = (
    BadZipFile,
    EOFError,
    LookupError,
    OSError,
    SyntaxError,
    TypeError,
    AttributeError,
    RuntimeError,
    ValueError,
    zlib.error,
)


def read_workbook(
    file: BinaryIO, name: str, required: Required, wanted: str | None, resources: ExitStack
) -> Table:
    """Read the sheet named `wanted`, or else the first visible one with the required columns."""

    def records(sheet: str) -> Iterator[Record]:
        with _damage_reported(name):
            yield from book.records(sheet)

    with _damage_reported(name):
        book = Workbook(file, name, resources)
    starts = {sheet: list(islice(records(sheet), LOOK_AHEAD)) for sheet in book.visible}
    filled = [sheet for sheet in starts if starts[sheet]]
    names = ", ".join(map(repr, filled))
    if wanted is None:
        candidates = [sheet for sheet in filled if book.visible[sheet]] or filled
    else:
        candidates = [sheet for sheet in filled if column_key(sheet) == column_key(wanted)]
    if not filled:
        raise InputError(f"{name} is empty. Check that it is the file you meant.")
    if not candidates:
        raise InputError(f"{name} has no sheet {wanted!r} with rows. Give --sheet one of {names}.")

    headers = {sheet: find_header(starts[sheet], required) for sheet in candidates}
    sheet = next((sheet for sheet in candidates if headers[sheet]), candidates[0])
    with _damage_reported(name):
        used, last_line = book.survey(sheet)
    is_sparse = used[-1] + 1 - len(used) > _MOST_EMPTY_COLUMNS
    columns, line = used if is_sparse else range(used[-1] + 1), 0

    def fitted(record: Record) -> Record:
        nonlocal line
        line, cells, _ = record
        return Record(line, [cells[place] if place < len(cells) else None for place in columns])

    if header := headers[sheet]:
        table = table_below(fitted(header), map(fitted, records(sheet)), name, "xlsx", required)
    elif len(columns) == 1 and len(candidates) == 1 and required.met_by([required.listed]):
        table = list_table(map(fitted, records(sheet)), name, "xlsx", required.listed)
    else:
        sheet = max(candidates, key=lambda sheet: len(starts[sheet]))
        where = f"Sheet {sheet!r} (of {names}; see --sheet) in " if len(filled) > 1 else ""
        raise required.missing(where + name, likely_header(starts[sheet]))

    if len(filled) > 1 and wanted is None:
        table.notes.append(f"Sheet {sheet!r} was read. --sheet chooses among {names}.")
    if is_sparse:
        table.notes.append("The columns that are wholly empty were left out.")
    table.counts_from_1904 = book.counts_from_1904
    table.progress = lambda: line / last_line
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
