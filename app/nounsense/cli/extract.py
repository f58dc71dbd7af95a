"""`nounsense extract`."""

from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import typer

from nounsense.cli.collection import Collection, Paths
from nounsense.cli.options import (
    AsJson,
    Encoding,
    Explain,
    ModelDir,
    ModelName,
    Sublanguage,
    WorkerCount,
)
from nounsense.cli.results import table_format, write_results
from nounsense.documents.graph_files import FORMATS, NEO4J_TABLES
from nounsense.documents.pieces import Piece
from nounsense.errors import InputError
from nounsense.interpreter.collection import graph_of
from nounsense.interpreter.interpreter import Interpreter
from nounsense.tables.writer import open_output

COLUMNS = (
    "start",
    "end",
    "compound",
    "modifier",
    "relation",
    "head",
    "confidence",
    "paraphrase",
    "flags",
)
MORE_COLUMNS = ("predicate", "meaning_confidence", "document", "sentence")
_GRAPHS = {FORMATS[name].ending: FORMATS[name].write for name in ("graphml", "turtle", "jsonld")}


def extract(
    paths: Paths,
    output: Annotated[
        Path | None,
        typer.Option(
            metavar="FILE",
            help="A table (.tsv, .csv, .xlsx, .jsonl, .json) or a graph (.graphml, .ttl, .jsonld).",
        ),
    ] = None,
    neo4j: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Write the graph here as Neo4j's tables.")
    ] = None,
    unclear: Annotated[
        bool, typer.Option("--unclear", help="Keep the unclear edges in a graph.")
    ] = False,
    unique: Annotated[
        bool, typer.Option("--unique", help="Give each triple once, with its count.")
    ] = False,
    model: ModelName = "default",
    model_dir: ModelDir = None,
    explain: Explain = False,
    sublanguage: Sublanguage = None,
    as_json: AsJson = False,
    encoding: Encoding = None,
    workers: WorkerCount = None,
) -> None:
    """Find the compounds in documents. Print a tab-separated row for each, or write a graph."""
    graphs: dict[Path | None, Any] = {}
    if neo4j:
        graphs = {neo4j / name: write for name, write in NEO4J_TABLES.items()}
    if output and output.suffix.lower() in _GRAPHS:
        graphs[output] = _GRAPHS[output.suffix.lower()]
    elif output and neo4j:
        raise InputError("--neo4j writes a graph, and --output a table. Run the command for each.")
    chosen = None if graphs else table_format(output, as_json and "json", _GRAPHS)
    if chosen not in ("json", "jsonl") and (as_json or explain):
        raise InputError("--explain and --json give JSON. Use --json, or name the output .json.")
    outputs = list(graphs) or [output]
    collection = Collection(paths, outputs, encoding, model_dir)
    with collection.working(workers), ExitStack() as opened:
        files = [opened.enter_context(open_output(path)) for path in outputs]
        if chosen:
            job = partial(_occurrences, model=model, explain=explain, sublanguage=sublanguage)
            batches = collection.map(job, collection.batches())
            found = chain(next(batches, ()), chain.from_iterable(batches))  # faults precede output
            columns = [*COLUMNS, *["count"] * unique, *MORE_COLUMNS]
            rows = _counted(found) if unique else found
            write_results(files[0], chosen, "compounds", rows, columns)
            return
        graph = graph_of(collection.map, collection.batches(), model, unclear)
        for write, file in zip(graphs.values(), files, strict=True):
            write(graph, file)


def _occurrences(interpreter: Interpreter, pieces: list[Piece], **choices: Any) -> list[Any]:
    return [
        {
            **found,
            "start": piece.place(found["start"]),
            "end": piece.place(found["end"] - 1) + 1,
            "document": piece.document,
        }
        for piece in pieces
        for found in interpreter.extract(piece.text, **choices)
    ]


def _counted(found: Iterable[Mapping[str, Any]]) -> list[Mapping[str, Any]]:
    """Keep each triple's first occurrence, with the commonest first."""
    triples: dict[tuple[str, ...], dict[str, Any]] = {}
    for it in found:
        triple = it["modifier"], it["relation"], it["head"]
        triples.setdefault(triple, {**it, "count": 0})["count"] += 1
    return sorted(triples.values(), key=lambda it: -it["count"])
