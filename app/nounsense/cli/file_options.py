"""The options that say how to read a user's table, for each command that reads one."""

from typing import Annotated

import typer

from nounsense.tables import writer

Input = Annotated[
    str | None,
    typer.Option(
        "--input", metavar="FILE", help="A list, CSV, TSV, JSON Lines or xlsx file, or -."
    ),
]
Column = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column of compounds, if it isn't `compound`."),
]
ContextColumn = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The column of sentences, if it isn't `context`."),
]
Titles = Annotated[
    bool,
    typer.Option("--titles", help="The cells are product titles: leave out sizes and remarks."),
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
