"""`nounsense classify --input`: stream a file through the interpreter, keeping its columns."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import typer

from nounsense.cli.file_rows import (
    ADDED_COLUMNS,
    Asking,
    Outcome,
    answer_rows,
    as_columns,
    as_fields,
)
from nounsense.cli.file_tally import Tally
from nounsense.cli.outputs import check_output
from nounsense.cli.progress import progress_bar
from nounsense.errors import InputError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.tables.header import MissingColumnsError
from nounsense.tables.reader import open_table
from nounsense.tables.table import Row, Table
from nounsense.tables.writer import (
    OUTPUT_SUFFIXES,
    OutputFormat,
    is_device,
    open_output,
    row_writer,
)


class _EveryRowFailedError(Exception):
    """Leaves the output file as it was."""


def classify_file(
    interpreter: Interpreter,
    input: str,
    output: str | None,
    model: str = "default",
    as_json: bool = False,
    *,
    explain: bool = False,
    sublanguage: str | None = None,
    titles: bool = False,
    column: str | None = None,
    context_column: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    output_format: OutputFormat | None = None,
) -> int:
    """Classify each row, and give the exit status: 0, 1 if some rows failed, 2 if all did.

    "-" stands for standard input or output. A run that fails leaves an output file as it was.
    """
    target = None if output is None or output == "-" else Path(output)
    chosen = _chosen_format(target, output_format, as_json)
    asking = Asking(column, context_column, model, explain, titles, sublanguage)
    interpreter.catalog.get(model)
    tally = Tally(asking)
    check_output(target, [input, interpreter.settings.model_dir])
    if sublanguage is not None:
        interpreter.prepare()
        interpreter.resolver.find(sublanguage)
    try:
        with suppress(_EveryRowFailedError), _opened(input, asking, encoding, sheet) as table:
            chosen = chosen or _format_like(table, explain)
            in_json = chosen in ("json", "jsonl")
            if explain and not in_json:
                raise InputError("--explain needs JSON. Name the output .jsonl, or omit --explain.")
            for note in table.notes:
                typer.echo(f"Note: {note}", err=True)
            added = as_fields if in_json else as_columns
            with (
                open_output(target) as file,
                progress_bar(target, table.progress is not None) as show,
                row_writer(file, chosen, table, ADDED_COLUMNS) as write,
            ):

                def take(answers: Iterable[tuple[Row, Outcome]]) -> None:
                    for row, outcome in answers:
                        write(row, added(row, outcome))
                        tally.count(row, outcome)
                    file.flush()
                    show(f"{tally.rows:,} rows", table.progress() if table.progress else 0)

                answer_rows(interpreter, table, asking, take)
                if target and tally.status == 2:
                    raise _EveryRowFailedError
    except BrokenPipeError:
        # The reader, such as `head`, has all it wants. Python would report the pipe again at exit.
        with Path(os.devnull).open("wb") as nowhere:
            os.dup2(nowhere.fileno(), sys.stdout.fileno())
        return min(tally.status, 1)
    for line in tally.summary(target):
        typer.echo(line, err=True)
    return tally.status


@contextmanager
def _opened(
    source: str, asking: Asking, encoding: str | None, sheet: str | None
) -> Iterator[Table]:
    try:
        with open_table(source, asking.required, encoding=encoding, sheet=sheet) as table:
            yield table
    except MissingColumnsError as error:
        remedy = "Name the one that holds the compounds with --column"
        if asking.context_column:
            remedy += ", and the sentences' with --context-column"
        raise InputError(f"{error.cause} {remedy}, or add a header if there is none.") from None


def _chosen_format(
    target: Path | None, asked: OutputFormat | None, as_json: bool
) -> OutputFormat | None:
    """The format that the output's name or an option gives. They may not disagree."""
    named = OUTPUT_SUFFIXES.get(target.suffix.lower()) if target else None
    if target and target.suffix.lower() == ".txt" and (asked or as_json):
        named = None
    if named and asked and named != asked:
        raise InputError(f"--format {asked} disagrees with the name {target}. Omit --format.")
    chosen = named or asked or ("jsonl" if as_json else None)
    if as_json and chosen not in ("json", "jsonl"):
        raise InputError(f"--json disagrees with writing {chosen}. Name the output .jsonl.")
    if target and not chosen and not is_device(target) and not target.is_dir():
        raise InputError(
            f"The name {target} doesn't say which format to write. End it with .csv, .tsv, "
            ".xlsx, .jsonl or .json, or give --format."
        )
    if not target and chosen == "xlsx" and sys.stdout.isatty():
        raise InputError("A workbook can't be shown in a terminal. Give --output FILE.xlsx.")
    return chosen


def _format_like(table: Table, explain: bool) -> OutputFormat:
    if explain or table.format == "jsonl":
        return "jsonl"
    return "csv" if table.format == "csv" else "tsv"
