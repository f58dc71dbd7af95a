"""`nounsense glossary`."""

from pathlib import Path
from typing import Annotated, Any

import typer

from nounsense.cli.common import open_interpreter, print_json
from nounsense.cli.options import Encoding, ModelDir, Sheet, given
from nounsense.cli.outputs import check_output
from nounsense.errors import InputError
from nounsense.interpreter.glossary import Glossary, predicate_named
from nounsense.interpreter.glossary_files import NEEDED, read_entries, write_entries
from nounsense.relations.model import builtin_labels
from nounsense.schemas.glossary import GlossaryEntry
from nounsense.store.glossary import Entry
from nounsense.tables.reader import open_table
from nounsense.tables.writer import OUTPUT_SUFFIXES, open_output

app = typer.Typer(help="Correct the models' answers, and ignore terms.", no_args_is_help=True)
Compound = Annotated[list[str], typer.Argument(metavar="COMPOUND", help="In any spelling.")]


@app.command()
def add(
    words: Compound,
    predicate: Annotated[
        str | None, typer.Option(metavar="NAME", help="Its meaning, such as meant_for.")
    ] = None,
    relation: Annotated[
        str | None, typer.Option(metavar="LABEL", help="A model's label, or one of your own.")
    ] = None,
    paraphrase: Annotated[str | None, typer.Option(metavar="TEXT", help="Its wording.")] = None,
    note: Annotated[str | None, typer.Option(metavar="TEXT", help="A remark for you.")] = None,
    ignore: Annotated[
        bool | None,
        typer.Option("--ignore/--no-ignore", help="Leave it out of extract, terms and graphs."),
    ] = None,
    model_dir: ModelDir = None,
) -> None:
    """Add an entry, or change the given parts of one. An empty value clears its part."""
    compound = " ".join(words)
    changes = given(
        predicate=predicate, relation=relation, paraphrase=paraphrase, note=note, ignore=ignore
    )
    with open_interpreter(model_dir) as interpreter:
        old = interpreter.entries().find(compound) or Entry(compound)
        fields: dict[str, Any] = old._asdict() | {"compound": compound}
        if predicate and old.predicate and predicate_named(predicate) != old.predicate:
            fields["paraphrase"] = None  # it worded the old predicate
        if predicate or relation or paraphrase:
            fields["ignore"] = False
        fields.update(changes)
        entry = interpreter.put_entry(**fields)
        typer.echo(_line(entry))
        label = entry["relation"]
        if relation and label not in interpreter.catalog.get("default").labels:
            whose = "the fine model's, and answers for it alone"
            typer.echo(f"{label} is {whose if label in builtin_labels() else 'your own label'}.")


@app.command("list")
def list_(
    as_json: Annotated[bool, typer.Option("--json", help="Print an entry on each line.")] = False,
) -> None:
    """List the entries."""
    with open_interpreter() as interpreter:
        entries = interpreter.glossary()
    for entry in entries:
        if as_json:
            print_json(entry)
        else:
            typer.echo(_line(entry))
    if not entries and not as_json:
        typer.echo("The glossary is empty.", err=True)


@app.command()
def remove(words: Compound) -> None:
    """Remove a compound's entry, so that the model answers again."""
    with open_interpreter() as interpreter:
        interpreter.remove_entry(" ".join(words))
    typer.echo(f"Removed {' '.join(words)}.")


@app.command("import")
def import_(
    file: Annotated[str, typer.Argument(help="A table like `export`'s, or - for standard input.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Also remove the entries that the file lacks.")
    ] = False,
    encoding: Encoding = None,
    sheet: Sheet = None,
    model_dir: ModelDir = None,
) -> None:
    """Store a table of entries, whole or not at all, in place of any for the same compounds."""
    with open_interpreter(model_dir) as interpreter:
        with open_table(file, NEEDED, encoding=encoding, sheet=sheet) as table:
            entries = read_entries(table, interpreter.catalog.labels())
        if replace and not entries:
            raise InputError(f"{table.name} has no entries, so --replace would remove them all.")
        for note in table.notes:
            typer.echo(note, err=True)
        interpreter.prepare()
        Glossary(interpreter.resolver.database).put(entries, only=replace)
    typer.echo(f"Stored {len(entries):,} {'entry' if len(entries) == 1 else 'entries'}.")


@app.command()
def export(
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A .tsv, .csv, .xlsx or .jsonl. Default: TSV here."),
    ] = None,
) -> None:
    """Write the entries as a table, which `import` and `train` read."""
    kind = OUTPUT_SUFFIXES.get(output.suffix.lower(), "tsv") if output else "tsv"
    if kind == "json":
        raise InputError("End --output in .tsv, .csv, .xlsx or .jsonl, which `import` reads.")
    check_output(output, [])
    with open_interpreter() as interpreter:
        entries = interpreter.glossary()
    with open_output(output) as file:
        write_entries(entries, file, kind)


def _line(entry: GlossaryEntry) -> str:
    """Quote what is free text, so that no line break or terminal code in it takes effect."""
    compound, predicate, *texts, ignore = Entry(**entry)
    named = (
        f"{name} {text!r}" for name, text in zip(Entry._fields[2:], texts, strict=False) if text
    )
    parts = filter(None, [predicate, "ignored" * ignore, *named])
    return f"{compound}: {', '.join(parts)}"
