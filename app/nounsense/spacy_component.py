"""The spaCy pipeline component "nounsense".

spaCy imports this module whenever it builds a pipeline, so the models are loaded on first use.

>>> import spacy
>>> nlp = spacy.blank("en")
>>> _ = nlp.add_pipe("nounsense")
>>> doc = nlp("He sold steel knives.")
>>> [span._.nounsense["head"] for span in doc.spans["compounds"]]
['knife']
"""

import json
import os
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Any

from spacy.language import Language
from spacy.tokens import Doc, Span

if TYPE_CHECKING:
    from nounsense.interpreter.interpreter import Interpreter


@dataclass(frozen=True)
class CompoundComponent:
    """Puts a document's compounds in `doc.spans[spans_key]`, each labelled with its relation.

    It holds nothing but settings, so a pipeline can be saved, or sent to other processes.
    """

    model: str
    spans_key: str
    explain: bool
    model_dir: str | None

    def __call__(self, doc: Doc) -> Doc:
        interpreter = _interpreter(os.getpid(), self.model_dir)
        spans = []
        for result in interpreter.extract(doc.text, model=self.model, explain=self.explain):
            span = doc.char_span(
                result["start"], result["end"], result["relation"], alignment_mode="expand"
            )
            assert span is not None  # "expand" always finds tokens
            # The pipeline's own tokens may reach past the compound, and a span can't cut one.
            place = {"compound": span.text, "start": span.start_char, "end": span.end_char}
            span._.nounsense_json = json.dumps({**result, **place})
            spans.append(span)
        doc.spans[self.spans_key] = spans
        return doc


@Language.factory(
    "nounsense",
    default_config={
        "model": "default",
        "spans_key": "compounds",
        "explain": False,
        "model_dir": None,
    },
    assigns=["doc.spans", "span._.nounsense"],
)
def make_component(
    nlp: Language, name: str, model: str, spans_key: str, explain: bool, model_dir: str | None
) -> CompoundComponent:
    return CompoundComponent(model, spans_key, explain, model_dir)


@cache
def _interpreter(process: int, model_dir: str | None) -> "Interpreter":
    """Each process has its own, as database connections don't survive a fork."""
    from nounsense.interpreter.interpreter import Interpreter

    return Interpreter(model_dir=model_dir) if model_dir else Interpreter()


def _result(span: Span) -> Any:
    return json.loads(span._.nounsense_json or "null")


# The result is kept as JSON because a saved Doc would bring its lists back as tuples.
Span.set_extension("nounsense_json", default=None, force=True)
Span.set_extension("nounsense", getter=_result, force=True)
