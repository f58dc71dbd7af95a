"""Read JSON Lines: an object on each line, or a string that stands for its one field."""

import json
from collections.abc import Iterable, Iterator

import orjson

from nounsense.errors import InputError
from nounsense.tables.cells import Cell, Numeral, excerpt
from nounsense.tables.header import Required
from nounsense.tables.lines import Line
from nounsense.tables.table import Columns, Row, Table

MAX_FIELDS = 16_000


def _number(text: str) -> Cell:
    """Past 15 characters, a float may round it, and so may the program that reads our output."""
    number = None if len(text) > 15 else int(text) if text.lstrip("-").isdigit() else float(text)
    return number if orjson.dumps(number).decode() == text else Numeral(text)


# NaN and Infinity aren't JSON, but Python writes them for missing values.
_decode = json.JSONDecoder(
    parse_float=_number, parse_int=_number, parse_constant=lambda _: None
).decode
_NO_COLUMNS = Columns([])


def read_json_lines(
    sample: Iterable[Line], lines: Iterable[Line], name: str, required: Required
) -> Table:
    """Read `lines`, taking the table's columns from `sample`, which is all of them if possible."""
    names: dict[str, None] = {}
    for row in _rows(sample, required.listed):
        names.update(dict.fromkeys(row.columns.names))
        if len(names) > MAX_FIELDS:
            raise InputError(
                f"{name} has over {MAX_FIELDS:,} different field names by line {row.line}. "
                "Use the same names on every line."
            )
    if not names:
        raise InputError(
            f"{name} isn't JSON Lines, which has a whole object on each line, such as "
            '{"compound": "steel knife"}. Convert a JSON array with: jq -c \'.[]\''
        )
    if not required.met_by(names):
        raise required.missing(name, list(names))
    return Table(name, "jsonl", list(names), _rows(lines, required.listed))


def _rows(lines: Iterable[Line], listed: str) -> Iterator[Row]:
    columns = _NO_COLUMNS
    for number, text in lines:
        if not (text := text.strip()):
            continue
        try:
            value = _decode(text)
            cause = "it is another kind of value"
        except (ValueError, RecursionError) as error:
            value = None
            cause = getattr(error, "msg", "it is too deeply nested")
        if isinstance(value, str):
            value = {listed: value}
        if not isinstance(value, dict):
            problem = (
                f"{excerpt(text, 2000)} isn't a JSON object ({cause}). "
                "Write one whole object on each line."
            )
            yield Row(number, _NO_COLUMNS, [], problem)
            continue
        if list(value) != columns.names:
            columns = Columns(list(value))
        yield Row(number, columns, list(value.values()))
