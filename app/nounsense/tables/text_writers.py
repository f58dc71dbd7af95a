"""Write CSV, TSV, JSON Lines and JSON, as UTF-8."""

import csv
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import BinaryIO

from nounsense.tables.cells import Cell, cell_text, json_bytes
from nounsense.tables.naming import added_names, distinct_names
from nounsense.tables.table import Columns, Row

WriteCells = Callable[[Sequence[Cell]], object]
WriteRow = Callable[[Row, Mapping[str, Cell]], object]

# Some spreadsheet programs also take the full-width forms of these signs.
_FORMULA = re.compile(r"[\s\0]*[-=+@\uff0d\uff1d\uff0b\uff20]")
_NUMBER = re.compile(r"\s*[-+][0-9.,]*([eE][-+]?[0-9]+)?%?\s*")


def inert(text: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run as a formula.

    >>> [inert(text) for text in ("=1+1", "-3.5", "a=b")]
    ["'=1+1", '-3.5', 'a=b']
    """
    return "'" + text if _FORMULA.match(text) and not _NUMBER.fullmatch(text) else text


def guard(text: str) -> str:
    """Keep text that has such an apostrophe of its own from losing it to `unguard`.

    >>> [unguard(inert(guard(text))) for text in ("=1+1", "'=1+1", "'tis")]
    ['=1+1', "'=1+1", "'tis"]
    """
    return text if unguard(text) == text else "'" + text


def unguard(text: str) -> str:
    """Take off the apostrophe that `inert` or `guard` put on."""
    bare = text.lstrip("'")
    return text[1:] if text != bare != inert(bare) else text


@contextmanager
def delimited_writer(file: BinaryIO, separator: str) -> Iterator[WriteCells]:
    # The csv module quotes a cell that holds a carriage return only if its lines end with one.
    rows = csv.writer(_LineFeeds(file), delimiter=separator, lineterminator="\r\n")
    yield lambda cells: rows.writerow([inert(cell_text(cell)) for cell in cells])


@contextmanager
def json_writer(file: BinaryIO, as_array: bool) -> Iterator[WriteRow]:
    before, between, after = (b"\n", b",\n", b"") if as_array else (b"", b"", b"\n")

    def write(row: Row, added: Mapping[str, Cell]) -> None:
        nonlocal before
        keys = _keys(row.columns, tuple(added))
        fields = dict(zip(keys, [*row.cells, *added.values()], strict=True))
        file.write(before + json_bytes(fields) + after)
        before = between

    file.write(b"[" if as_array else b"")
    yield write
    file.write(b"\n]\n" if as_array else b"")


class _LineFeeds:
    """Ends the csv module's rows with a line feed alone, which is what a pipe's tools expect."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file

    def write(self, row: str) -> None:
        # JSON input can hold half of a surrogate pair, which is written as the escape it came as.
        self._file.write(row[:-2].encode(errors="backslashreplace") + b"\n")


@lru_cache(maxsize=64)
def _keys(columns: Columns, added: tuple[str, ...]) -> list[str]:
    theirs = distinct_names(columns.names)
    return theirs + added_names(theirs, added)
