"""The values that a table's cells hold, and their text."""

import datetime
import json
from dataclasses import dataclass
from typing import Any

# Text from a delimited file, a number, date or truth value from a workbook, or any JSON value.
Cell = Any


@dataclass(frozen=True, slots=True)
class Formatted:
    """A workbook's number or date with its number format, such as `0.00%`."""

    value: Cell
    number_format: str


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
    return json.dumps(cell, ensure_ascii=False)


def is_blank(cell: Cell) -> bool:
    return cell is None or (isinstance(cell, str) and not cell.strip())


def excerpt(text: str, length: int = 40) -> str:
    """Quote a user's text for a message: shortened, and with control characters spelled out."""
    return repr(text if len(text) <= length else text[:length] + "...")
