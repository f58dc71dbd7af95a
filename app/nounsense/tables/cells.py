"""The values that a table's cells hold, and their text."""

import datetime
import json
from dataclasses import dataclass
from typing import Any

import orjson

# Text from a delimited file, a number, date or truth value from a workbook, or any JSON value.
Cell = Any
MAX_TEXT = 32_767  # in a workbook's cell


@dataclass(frozen=True, slots=True)
class Formatted:
    """A workbook's number or date, the `number` that is stored for it, and its number format: a
    code such as `0.00%`, or the index of a built-in one, which follows the reader's locale."""

    value: Cell
    number: float
    number_format: str | int


@dataclass(frozen=True, slots=True)
class Numeral:
    """A JSON number that a float would round or spell otherwise: 1.50, 1e999."""

    text: str


def json_bytes(cell: Cell) -> bytes:
    try:
        return orjson.dumps(cell, _as_json, orjson.OPT_PASSTHROUGH_DATACLASS)
    except orjson.JSONEncodeError:
        # JSON input can hold half of a surrogate pair, or be nested deeper than orjson goes.
        return json.dumps(cell, default=cell_text).encode()


def _as_json(cell: Cell) -> Cell:
    if isinstance(cell, Numeral):
        return orjson.Fragment(cell.text)
    is_number = isinstance(cell, Formatted) and isinstance(cell.value, int | float)
    return cell.value if is_number else cell_text(cell)


def cell_text(cell: Cell) -> str:
    """Spell a cell as a text file would.

    >>> [cell_text(cell) for cell in (None, 3, True, datetime.date(2024, 2, 1), ["a"])]
    ['', '3', 'true', '2024-02-01', '["a"]']
    """
    if isinstance(cell, str):
        return cell
    if cell is None:
        return ""
    if isinstance(cell, Formatted):
        return cell_text(cell.value)
    if isinstance(cell, datetime.date | datetime.time | datetime.timedelta):
        return str(cell)
    return cell.text if isinstance(cell, Numeral) else json_bytes(cell).decode()


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def excerpt(text: str, length: int = 40) -> str:
    """Quote a user's text for a message: shortened, and with control characters spelled out."""
    return repr(text if len(text) <= length else text[:length] + "...")
