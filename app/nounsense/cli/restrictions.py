"""`nounsense restrictions`."""

import json
import math
import tempfile
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from nounsense.cli.db import prepared
from nounsense.cli.options import Encoding, Scheduler, Sheet, WorkerCount
from nounsense.cli.outputs import check_output
from nounsense.errors import InputError
from nounsense.senses.exchange import COLUMNS, export_rows, import_rows
from nounsense.store.contents import check_name
from nounsense.tables.reader import open_table
from nounsense.tables.writer import OUTPUT_SUFFIXES, cell_writer, open_output
from nounsense.training.corpus.manifest import MANIFEST
from nounsense.training.corpus.parsed import Corpus, parse_corpus
from nounsense.training.corpus.workers import Workers
from nounsense.training.sublanguages.acquire import (
    DEFAULT_RELEVANCE,
    DEFAULT_SIMILARITY,
    Acquisition,
)
from nounsense.training.sublanguages.pairs import count_pairs

app = typer.Typer(help="Acquire and manage sublanguages' restrictions.", no_args_is_help=True)
Name = Annotated[str, typer.Argument(help="The sublanguage.", callback=check_name)]
Replace = Annotated[bool, typer.Option("--replace", help="Replace your own of the same name.")]


@app.command()
def acquire(
    name: Name,
    inputs: Annotated[
        list[Path], typer.Argument(help="A parsed corpus, or text or CoNLL-U files or folders.")
    ],
    relevance: Annotated[
        str, typer.Option(metavar="P|auto", help="The least count(pair) / count(partner).")
    ] = str(DEFAULT_RELEVANCE),
    similarity: Annotated[
        str, typer.Option(metavar="NATS|auto", help="The least Resnik similarity in a cluster.")
    ] = str(DEFAULT_SIMILARITY),
    min_count: Annotated[int, typer.Option(min=1, help="The least count of a pair.")] = 2,
    sources: Annotated[
        str, typer.Option(metavar="GLOB", help="Use only the files with such names.")
    ] = "*",
    pipeline: Annotated[str, typer.Option(help="The spaCy pipeline for text.")] = "en_core_web_sm",
    keep_parse: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Keep the parse here, to resume or reuse.")
    ] = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
    replace: Replace = False,
) -> None:
    """Acquire restrictions from your own text, and store them under a sublanguage's name."""
    pool = Workers(workers, scheduler)
    thresholds = _threshold("relevance", relevance, 1), _threshold("similarity", similarity, 20)
    parsed = any((path / MANIFEST).is_file() for path in inputs)
    if parsed and len(inputs) > 1:
        raise InputError("Give a parsed corpus alone. `nounsense corpus` adds more text to it.")
    if scheduler and not parsed and not keep_parse:
        raise InputError("A cluster parses into a folder that it shares. Add --keep-parse DIR.")
    with closing(prepared()) as resolver, ExitStack() as stack:
        resolver.contents.check_free(name, replace)
        status = stack.enter_context(Console(stderr=True).status("Parsing"))
        folder = inputs[0]
        if not parsed:
            folder = keep_parse or Path(stack.enter_context(tempfile.TemporaryDirectory()))
            parse_corpus(inputs, folder, pipeline, pool, lambda n: status.update(f"{n:,} tokens"))
        status.update("Acquiring")
        counts = count_pairs(Corpus.open(folder, sources, pool))
        found = Acquisition(min_count, *thresholds, workers=pool).run(counts)
        if not len(found):
            raise InputError(
                f"None of the text's {len(counts):,} distinct pairs made a restriction, so nothing "
                "was stored. Give more text, or lower --min-count, --relevance or --similarity."
            )
        resolver.contents.add(name, found.load(), replace)
    typer.echo(
        f"Stored {len(found):,} restrictions as {name}, from {len(counts):,} distinct pairs."
    )


@app.command("list")
def list_(as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False) -> None:
    """List the sublanguages in the database."""
    with closing(prepared()) as resolver:
        known = resolver.contents.list()
    if as_json:
        typer.echo(json.dumps([it._asdict() for it in known.values()], indent=2))
        return
    width = max(map(len, [*known, "name"]))
    typer.echo(f"{'name':{width}}  source    restrictions  sense codes")
    for it in known.values():
        source = "built in" if it.builtin else "yours"
        typer.echo(f"{it.name:{width}}  {source:8}  {it.restrictions:12,}  {it.senses:11,}")


@app.command()
def export(
    name: Name,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .tsv, .csv or .xlsx. Default: TSV here.")
    ] = None,
) -> None:
    """Write a sublanguage as a table, with a row for each sense's code."""
    kind = OUTPUT_SUFFIXES.get(output.suffix.lower(), "tsv") if output else "tsv"
    if kind not in ("tsv", "csv", "xlsx"):
        raise InputError(
            "Restrictions are exported as a table. End --output in .tsv, .csv or .xlsx."
        )
    check_output(output, [])
    with closing(prepared()) as resolver:
        stored = resolver.contents.read(name)
    with open_output(output) as file, cell_writer(file, kind) as write:
        write([*COLUMNS])
        for row in export_rows(stored):
            write([*row])


@app.command("import")
def import_(
    name: Name,
    file: Annotated[str, typer.Argument(help="A table like `export`'s, or - for standard input.")],
    replace: Replace = False,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Store a table of codes and senses under a sublanguage's name, whole or not at all."""
    with closing(prepared()) as resolver:
        resolver.contents.check_free(name, replace)
        with open_table(file, [("code", "sense")], encoding=encoding, sheet=sheet) as table:
            found = import_rows(table)
            for note in table.notes:
                typer.echo(note, err=True)
        resolver.contents.add(name, found.load(), replace)
    typer.echo(f"Stored {len(found):,} restrictions as {name}.")


@app.command()
def remove(name: Name) -> None:
    """Remove a sublanguage of your own."""
    with closing(prepared()) as resolver:
        resolver.contents.remove(name)
        resolver.prepare()  # it may have kept a built-in one of its name out
    typer.echo(f"Removed {name}.")


def _threshold(option: str, text: str, highest: float) -> float | None:
    if text == "auto":
        return None
    try:
        value = float(text)
    except ValueError:
        value = math.nan
    if not 0 <= value <= highest:
        raise InputError(f"--{option} takes auto or a number from 0 to {highest}, not {text!r}.")
    return value
