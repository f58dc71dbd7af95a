"""How each POST route's request is checked and answered, over HTTP and in Python alike."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from nounsense.errors import InputError
from nounsense.interpreter import collection
from nounsense.schemas import validation
from nounsense.schemas.collection import GraphRequest, TermsRequest
from nounsense.schemas.problems import problem_of
from nounsense.settings import Settings

if TYPE_CHECKING:
    from nounsense.interpreter.interpreter import Interpreter

# Takes a request's fields and the limits. Gives the reply, or an error to raise.
Operation = Callable[["Interpreter", object, Settings], object]


def _classify(it: "Interpreter", value: object, limits: Settings) -> object:
    return it.answer([validation.classify_request(value, limits)])[0]


def _classify_batch(it: "Interpreter", value: object, limits: Settings) -> object:
    return _batch_reply(it.answer(validation.batch_request(value, limits)))


def _parse(it: "Interpreter", value: object, limits: Settings) -> object:
    return it.answer_phrases([validation.parse_request(value)])[0]


def _parse_batch(it: "Interpreter", value: object, limits: Settings) -> object:
    return _batch_reply(it.answer_phrases(validation.parse_batch_request(value, limits)))


def _extract(it: "Interpreter", value: object, limits: Settings) -> object:
    asked = validation.extract_request(value, limits)
    (found,) = it.answer_texts([asked.text], asked.model, asked.explain, asked.sublanguage)
    return {"compounds": found}


def _terms(it: "Interpreter", value: object, limits: Settings) -> object:
    return {"terms": collection.terms(it, validation.texts_request(TermsRequest, value, limits))}


def _graph(it: "Interpreter", value: object, limits: Settings) -> object:
    return collection.graph(it, validation.texts_request(GraphRequest, value, limits))


def _disambiguate(it: "Interpreter", value: object, limits: Settings) -> object:
    return it.answer_pair(validation.disambiguate_request(value, limits))


def _batch_reply(results: Sequence[object]) -> object:
    placed = [
        {"error": problem_of(it, f"/items/{place}")} if isinstance(it, InputError) else it
        for place, it in enumerate(results)
    ]
    return {"results": placed}


OPERATIONS: dict[str, Operation] = {
    "/classify": _classify,
    "/classify/batch": _classify_batch,
    "/parse": _parse,
    "/parse/batch": _parse_batch,
    "/extract": _extract,
    "/terms": _terms,
    "/graph": _graph,
    "/disambiguate": _disambiguate,
}
