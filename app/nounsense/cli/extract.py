"""`nounsense extract`."""

import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import orjson
import typer

from nounsense.cli.common import AsJson, Explain, ModelDir, ModelName, open_interpreter
from nounsense.cli.file_options import Encoding
from nounsense.cli.outputs import check_output
from nounsense.errors import InputError

if TYPE_CHECKING:
    from nounsense.interpreter.interpreter import Interpreter
    from nounsense.schemas.replies import Occurrence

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
    "predicate",
    "meaning_confidence",
)
Fields = Mapping[str, Any]
_BREAKS = ("\n\n", "\r\n\r\n", ".\n", ". ", "\n", " ")


def extract(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="Plain text, or - for standard input.")
    ],
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A .tsv, .csv, .xlsx, .jsonl or .json.")
    ] = None,
    unique: Annotated[
        bool, typer.Option("--unique", help="Give each triple once, with its count.")
    ] = False,
    model: ModelName = "default",
    model_dir: ModelDir = None,
    explain: Explain = False,
    as_json: AsJson = False,
    encoding: Encoding = None,
) -> None:
    """Find the compounds in a text, and print a tab-separated row for each."""
    from nounsense.tables.writer import OUTPUT_SUFFIXES, cell_writer, open_output

    chosen = OUTPUT_SUFFIXES.get(output.suffix.lower()) if output else "json" if as_json else "tsv"
    if chosen is None:
        raise InputError(f"End the name {output} with .tsv, .csv, .xlsx, .jsonl or .json.")
    if chosen not in ("json", "jsonl") and (as_json or explain):
        raise InputError("--explain and --json give JSON. Use --json, or name the output .json.")
    text = _read(file, encoding or "utf-8")
    check_output(output, [file, model_dir])
    with open_interpreter(model_dir) as interpreter, open_output(output) as written:
        interpreter.catalog.get(model)
        found: Iterable[Fields] = _occurrences(interpreter, text, model, explain)
        if unique:
            found = _counted(found)
        if chosen == "json":
            written.write(b'{"compounds":[')
            written.writelines(b"," * (n > 0) + orjson.dumps(it) for n, it in enumerate(found))
            written.write(b"]}\n")
        elif chosen == "jsonl":
            written.writelines(orjson.dumps(it) + b"\n" for it in found)
        else:
            columns = [*COLUMNS, "count"] if unique else COLUMNS
            with cell_writer(written, chosen) as write:
                write(columns)
                for cells in map(_cells, found):
                    write([cells[name] for name in columns])


def _counted(found: Iterable[Fields]) -> list[Fields]:
    """Keep each triple's first occurrence, with the commonest first."""
    triples: dict[tuple[str, ...], dict[str, Any]] = {}
    for it in found:
        triple = it["modifier"], it["relation"], it["head"]
        triples.setdefault(triple, {**it, "count": 0})["count"] += 1
    return sorted(triples.values(), key=lambda it: -it["count"])


def _cells(found: Fields) -> Fields:
    meaning = found["meaning"]
    return {
        **found,
        "predicate": meaning and meaning["predicate"],
        "meaning_confidence": meaning and round(meaning["confidence"], 4),
        "compound": " ".join(found["compound"].split()),
        "confidence": round(found["confidence"], 4),
        "flags": " ".join(found["flags"]),
    }


def _read(file: str, encoding: str) -> str:
    try:
        data = sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes()
        text = data.decode(encoding)
    except OSError as error:
        raise InputError(f"Can't read {file}: {error.strerror}. Name a text file, or -.") from None
    except LookupError:
        raise InputError(f"{encoding!r} isn't a text encoding. Use one such as cp1252.") from None
    except UnicodeError:
        text = None
    if text is None or "\0" in text:
        raise InputError(
            f"{file} isn't plain text in the {encoding} encoding. Save it as UTF-8 text, or name "
            "its encoding, as in --encoding cp1252."
        )
    return text


def _occurrences(
    interpreter: "Interpreter", text: str, model: str, explain: bool
) -> Iterator["Occurrence"]:
    """A text over the limit is read in parts, which end at a paragraph where there is one."""
    most, start = interpreter.settings.max_text_characters, 0
    while start < len(text):
        end = start + most
        if end < len(text):
            places = ((text.rfind(mark, start + most // 2, end), mark) for mark in _BREAKS)
            end = next((place + len(mark) for place, mark in places if place >= 0), end)
        for found in interpreter.extract(text[start:end], model=model, explain=explain):
            found["start"] += start
            found["end"] += start
            yield found
        start = end
