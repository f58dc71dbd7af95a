"""The `nounsense` command. Only the subcommand that runs is imported, so that each starts fast."""

import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from nounsense import __version__
from nounsense.errors import NounsenseError
from nounsense.interpreter.startup import long_lived

# Each name's module, its function or Typer group there, and its line in `nounsense --help`.
COMMANDS = {
    "classify": ("classify", "classify", "Interpret one compound, or a file of them."),
    "parse": ("parse", "parse", "Give the head and modifiers of a query or a title."),
    "extract": ("extract", "extract", "Find and interpret the compounds in documents."),
    "terms": ("terms", "terms", "Rank the multiword terms of documents."),
    "disambiguate": ("disambiguate", "disambiguate", "Rank the senses of two related words."),
    "glossary": ("glossary", "app", "Correct the models' answers, and ignore terms."),
    "serve": ("serve", "serve", "Start the HTTP service."),
    "train": ("train", "train", "Train a model on labelled compounds."),
    "evaluate": ("train", "evaluate", "Cross-validate on labelled compounds."),
    "corpus": ("corpus", "corpus", "Parse a corpus once, for training and restrictions."),
    "restrictions": ("restrictions", "app", "Acquire and manage sublanguages' restrictions."),
    "db": ("db", "app", "Set up and inspect the database."),
}
_SINGLE_THREADED = {"classify", "parse", "extract", "terms", "disambiguate", "serve"}


def main(arguments: Sequence[str] | None = None) -> None:
    """Run the command line and exit: 0, 1 if some rows failed, 2 if nothing could be done."""
    arguments = sys.argv[1:] if arguments is None else list(arguments)
    chosen = next((word for word in arguments if not word.startswith("-")), None)
    if chosen in _SINGLE_THREADED and "numpy" not in sys.modules:
        # Serving multiplies small matrices. BLAS would start a thread for every core of the host.
        for library in ("OMP", "OPENBLAS", "MKL"):
            os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    try:
        build_app(chosen)(arguments, prog_name="nounsense")
    except (NounsenseError, OSError) as error:
        typer.echo(f"Error: {error}", err=True)
        sys.exit(2)
    except MemoryError:
        typer.echo("Error: Memory ran out. Give less input, or fewer --workers.", err=True)
        sys.exit(2)


def build_app(chosen: str | None) -> typer.Typer:
    """Give the command line with `chosen` loaded. The other commands are only listed."""
    app = typer.Typer(
        callback=_options,
        add_completion=False,
        no_args_is_help=True,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    for name, (module, attribute, summary) in COMMANDS.items():
        if name != chosen:
            app.command(name, help=summary)(lambda: None)
            continue
        with long_lived():
            command = getattr(import_module(f"{__name__}.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"nounsense {__version__}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Print the version.", callback=_print_version)
    ] = False,
) -> None:
    """Say how the nouns of an English compound relate, and which senses they carry."""
