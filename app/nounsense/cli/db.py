"""`nounsense db`."""

import typer

from nounsense.senses.resolver import Resolver
from nounsense.senses.shipped import shipped_digests
from nounsense.settings import Settings

app = typer.Typer(
    help="Set up and inspect the database that NOUNSENSE_DATABASE_URL names.", no_args_is_help=True
)


def prepared() -> Resolver:
    resolver = Resolver(Settings().database_url)
    resolver.prepare()
    return resolver


@app.command()
def upgrade() -> None:
    """Migrate, and load this release's built-in restrictions. Any first start does this too."""
    resolver = prepared()
    resolver.contents.verify()
    resolver.close()
    typer.echo(f"{resolver.database.name} is up to date.")


@app.command()
def status() -> None:
    """Say where the database is and whether it's whole and up to date, without changing it."""
    resolver = Resolver(Settings().database_url)
    contents = resolver.contents
    revision, current = contents.revision(), contents.is_current(shipped_digests())
    typer.echo(f"Database: {resolver.database.name}\nRevision: {revision}")
    if current:
        contents.verify()
        typer.echo(f"Sublanguages: {', '.join(contents.list())}\nIt is up to date.")
    else:
        typer.echo("It was set up by another release. Run `nounsense db upgrade`.")
    resolver.close()
    raise typer.Exit(0 if current else 1)
