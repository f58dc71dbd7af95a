"""The steps that take a whole collection. The command line shares each among processes."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice
from typing import TYPE_CHECKING, Any

from nounsense.batching import batches
from nounsense.documents.graph import GraphBuilder, Mention, mentions
from nounsense.documents.graph_files import graph_file
from nounsense.documents.pieces import Piece, in_batches, of_texts
from nounsense.documents.terms.candidates import scan
from nounsense.documents.terms.entries import Entry, entries
from nounsense.documents.terms.table import TermTable
from nounsense.errors import InputError
from nounsense.reading.tagger import Tagger
from nounsense.schemas.collection import Graph, GraphRequest, Term, TermsRequest, TextsRequest
from nounsense.schemas.requests import ClassifyRequest

if TYPE_CHECKING:
    from nounsense.interpreter.interpreter import Interpreter

# Gives `job(interpreter, item)` for each item, in order.
Run = Callable[[Callable[["Interpreter", Any], Any], Iterable[Any]], Iterator[Any]]
_TERMS_AT_ONCE = 1_000
# A term is a noun phrase, and may have adjectives. Its sentences weren't chosen by the caller.
_NOT_FOR_TERMS = ("not_nouns", "not_a_phrase", "unused_context")


def graph(interpreter: "Interpreter", request: GraphRequest) -> Graph | bytes:
    found = graph_of(*_alone(interpreter, request), request.model, request.unclear)
    return found if request.format == "json" else graph_file(found, request.format)


def terms(interpreter: "Interpreter", request: TermsRequest) -> list[Term]:
    return list(terms_of(*_alone(interpreter, request), request.model, request.top))


def graph_of(run: Run, work: Iterable[list[Piece]], model: str, unclear: bool) -> Graph:
    builder = GraphBuilder(unclear)
    for mention in chain.from_iterable(run(partial(_mentions, model), work)):
        builder.add(mention)
    return builder.finish()


def terms_of(run: Run, work: Iterable[list[Piece]], model: str, top: int | None) -> Iterator[Term]:
    """Read the whole collection now, and interpret its terms as they're taken."""
    table = TermTable()
    for part in run(partial(_scan, model), work):
        table.add(part)
    some = batches(entries(table), min(top or _TERMS_AT_ONCE, _TERMS_AT_ONCE))
    return islice(chain.from_iterable(run(partial(_interpret, model), some)), top)


def _alone(interpreter: "Interpreter", request: TextsRequest) -> tuple[Run, Iterator[list[Piece]]]:
    interpreter.catalog.get(request.model)
    pieces = of_texts(request.texts, interpreter.settings.max_text_characters)
    return lambda job, items: map(partial(job, interpreter), items), in_batches(pieces)


def _mentions(model: str, interpreter: "Interpreter", pieces: list[Piece]) -> list[Mention]:
    ignores = interpreter.entries().ignores
    answers = interpreter.answer_texts([it.text for it in pieces], model, False, None)
    return [
        mention
        for piece, occurrences in zip(pieces, answers, strict=True)
        for found in occurrences
        for mention in mentions(found, piece.document, found["sentence"], ignores)
    ]


def _scan(model: str, interpreter: "Interpreter", pieces: list[Piece]) -> TermTable:
    interpreter.catalog.get(model)  # a wrong name shouldn't wait for the whole collection
    return scan(Tagger.load(), pieces)


def _interpret(model: str, interpreter: "Interpreter", some: list[Entry]) -> list[Term]:
    ignores = interpreter.entries().ignores
    some = [it for it in some if not any(map(ignores, [it.term, *it.variants]))]
    requests = [
        ClassifyRequest.model_construct(compound=it.term, contexts=list(it.contexts), model=model)
        for it in some
    ]
    return [
        {
            "term": entry.term,
            "score": entry.score,
            "count": entry.occurrences,
            "documents": entry.documents,
            "variants": entry.variants,
            "example": entry.example,
            "modifier": result["modifier"],
            "head": result["head"],
            "meaning": result["meaning"],
            "paraphrase": result["paraphrase"],
            "relation": result["relation"],
            "flags": [flag for flag in result["flags"] if flag not in _NOT_FOR_TERMS],
            "source": result["source"],
        }
        for entry, result in zip(some, interpreter.answer(requests), strict=True)
        if not isinstance(result, InputError)  # hyphens can make a phrase too long to read
        and result["modifier"] != result["head"]  # a heading that runs into its sentence
    ]
