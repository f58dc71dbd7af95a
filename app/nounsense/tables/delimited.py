"""Read CSV, TSV and plain lists. The separator is the one under which the header makes sense."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from nounsense.tables.header import (
    Record,
    Required,
    find_header,
    fit_rows,
    likely_header,
    list_table,
    table_below,
)
from nounsense.tables.lines import MAX_LINE, Line
from nounsense.tables.table import Format, Table

SEPARATORS = ",\t;|"
MAX_RECORD_LINES = 1000

# The 1443 set as its author publishes it: no header, and spaces between the columns.
_ORIGINAL_COLUMNS = ("modifier", "head", "relation", "direction", "rule")
_ORIGINAL_LINE = re.compile(r"\s*\S+\s+\S+\s+(BE|HAVE|IN|ACTOR|INST|ABOUT)\s+\S+\s+\S+\s*")
_OPEN_QUOTE = (
    "A double quote isn't closed at the end of its cell. Close it, and write a quote inside a "
    'quoted cell twice ("").'
)


def read_delimited(
    start: Sequence[Line], rest: Iterator[Line], name: str, named: Format | None, required: Required
) -> Table:
    """Read a file of which `start` are the first lines. `named` is the format its name gives."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_LINE))
    lines = chain(start, rest)
    usual = "\t" if named == "tsv" else ","
    readings = {mark: list(_records(start, mark)) for mark in usual + SEPARATORS}
    headers = {
        mark: header
        for mark, records in readings.items()
        if (header := find_header(records, required))
    }
    if headers:
        mark = max(headers, key=lambda mark: len(headers[mark].cells))
        header = headers[mark]
        if len(header.cells) > 1 or named:
            # "a, b" in the header means that the spaces belong to the separator.
            spaced = {cell[0] for cell in header.cells[1:] if cell} == {" "}
            if spaced and (respaced := find_header(list(_records(start, mark, True)), required)):
                header = respaced
            records = _records(lines, mark, spaced, len(header.cells))
            table = table_below(header, records, name, "tsv" if mark == "\t" else "csv", required)
            table.separator = "," if mark == "\t" else mark
            return table
        # In a bare list, "compound" after other entries is an entry.
        if not any(number == header.line - 1 and text.strip() for number, text in start):
            return table_below(header, _whole_lines(lines), name, "list", required)

    filled = list(_whole_lines(start))
    original = sum(bool(_ORIGINAL_LINE.fullmatch(record.cells[0])) for record in filled)
    if original * 2 > len(filled) and required.met_by(_ORIGINAL_COLUMNS):
        split = (Record(line, cells[0].split()) for line, cells, _ in _whole_lines(lines))
        return Table(name, "tsv", list(_ORIGINAL_COLUMNS), fit_rows(split, _ORIGINAL_COLUMNS))

    tabular = [records for records in readings.values() if _has_columns(records)]
    if tabular or not required.met_by([required.listed]):
        widest = max(tabular, key=lambda records: len(likely_header(records)), default=filled)
        raise required.missing(name, likely_header(widest))
    if named:
        return list_table(_records(lines, usual), name, named, required.listed)
    return list_table(_whole_lines(lines), name, "list", required.listed)


def _has_columns(records: Sequence[Record]) -> bool:
    """Whether most records have several cells, unlike a list with the odd comma."""
    split = sum(len(record.cells) > 1 for record in records)
    return split * 2 > len(records) and any(record.filled > 1 for record in records)


def _whole_lines(lines: Iterable[Line]) -> Iterator[Record]:
    return (Record(number, [text.strip()]) for number, text in lines if text.strip())


def _records(
    lines: Iterable[Line], separator: str, spaced: bool = False, width: int = 0
) -> Iterator[Record]:
    """Split lines into cells. A stray quote spoils its own line and swallows no other."""
    lines = iter(lines)
    again: deque[Line] = deque()

    def continued(taken: list[Line]) -> Iterator[str]:
        yield taken[0][1]
        while len(taken) < MAX_RECORD_LINES:
            if not (line := again.popleft() if again else next(lines, None)):
                return
            taken.append(line)
            yield line[1]

    while first := again.popleft() if again else next(lines, None):
        number, text = first
        cells, problem = text.rstrip("\r\n").split(separator), None
        if '"' in text:
            taken = [first]
            try:
                reader = csv.reader(
                    continued(taken), delimiter=separator, skipinitialspace=spaced, strict=True
                )
                quoted = next(reader)
                if separator == "\t" and len(taken) > 1 and _whole_rows(taken, width):
                    raise csv.Error
                cells = quoted
            except csv.Error:
                again.extendleft(reversed(taken[1:]))
                # Many programs write TSV without quoting, and there a quote is just a character.
                problem = None if separator == "\t" else _OPEN_QUOTE
        elif spaced:
            cells = [cell.lstrip(" ") for cell in cells]
        if any(map(str.strip, cells)):
            yield Record(number, cells, problem)


def _whole_rows(lines: Sequence[Line], width: int) -> bool:
    return width > 1 and all(text.count("\t") == width - 1 for _, text in (lines[0], lines[-1]))
