"""`nounsense parse`."""

from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from nounsense.cli.common import AsJson, open_interpreter, print_json
from nounsense.cli.file_options import Encoding, Input, Sheet
from nounsense.cli.outputs import check_output
from nounsense.cli.results import table_format, write_results
from nounsense.errors import InputError
from nounsense.tables.reader import open_table
from nounsense.tables.table import Table
from nounsense.tables.writer import open_output

if TYPE_CHECKING:
    from nounsense.interpreter.interpreter import Interpreter

_NAMES = ("phrase", "query", "title", "compound")  # a plain list's column is called "compound"
_COLUMNS = ("phrase", "head", "lemma", "modifiers", "flags", "error")
_BATCH_ROWS = 512


def parse(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="PHRASE", help="A query, a title or a term.")
    ] = None,
    as_json: AsJson = False,
    source: Input = None,
    output: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Where --input's rows go. Its name gives the format."),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The column, if it isn't `phrase`, `query` or `title`."),
    ] = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Give a noun phrase's head, and each modifier with its predicate."""
    if bool(words) == (source is not None) or (words and any([output, column, encoding, sheet])):
        raise InputError(
            'Give either a phrase, as in: nounsense parse "rug for teen room", or --input FILE '
            "with its options."
        )
    with open_interpreter() as interpreter:
        if source is None:
            (print_json if as_json else _print)(interpreter.parse(" ".join(words or ())))
            return
        chosen = table_format(output, as_json and "jsonl")
        check_output(output, [source])
        names, failed = [column] if column else _NAMES, list[int]()
        with open_table(source, [(it,) for it in names], encoding=encoding, sheet=sheet) as table:
            results = _results(interpreter, table, names, failed)
            first = list(islice(results, _BATCH_ROWS))
            if output and len(failed) == len(first) < _BATCH_ROWS:
                raise InputError(f"No row could be read, so {output} wasn't written.")
            rows = chain(first, results)
            with open_output(output) as file:
                shown = rows if chosen in ("json", "jsonl") else map(_cells, rows)
                write_results(file, chosen, "results", shown, _COLUMNS)
    raise typer.Exit(1 if failed else 0)


def _results(
    interpreter: "Interpreter", table: Table, names: list[str] | tuple[str, ...], failed: list[int]
) -> Iterator[Any]:
    rows, size = iter(table), min(_BATCH_ROWS, interpreter.settings.max_batch_items)
    while some := list(islice(rows, size)):
        phrases = [next(filter(None, map(row.get, names)), "") for row in some]
        results: list[Any] = interpreter.parse_batch(phrases)
        for row, phrase, result in zip(some, phrases, results, strict=True):
            if cause := row.problem or result.get("error", {}).get("detail"):
                failed.append(row.line)
                typer.echo(f"Line {row.line}: {cause}", err=True)
                result = {"phrase": phrase, "error": result.get("error") or {"detail": cause}}
            yield result


def _cells(result: Any) -> dict[str, Any]:
    head = result.get("head") or {}
    modifiers = (f"{it['text']}={it['predicate']}" for it in result.get("modifiers", ()))
    return {
        "phrase": result["phrase"],
        "head": head.get("text"),
        "lemma": head.get("lemma"),
        "modifiers": "; ".join(modifiers),
        "flags": result.get("flags", ()),
        "error": result.get("error", {}).get("detail"),
    }


def _print(result: Any) -> None:
    typer.echo(f"head: {result['head']['lemma'] if result['head'] else '(none)'}")
    for modifier in result["modifiers"]:
        typer.echo(
            f"  {modifier['confidence']:.2f}  {modifier['predicate']:<12}  {modifier['text']}"
        )
    if result["flags"]:
        typer.echo(f"flags: {', '.join(result['flags'])}")
