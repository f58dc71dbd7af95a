"""Stream the cells of an xlsx workbook.

openpyxl's read-only mode keeps every shared string, and a little of every row, in memory. So the
XML is walked here, with the strings on disk, and openpyxl interprets formats, dates and escapes.
"""

import datetime
import posixpath
import re
import struct
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from typing import IO, BinaryIO, NamedTuple
from xml.etree.ElementTree import Element, iterparse, parse
from zipfile import ZipFile

from openpyxl.styles.numbers import BUILTIN_FORMATS, is_date_format, is_timedelta_format
from openpyxl.utils.cell import column_index_from_string
from openpyxl.utils.datetime import MAC_EPOCH, WINDOWS_EPOCH, from_excel
from openpyxl.utils.escape import unescape

from nounsense.tables.cells import Cell, Formatted, is_blank
from nounsense.tables.header import Record

_SPAN = struct.Struct("QQ")
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c r="([A-Z]{1,3})\d+"[^>/]*><(?!/)')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")


class Sheet(NamedTuple):
    name: str
    part: str
    visible: bool


class Workbook:
    """An open workbook. Its files are closed when `resources` is."""

    def __init__(self, file: BinaryIO, resources: ExitStack) -> None:
        self._archive = resources.enter_context(ZipFile(file))
        self._resources = resources
        self._share_read = 0.0
        main = next(part for kind, part in self._links("").values() if kind == "officeDocument")
        links, book = self._links(main), self._parse(main)
        self.sheets = [
            Sheet(sheet.get("name", ""), links[link][1], sheet.get("state", "visible") == "visible")
            for sheet in book.iterfind("{*}sheets/{*}sheet")
            for attribute, link in sheet.items()
            if attribute.endswith("}id") and links[link][0] == "worksheet"
        ]
        mac = any(p.get("date1904") in ("1", "true") for p in book.iterfind("{*}workbookPr"))
        self._epoch = MAC_EPOCH if mac else WINDOWS_EPOCH
        parts = dict(links.values())
        self._formats = self._number_formats(parts["styles"]) if "styles" in parts else {}
        self._strings = resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        self._offsets = resources.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
        if "sharedStrings" in parts:
            self._store_strings(parts["sharedStrings"])

    def records(self, sheet: Sheet) -> Iterator[Record]:
        """The sheet's rows that aren't empty, each up to its last value."""
        size, line = self._archive.getinfo(sheet.part).file_size, 0
        xml = self._resources.enter_context(self._archive.open(sheet.part))
        for row in _children(xml, "sheetData"):
            line = int(row.get("r", line + 1))
            self._share_read = xml.tell() / size
            cells: list[Cell] = []
            column = 0
            for cell in row:
                letters = cell.get("r", "").rstrip("0123456789")
                column = column_index_from_string(letters) if letters else column + 1
                if (value := self._value(cell)) is not None:
                    cells += [None] * (column - len(cells))
                    cells[column - 1] = value
            if not all(map(is_blank, cells)):
                yield Record(line, cells)

    def survey(self, sheet: Sheet) -> tuple[int, bool]:
        """The last column that holds a value, and whether there are formulas, by a quick scan.

        The dimensions that a sheet declares are often wrong, or count cells that are only styled.
        """
        letters: set[bytes] = set()
        formulas, tail = False, b""
        with self._archive.open(sheet.part) as xml:
            while block := xml.read(1 << 18):
                letters.update(_FILLED_CELL.findall(tail + block))
                formulas = formulas or bool(_FORMULA.search(tail + block))
                tail = block[-200:]
        return max((column_index_from_string(c.decode()) for c in letters), default=0), formulas

    def progress(self) -> float:
        return self._share_read

    def _value(self, cell: Element) -> Cell:
        namespace, kind = cell.tag[:-1], cell.get("t", "n")
        if kind == "inlineStr":
            return "".join(_text(item) for item in cell) or None
        if not (text := cell.findtext(namespace + "v")):
            # A formula that no spreadsheet program has worked out yet.
            formula = cell.findtext(namespace + "f") if kind != "str" else None
            return f"={formula}" if formula else None
        if kind == "s":
            self._offsets.seek(int(text) * _SPAN.size)
            start, length = _SPAN.unpack(self._offsets.read(_SPAN.size))
            self._strings.seek(start)
            return self._strings.read(length).decode(errors="surrogatepass") or None
        if kind == "b":
            return text in ("1", "true")
        if kind != "n":
            return unescape(text)
        number: Cell = int(text) if text.lstrip("-").isdigit() else float(text)
        if (style := cell.get("s", "0")) not in self._formats:
            return number
        number_format, is_date, is_duration = self._formats[style]
        if is_date:
            with suppress(OverflowError, ValueError):
                number = from_excel(number, self._epoch, timedelta=is_duration)
            if isinstance(number, datetime.datetime) and number.time() == datetime.time():
                number = number.date()
        return Formatted(number, number_format)

    def _store_strings(self, part: str) -> None:
        start = 0
        with self._archive.open(part) as xml:
            for item in _children(xml, "sst"):
                length = self._strings.write(_text(item).encode(errors="surrogatepass"))
                self._offsets.write(_SPAN.pack(start, length))
                start += length

    def _number_formats(self, part: str) -> dict[str, tuple[str, bool, bool]]:
        styles = self._parse(part)
        codes = {str(number): code for number, code in BUILTIN_FORMATS.items()}
        for custom in styles.iterfind("{*}numFmts/{*}numFmt"):
            codes[custom.get("numFmtId", "")] = custom.get("formatCode", "General")
        return {
            str(number): (code, is_date_format(code), is_timedelta_format(code))
            for number, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf"))
            if (code := codes.get(style.get("numFmtId", "0"), "General")) != "General"
        }

    def _links(self, part: str) -> dict[str, tuple[str, str]]:
        """The kind and the path of each part that `part` refers to, by the reference's id."""
        folder, name = posixpath.split(part)
        return {
            link.get("Id", ""): (
                posixpath.basename(link.get("Type", "")),
                posixpath.normpath(posixpath.join(folder, link.get("Target", ""))).lstrip("/"),
            )
            for link in self._parse(posixpath.join(folder, "_rels", f"{name}.rels"))
        }

    def _parse(self, part: str) -> Element:
        with self._archive.open(part) as xml:
            return parse(xml).getroot()


def _children(xml: IO[bytes], parent_name: str) -> Iterator[Element]:
    """Yield each child of the named element when it is complete, and then forget it."""
    events = iterparse(xml, ("start", "end"))
    parent = next((e for _, e in events if e.tag.rpartition("}")[2] == parent_name), None)
    depth = 0
    for event, element in events:
        depth += 1 if event == "start" else -1
        if parent is None or depth < 0:
            return
        if depth == 0:
            yield element
            parent.remove(element)


def _text(item: Element) -> str:
    """A string's text, joined across its styled runs and without its phonetic guides."""
    pieces = (part for child in item for part in (child if child.tag.endswith("}r") else [child]))
    text = "".join(piece.text or "" for piece in pieces if piece.tag.endswith("}t"))
    return unescape(text) if "_x" in text else text
