"""`--input`: stream a table through the interpreter, keeping its columns."""

import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import typer

from nounsense.cli.file_rows import Job, Outcome, answer_rows
from nounsense.cli.file_tally import Tally
from nounsense.cli.outputs import check_output
from nounsense.cli.progress import progress_bar
from nounsense.errors import InputError
from nounsense.interpreter.interpreter import Interpreter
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


def answer_file(
    interpreter: Interpreter,
    job: Job,
    source: str,
    output: str | None,
    as_json: bool = False,
    output_format: OutputFormat | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
) -> int:
    """Answer each row, and give the exit status: 0, 1 if some rows failed, 2 if all did.

    "-" stands for standard input or output. A run that fails leaves an output file as it was.
    """
    target = None if output is None or output == "-" else Path(output)
    chosen, tally = _chosen_format(target, output_format, as_json), Tally(job)
    check_output(target, [source, interpreter.settings.model_dir])
    job.check(interpreter)
    try:
        with (
            suppress(_EveryRowFailedError),
            open_table(source, job.required, encoding, sheet, job.field, job.remedy) as table,
        ):
            chosen = chosen or _format_like(table, job.explain)
            in_json = chosen in ("json", "jsonl")
            if job.explain and not in_json:
                raise InputError("--explain needs JSON. Name the output .jsonl, or omit --explain.")
            for note in table.notes:
                typer.echo(f"Note: {note}", err=True)
            added = job.as_fields if in_json else job.as_columns
            with (
                open_output(target) as file,
                progress_bar(target, table.progress is not None) as show,
                row_writer(file, chosen, table, job.columns) as write,
            ):

                def take(answers: Iterable[tuple[Row, Outcome]]) -> None:
                    for row, outcome in answers:
                        write(row, added(row, outcome))
                        tally.count(row, outcome)
                    file.flush()
                    show(f"{tally.rows:,} rows", table.progress() if table.progress else 0)

                answer_rows(interpreter, table, job, take)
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
