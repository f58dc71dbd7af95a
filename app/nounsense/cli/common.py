"""What the interpreting commands share: the interpreter, and printing a reply as JSON."""

from pathlib import Path

import orjson
import typer

from nounsense.cli.options import given
from nounsense.interpreter.interpreter import Interpreter


def open_interpreter(model_dir: Path | None = None) -> Interpreter:
    return Interpreter(None, **given(model_dir=model_dir))


def print_json(reply: object) -> None:
    typer.echo(orjson.dumps(reply))
