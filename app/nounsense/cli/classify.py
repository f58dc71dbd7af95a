"""`nounsense classify`."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

import typer

from nounsense.cli.common import open_interpreter, print_json
from nounsense.cli.compound_rows import CompoundJob
from nounsense.cli.file_answers import answer_file
from nounsense.cli.options import (
    AsJson,
    Encoding,
    Explain,
    Input,
    ModelDir,
    ModelName,
    Output,
    OutputFormat,
    Sheet,
    Sublanguage,
    given,
)
from nounsense.errors import InputError
from nounsense.schemas.replies import Classification, Meaning

_SCORES_SHOWN = 6


def classify(
    words: Annotated[
        list[str] | None, typer.Argument(metavar="COMPOUND", help='Such as "steel knife".')
    ] = None,
    context: Annotated[
        list[str] | None,
        typer.Option(metavar="SENTENCE", help="A sentence with both nouns. May be repeated."),
    ] = None,
    modifier: Annotated[
        str | None, typer.Option(metavar="NOUNS", help="With --head, fixes the bracketing.")
    ] = None,
    head: Annotated[str | None, typer.Option(metavar="NOUNS", help="See --modifier.")] = None,
    model: ModelName = "default",
    model_dir: ModelDir = None,
    explain: Explain = False,
    sublanguage: Sublanguage = None,
    as_json: AsJson = False,
    source: Input = None,
    output: Output = None,
    output_format: OutputFormat = None,
    column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The column, if it isn't `compound`.")
    ] = None,
    titles: Annotated[
        bool,
        typer.Option("--titles", help="The cells are product titles: leave out sizes and remarks."),
    ] = False,
    context_column: Annotated[
        str | None, typer.Option(metavar="NAME", help="The sentences' column, if not `context`.")
    ] = None,
    encoding: Encoding = None,
    sheet: Sheet = None,
) -> None:
    """Interpret one compound, or a file of them."""
    for_one = given(COMPOUND=words, context=context, modifier=modifier, head=head)
    if source is not None:
        if for_one:
            raise InputError("--input gives the compounds and their contexts. Give only --input.")
        job = CompoundJob(column, context_column, titles, model, explain, sublanguage)
        with open_interpreter(model_dir) as interpreter:
            status = answer_file(
                interpreter, job, source, output, as_json, output_format, encoding, sheet
            )
            raise typer.Exit(status)
    for_file = given(column=column, titles=titles or None, context_column=context_column)
    for_file |= given(encoding=encoding, sheet=sheet, output=output, format=output_format)
    for stray in for_file:
        raise InputError(
            f"--{stray.replace('_', '-')} goes with --input FILE. Add that, or omit it."
        )
    if not for_one.keys() - {"context"}:
        raise InputError(
            'Give a compound, as in: nounsense classify "steel knife". Or give --input FILE.'
        )
    with open_interpreter(model_dir) as interpreter:
        result = interpreter.classify(
            " ".join(words) if words else None,
            modifier=modifier,
            head=head,
            contexts=context or (),
            model=model,
            explain=explain,
            sublanguage=sublanguage,
        )
    if as_json:
        print_json(result)
    else:
        typer.echo("\n".join(_lines(result)))


def _lines(result: Classification) -> Iterator[str]:
    yield f"{result['compound']}: {result['relation']} ({result['confidence']:.0%})"
    scores = list(result["scores"].items())[:_SCORES_SHOWN]
    senses = result["senses"]
    rows = [
        ("nouns", f"{result['modifier']} + {result['head']}"),
        ("meaning", result["meaning"] and _meaning(result["meaning"])),
        ("paraphrase", result["paraphrase"]),
        ("source", result["source"] == "glossary" and "your glossary"),
        ("scores", ", ".join(f"{label} {score:.2f}" for label, score in scores)),
        ("senses", senses and f"{senses['modifier'] or '?'} + {senses['head'] or '?'}"),
        ("contexts", result["contexts_used"] and f"{result['contexts_used']} used"),
        ("flags", ", ".join(result["flags"])),
        *_explained(result.get("explanation", {}), [label for label, _ in scores]),
    ]
    yield from (f"  {name:<11} {value}" for name, value in rows if value)
    for part in result.get("parts", []):
        yield from (f"  {line}" for line in _lines(part))


def _meaning(meaning: Meaning) -> str:
    ranked = [meaning, *meaning["alternatives"]]
    return ", ".join(f"{one['predicate']} {one['confidence']:.2f}" for one in ranked)


def _explained(explanation: Mapping[str, Any], labels: list[str]) -> Iterator[tuple[str, str]]:
    for prefix in ("", "context_"):
        if f"{prefix}margins" in explanation:
            shares = {f"  {view}": row for view, row in explanation[f"{prefix}views"].items()}
            title = "in context" if prefix else "margins"
            for name, row in ({title: explanation[f"{prefix}margins"]} | shares).items():
                yield name, ", ".join(f"{label} {row[label]:+.2f}" for label in labels)
    for context in explanation.get("contexts", []):
        yield (
            ("read as", context["read_as"]) if context["used"] else ("not used", context["reason"])
        )
