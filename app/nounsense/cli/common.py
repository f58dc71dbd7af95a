"""What the interpreting commands share: their options, and printing a reply as JSON."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import orjson
import typer

from nounsense.interpreter.startup import long_lived

if TYPE_CHECKING:
    from nounsense.interpreter.interpreter import Interpreter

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


def given(**options: object) -> dict[str, object]:
    """Keep the options that were given, so that the environment decides the rest."""
    return {name: value for name, value in options.items() if value is not None}


def open_interpreter(model_dir: Path | None = None) -> "Interpreter":
    with long_lived():
        from nounsense.interpreter.interpreter import Interpreter

    return Interpreter(None, **given(model_dir=model_dir))


def print_json(reply: object) -> None:
    typer.echo(orjson.dumps(reply))
