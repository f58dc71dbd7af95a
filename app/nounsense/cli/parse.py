"""`nounsense parse`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

import typer

from nounsense.cli.common import open_interpreter, print_json
from nounsense.cli.file_answers import answer_file
from nounsense.cli.file_rows import Job, Outcome, words_in
from nounsense.cli.options import AsJson, Encoding, Input, Output, OutputFormat, Sheet
from nounsense.errors import InputError
from nounsense.interpreter.interpreter import Interpreter
from nounsense.schemas.parsing import Parsed, ParseRequest
from nounsense.schemas.validation import check_each, parse_request
from nounsense.tables.cells import Cell
from nounsense.tables.table import Row

_NAMES = ("phrase", "query", "title", "compound")


def parse(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="PHRASE", help="A query, a title or a term.")
    ] = None,
    as_json: AsJson = False,
    source: Input = None,
    output: Output = None,
    output_format: OutputFormat = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The column, if it isn't `phrase`, `query` or `title`."),
    ] = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Give a noun phrase's head, and each modifier with its predicate."""
    for_file = any([output, output_format, column, encoding, sheet])
    if bool(words) == (source is not None) or (words and for_file):
        raise InputError(
            'Give either a phrase, as in: nounsense parse "rug for teen room", or --input FILE '
            "with its options."
        )
    with open_interpreter() as interpreter:
        if source is None:
            (print_json if as_json else _print)(interpreter.parse(" ".join(words or ())))
            return
        job = PhraseJob([column] if column else _NAMES)
        status = answer_file(
            interpreter, job, source, output, as_json, output_format, encoding, sheet
        )
        raise typer.Exit(status)


@dataclass(frozen=True)
class PhraseJob(Job):
    """A row's phrase is in the first of the columns `names` that it fills."""

    names: Sequence[str]

    field, doubt = "phrase", "unclear"
    columns = ("head", "lemma", "modifiers", "flags", "error")

    @property
    def required(self) -> list[tuple[str, ...]]:
        return [(name,) for name in self.names]

    def answer(self, interpreter: Interpreter, rows: Sequence[Row]) -> Sequence[Outcome]:
        def request(row: Row) -> ParseRequest:
            for name in filter(row.get, self.names):
                cell = row.value(name)  # with its spaces, which the offsets count
                return parse_request(
                    {"phrase": cell if isinstance(cell, str) else words_in(row, name)}
                )
            raise InputError("The row has no phrase. Fill it in, or remove the row.")

        return interpreter.answer_phrases(check_each(request, rows))

    def cells(self, result: Mapping[str, Any]) -> dict[str, Cell]:
        head = result["head"] or {}
        modifiers = "; ".join(f"{it['text']}={it['predicate']}" for it in result["modifiers"])
        return {"head": head.get("text"), "lemma": head.get("lemma"), "modifiers": modifiers}


def _print(result: Parsed) -> None:
    typer.echo(f"head: {result['head']['lemma'] if result['head'] else '(none)'}")
    for it in result["modifiers"]:
        typer.echo(f"  {it['confidence']:.2f}  {it['predicate']:<12}  {it['text']}")
    if result["flags"]:
        typer.echo(f"flags: {', '.join(result['flags'])}")
