"""Write what `extract` and `terms` find, as a table or as JSON."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, BinaryIO, Literal

import orjson

from nounsense.errors import InputError
from nounsense.tables.cells import Cell
from nounsense.tables.writer import OUTPUT_SUFFIXES, OutputFormat, cell_writer

_SEPARATORS = {"flags": " ", "variants": "; "}
_AS_WRITTEN = ("compound", "sentence")


def table_format(
    output: Path | None, printed: OutputFormat | Literal[False], others: Iterable[str] = ()
) -> OutputFormat:
    """Go by the output's name. `others` are the further endings that the command knows."""
    chosen = OUTPUT_SUFFIXES.get(output.suffix.lower()) if output else printed or "tsv"
    if chosen is None:
        *endings, last = ".tsv", ".csv", ".xlsx", ".jsonl", ".json", *others
        raise InputError(f"End the name {output} with {', '.join(endings)} or {last}.")
    return chosen


def write_results(
    file: BinaryIO,
    chosen: OutputFormat,
    name: str,
    results: Iterable[Mapping[str, Any]],
    columns: Sequence[str],
) -> None:
    """A JSON file is an object whose one list is called `name`."""
    if chosen == "json":
        file.write(b'{"%b":[' % name.encode())
        file.writelines(b"," * (n > 0) + orjson.dumps(it) for n, it in enumerate(results))
        file.write(b"]}\n")
    elif chosen == "jsonl":
        file.writelines(orjson.dumps(it) + b"\n" for it in results)
    else:
        with cell_writer(file, chosen) as write:
            write(columns)
            for result in results:
                cells = {**result, **meaning_cells(result)}
                write([_cell(column, cells.get(column)) for column in columns])


def meaning_cells(result: Mapping[str, Any]) -> dict[str, Cell]:
    if not (meaning := result["meaning"]):
        return {}
    return {
        "predicate": meaning["predicate"],
        "meaning_confidence": round(meaning["confidence"], 4),
    }


def _cell(column: str, value: Cell) -> Cell:
    if column in _SEPARATORS:
        return _SEPARATORS[column].join(value)
    if column in _AS_WRITTEN:
        return " ".join(value.split())
    return round(value, 4) if isinstance(value, float) else value
