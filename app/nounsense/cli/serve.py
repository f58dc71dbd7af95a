"""`nounsense serve`."""

from typing import Annotated

import typer

from nounsense.api import server
from nounsense.cli.options import ModelDir, given
from nounsense.settings import Settings


def serve(
    host: Annotated[
        str | None,
        typer.Option(metavar="H", help="The address to listen on.", show_default="127.0.0.1"),
    ] = None,
    port: Annotated[
        int | None, typer.Option(metavar="N", help="0 takes a free port.", show_default="8000")
    ] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", help="Processes: up to one a core.", show_default="1")
    ] = None,
    model_dir: ModelDir = None,
    edit: Annotated[
        bool, typer.Option("--edit", help="Let requests and the page change the glossary.")
    ] = False,
) -> None:
    """Start the HTTP service. Other settings are NOUNSENSE_* environment variables."""
    options = given(host=host, port=port, workers=workers, model_dir=model_dir, edit=edit or None)
    server.serve(Settings(**options))
