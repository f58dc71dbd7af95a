"""`nounsense terms`."""

from pathlib import Path
from typing import Annotated

import typer

from nounsense.cli.collection import Collection, Paths
from nounsense.cli.options import Encoding, ModelDir, ModelName, WorkerCount
from nounsense.cli.results import table_format, write_results
from nounsense.errors import InputError
from nounsense.interpreter.collection import terms_of
from nounsense.tables.writer import open_output

COLUMNS = (
    "term",
    "score",
    "count",
    "documents",
    "variants",
    "predicate",
    "meaning_confidence",
    "paraphrase",
    "modifier",
    "head",
    "relation",
    "flags",
    "source",
    "example",
)


def terms(
    paths: Paths,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .tsv, .csv, .xlsx, .jsonl or .json.")
    ] = None,
    top: Annotated[
        int | None, typer.Option(min=1, max=10**9, metavar="N", help="Give only the best N.")
    ] = None,
    model: ModelName = "default",
    model_dir: ModelDir = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print a JSON object on each line.")
    ] = False,
    encoding: Encoding = None,
    workers: WorkerCount = None,
) -> None:
    """Rank the multiword terms of documents, and print a tab-separated row for each, best first."""
    chosen = table_format(output, as_json and "jsonl")
    if as_json and chosen not in ("json", "jsonl"):
        raise InputError("--json gives JSON. Leave it out, or name the output .jsonl.")
    collection = Collection(paths, [output], encoding, model_dir)
    with collection.working(workers), open_output(output) as file:
        found = terms_of(collection.map, collection.batches(), model, top)
        write_results(file, chosen, "terms", found, COLUMNS)
