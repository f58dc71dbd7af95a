"""Open a user's table, in any supported format."""

import io
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import BinaryIO, cast

from nounsense.errors import InputError
from nounsense.tables.delimited import SEPARATORS, read_delimited
from nounsense.tables.header import LOOK_AHEAD, Required
from nounsense.tables.jsonlines import read_json_lines
from nounsense.tables.lines import read_lines
from nounsense.tables.pipes import Pipe
from nounsense.tables.table import SUFFIXES, Format, Table

_NOTHING = SEPARATORS + " \r\n\xa0"
_PIPE_BYTES = 1 << 16
_ZIP = b"PK\x03\x04"
_UNSUPPORTED = {
    b"\xd0\xcf\x11\xe0": "an old .xls workbook, or has a password. Save it as a plain .xlsx file",
    b"\x1f\x8b": "compressed. Unpack it, or pipe it in: gzip -dc FILE | nounsense ...",
    b"%PDF-": "a PDF. Export its table as CSV or xlsx",
}


@contextmanager
def open_table(
    source: str | os.PathLike[str],
    required: Sequence[Sequence[str]],
    encoding: str | None = None,
    sheet: str | None = None,
    listed: str = "compound",
    remedy: str = "Rename a column",
) -> Iterator[Table]:
    """Open a file, or standard input for "-", and find its header.

    `required` lists sets of column names, one of which the header must have in full. A file with
    one column and no header is a list, whose column is named `listed`. Text is UTF-8 unless
    `encoding` says otherwise, and `sheet` picks a workbook's sheet.
    """
    piped, wanted = source == "-", Required(required, listed, remedy)
    name = "Standard input" if piped else os.fspath(source)
    with ExitStack() as resources:
        try:
            file = sys.stdin.buffer if piped else resources.enter_context(Path(source).open("rb"))
        except OSError as error:
            raise InputError(f"Can't read {name}: {error.strerror}. Check the path.") from None
        pipe = None if file.seekable() else Pipe(file)
        if pipe or not hasattr(file, "peek"):
            file = io.BufferedReader(pipe or cast(io.RawIOBase, file), _PIPE_BYTES)
        signature = cast(io.BufferedReader, file).peek(8)
        for start, description in _UNSUPPORTED.items():
            if signature.startswith(start):
                raise InputError(f"{name} is {description}.")
        if signature.startswith(_ZIP):
            yield _open_workbook(file, name, wanted, sheet, resources)
        elif sheet is not None:
            raise InputError(f"{name} isn't an xlsx workbook, so it has no sheets. Omit --sheet.")
        else:
            named = SUFFIXES.get(Path(name).suffix.lower())
            table = _open_text(file, pipe, name, named, wanted, encoding or "utf-8")
            table.pipe = pipe
            yield table


def _open_workbook(
    file: BinaryIO, name: str, required: Required, sheet: str | None, resources: ExitStack
) -> Table:
    from nounsense.tables.sheets import read_workbook  # openpyxl is slow to import

    if not file.seekable():
        # A zip file's directory is at its end.
        copy = resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        shutil.copyfileobj(file, copy)
        file = copy
    return read_workbook(file, name, required, sheet, resources)


def _open_text(
    file: BinaryIO,
    pipe: Pipe | None,
    name: str,
    named: Format | None,
    required: Required,
    encoding: str,
) -> Table:
    origin = size = 0
    if file.seekable():
        origin = file.tell()
        size = file.seek(0, os.SEEK_END)
        file.seek(origin)
    lines = read_lines(file, name, encoding)
    start = []
    for line in islice(dropwhile(lambda line: not line[1].strip(_NOTHING), lines), LOOK_AHEAD):
        start.append(line)
        if pipe and line[0] == pipe.lines and pipe.is_paused():
            break
    if not any(text.strip() for _, text in start):
        raise InputError(f"{name} is empty. Check that it is the file you meant.")

    first = start[0][1].strip()
    if named == "jsonl" or first == "[" or first.startswith(("{", "[{", '["')):
        if size:
            # A field may first appear on the last line, so a file is read twice.
            def from_the_top() -> Iterator[tuple[int, str]]:
                file.seek(origin)
                yield from read_lines(file, name, encoding)

            table = read_json_lines(chain(start, lines), from_the_top(), name, required)
        else:
            table = read_json_lines(start, chain(start, lines), name, required)
    else:
        table = read_delimited(start, lines, name, "csv" if named == "xlsx" else named, required)
    if size:
        table.progress = lambda: file.tell() / size
    return table
