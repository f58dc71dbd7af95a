"""The glossary as a table that people can edit, pass on and train with: a row for each entry."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import BinaryIO

from nounsense.errors import InputError
from nounsense.interpreter.glossary import check_size, checked, gathered
from nounsense.meanings.glossary import Entries
from nounsense.schemas import validation
from nounsense.schemas.glossary import GlossaryEntry
from nounsense.store.glossary import Entry
from nounsense.tables.cells import excerpt, json_bytes
from nounsense.tables.table import Row, Table, column_key
from nounsense.tables.text_writers import guard, unguard
from nounsense.tables.writer import OutputFormat, cell_writer

NEEDED = [("compound",), ("modifier", "head")]
_PROBLEMS_SHOWN, _TYPO_SIMILARITY = 20, 0.85


def write_entries(entries: Iterable[GlossaryEntry], file: BinaryIO, kind: OutputFormat) -> None:
    if kind == "jsonl":
        file.writelines(json_bytes(entry) + b"\n" for entry in entries)
        return
    with cell_writer(file, kind) as write:
        write(Entry._fields)
        for entry in entries:
            *texts, ignore = Entry(**entry)
            write([*(text and guard(text) for text in texts), "yes" if ignore else None])


def read_entries(table: Table, labels: Sequence[str]) -> Entries:
    """Check every row, and refuse the table if any is wrong."""
    _check_header(table)
    entries, problems = gathered(), []
    lines: dict[Entry, int] = {}
    for row in table.rows:
        try:
            entry = _entry(row, labels, guarded=table.format != "jsonl")
            if not (earlier := entries.find(entry.compound)):
                entries.add(entry)
                lines[entry] = row.line
            elif earlier[1:] != entry[1:]:
                raise InputError(
                    f"{excerpt(entry.compound)} has another entry on line {lines[earlier]}. "
                    "Keep one of them."
                )
        except InputError as error:
            problems.append(f"{table.name}, line {row.line}: {error}")
            if len(problems) == _PROBLEMS_SHOWN:
                break
        check_size(len(entries))
    if problems:
        raise InputError("\n".join([*problems, "Nothing was imported."]))
    return entries


def _check_header(table: Table) -> None:
    """Other columns are passed over, so a slip in a name would lose its cells unseen."""
    absent = [name for name in Entry._fields if not table.has(name)]
    for column in table.columns:
        for name in get_close_matches(column_key(column), absent, 1, _TYPO_SIMILARITY):
            raise InputError(f"{table.name} has a column {excerpt(column)}. Name it {name!r}.")


def _entry(row: Row, labels: Sequence[str], guarded: bool) -> Entry:
    if row.problem:
        raise InputError(row.problem)
    texts = {name: row.get(name) for name in Entry._fields[:-1]}
    fields = {name: unguard(text) if guarded else text for name, text in texts.items()}
    compound = fields.pop("compound") or f"{row.get('modifier')} {row.get('head')}"
    request = validation.glossary_request(compound, {**fields, "ignore": row.ticked("ignore")})
    return checked(request, lambda: labels)
