"""The steps that take a whole collection of texts."""

from typing import TYPE_CHECKING

from nounsense.documents.graph import GraphBuilder
from nounsense.documents.pieces import of_texts
from nounsense.schemas.collection import Graph, GraphRequest

if TYPE_CHECKING:
    from nounsense.interpreter.interpreter import Interpreter


def graph(interpreter: "Interpreter", request: GraphRequest) -> Graph:
    interpreter.catalog.get(request.model)
    builder = GraphBuilder(request.unclear)
    for piece in of_texts(request.texts, interpreter.settings.max_text_characters):
        for found in interpreter.extract(piece.text, model=request.model):
            builder.add(found, piece.document)
    return builder.finish()
