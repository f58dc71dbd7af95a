"""`nounsense disambiguate`."""

from typing import Annotated

import typer

from nounsense.cli.common import open_interpreter, print_json
from nounsense.cli.options import AsJson, Sublanguage

_SENSES_SHOWN = 3


def disambiguate(
    dependency: Annotated[
        str, typer.Argument(help="verb-object, verb-subject, adjective-noun or noun-noun.")
    ],
    head: Annotated[str, typer.Argument(help="The verb, or the noun that is modified.")],
    dependent: Annotated[str, typer.Argument(help="The other word.")],
    sublanguage: Sublanguage = None,
    head_associates: Annotated[
        str | None, typer.Option(metavar="A,B", help="Words that HEAD occurs with.")
    ] = None,
    dependent_associates: Annotated[
        str | None, typer.Option(metavar="A,B", help="Words that DEPENDENT occurs with.")
    ] = None,
    threshold: Annotated[
        float | None, typer.Option(metavar="X", help="The least similarity that joins associates.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Rank the WordNet senses of two related words, as in: verb-object fire employee."""
    with open_interpreter() as interpreter:
        reply = interpreter.disambiguate(
            dependency,
            head,
            dependent,
            sublanguage=sublanguage,
            head_associates=_listed(head_associates),
            dependent_associates=_listed(dependent_associates),
            threshold=threshold,
        )
    if as_json:
        print_json(reply)
        return
    for word in (reply["head"], reply["dependent"]):
        typer.echo(word["lemma"] + ("" if word["senses"] else ": not in WordNet"))
        for sense in word["senses"][:_SENSES_SHOWN]:
            kind = f"(a kind of {sense['kind_of']})" if sense["kind_of"] else ""
            gloss = f"{', '.join(sense['synonyms'][:4])} {kind}".strip()
            typer.echo(f"  {sense['score']:.2f}  {sense['key']}  {gloss}")
    typer.echo(f"method: {reply['method']}")


def _listed(words: str | None) -> list[str] | None:
    return None if words is None else [word.strip() for word in words.split(",") if word.strip()]
