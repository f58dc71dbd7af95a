"""`nounsense corpus`."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from nounsense.artifacts.folder import check_destination
from nounsense.cli.options import Scheduler, WorkerCount
from nounsense.cli.outputs import check_output
from nounsense.errors import InputError
from nounsense.relations.nouns import KIND as NOUNS
from nounsense.tables.reader import open_table
from nounsense.tables.text_writers import delimited_writer
from nounsense.tables.writer import open_output
from nounsense.training.corpus import counts
from nounsense.training.corpus.contexts import find_contexts
from nounsense.training.corpus.nouns import write_statistics
from nounsense.training.corpus.parsed import Corpus, parse_corpus
from nounsense.training.corpus.workers import Workers
from nounsense.training.examples import read_pair

_TABLES = {
    "coordinations": (counts.coordinations, ["noun", "conjunct"]),
    "compounds": (counts.compounds, ["modifier", "head"]),
    "dependency-pairs": (counts.dependency_pairs, ["dependency", "head", "dependent"]),
}
_NOUNS_CARD = "# Noun statistics\n\nCoordination counts for the lexical view, from your corpus.\n"


def corpus(
    output: Annotated[Path, typer.Option(metavar="DIR", help="The folder that keeps the parse.")],
    inputs: Annotated[
        list[Path] | None,
        typer.Argument(help="Text or CoNLL-U files (also .gz, .xz, .bz2), or folders of them."),
    ] = None,
    pipeline: Annotated[
        str, typer.Option(help="An installed spaCy pipeline, or its folder.")
    ] = "en_core_web_sm",
    count_into: Annotated[
        Path | None,
        typer.Option("--counts", metavar="DIR", help="Write the counts here, as TSV files."),
    ] = None,
    pairs: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="With --counts, also find these compounds' sentences."),
    ] = None,
    max_contexts: Annotated[int, typer.Option(min=1, help="Sentences for each compound.")] = 1000,
    nouns: Annotated[
        Path | None,
        typer.Option(metavar="DIR", help="Write noun statistics here, for `train --nouns`."),
    ] = None,
    workers: WorkerCount = None,
    scheduler: Scheduler = None,
) -> None:
    """Parse a corpus once, and count from the parse. Run it again to resume, or to add files."""
    if pairs and not count_into:
        raise InputError("--pairs writes contexts.tsv beside the counts. Add --counts DIR.")
    for name in [*_TABLES, *["contexts"] * bool(pairs)] if count_into else ():
        check_output(Path(count_into or "", f"{name}.tsv"), [*(inputs or ()), pairs])
    if nouns:
        check_destination(nouns, NOUNS)
    wanted = []
    if pairs:
        with open_table(pairs, [("modifier", "head"), ("compound",)]) as table:
            wanted = [read_pair(pairs, row) for row in table]
    pool, console = Workers(workers, scheduler), Console(stderr=True, highlight=False)
    with console.status("Parsing") as status, ExitStack() as outputs:

        def show(tokens: int) -> None:
            (status.update if console.is_terminal else console.print)(f"Parsed {tokens:,} tokens")

        if inputs:
            parse_corpus(inputs, output, pipeline, pool, show)
        parsed = Corpus.open(output, workers=pool)
        status.update("Counting")
        if count_into:
            for name, (count, columns) in _TABLES.items():
                ranked = sorted(counts.total(parsed, count).items(), key=lambda x: (-x[1], x[0]))
                rows = ((*words, str(number)) for words, number in ranked)
                _write(outputs, count_into / f"{name}.tsv", [*columns, "count"], rows)
        if count_into and pairs:
            found = find_contexts(parsed, wanted, max_contexts).items()
            sentences = ([*pair, text] for pair, texts in found for text in texts)
            _write(outputs, count_into / "contexts.tsv", ["modifier", "head", "context"], sentences)
        if nouns:
            write_statistics(nouns, counts.total(parsed, counts.coordinations), _NOUNS_CARD)
    typer.echo(f"{output} holds {parsed.tokens:,} tokens.")


def _write(
    outputs: ExitStack, path: Path, header: list[str], rows: Iterable[Sequence[str]]
) -> None:
    """The file takes its place when all the `outputs` are written."""
    with delimited_writer(outputs.enter_context(open_output(path)), "\t") as write:
        write(list(header))
        for row in rows:
            write(list(row))
