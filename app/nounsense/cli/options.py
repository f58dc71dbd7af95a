"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

from nounsense.tables import writer

AsJson = Annotated[bool, typer.Option("--json", help="Print the HTTP reply.")]
Explain = Annotated[
    bool, typer.Option("--explain", help="Add the margins and how each context was read.")
]
ModelName = Annotated[
    str, typer.Option(metavar="NAME", help="default, fine, or a folder's name in --model-dir.")
]
Sublanguage = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Give the senses of this field, such as software or law."),
]
ModelDir = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder of your model folders (NOUNSENSE_MODEL_DIR)."),
]
Input = Annotated[
    str | None,
    typer.Option(
        "--input", metavar="FILE", help="A list, CSV, TSV, JSON Lines or xlsx file, or -."
    ),
]
Output = Annotated[
    str | None,
    typer.Option(metavar="FILE", help="Where --input's rows go. Its name gives the format."),
]
Encoding = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's encoding, if it isn't UTF-8: cp1252, utf-16..."),
]
Sheet = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The workbook's sheet, if it isn't the first that fits."),
]
OutputFormat = Annotated[
    writer.OutputFormat | None,
    typer.Option("--format", help="The output's format, where no file name gives it."),
]
WorkerCount = Annotated[int | None, typer.Option(min=1, metavar="N", help="Default: every core.")]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Work on this Dask cluster.")
]


def given(**options: object) -> dict[str, object]:
    """Keep the options that were given, so that the environment decides the rest."""
    return {name: value for name, value in options.items() if value is not None}
