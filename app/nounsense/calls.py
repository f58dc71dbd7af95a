"""The methods that `Interpreter` and `Client` share. Each fills in a route's request."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Self, cast

import orjson

from nounsense.documents.pieces import of_texts
from nounsense.errors import InputError
from nounsense.schemas.collection import Graph, GraphFormat, Term
from nounsense.schemas.glossary import GlossaryEntry
from nounsense.schemas.parsing import Parsed
from nounsense.schemas.replies import Classification, Disambiguation, Failure, Occurrence

Item = str | Mapping[str, Any]
TOO_MUCH = ("limit-exceeded", "body-too-large")


class Calls(ABC):
    _longest_text: int

    @abstractmethod
    def _ask(self, path: str, **fields: object) -> Any:
        """Give a route's reply, or raise its error."""

    @abstractmethod
    def _ask_each(self, path: str, items: Iterable[object]) -> list[Any]:
        """Give a batch route's results."""

    @abstractmethod
    def _store(self, compound: str, **fields: object) -> GlossaryEntry: ...

    @abstractmethod
    def close(self) -> None: ...

    def classify(
        self,
        compound: str | None = None,
        *,
        modifier: str | None = None,
        head: str | None = None,
        contexts: Sequence[str] = (),
        model: str = "default",
        explain: bool = False,
        sublanguage: str | None = None,
    ) -> Classification:
        """Interpret `compound`, or `modifier` and `head`. Bad input raises `InputError`."""
        nouns = {"compound": compound, "modifier": modifier, "head": head}
        choices = {"model": model, "explain": explain, "sublanguage": sublanguage}
        return cast(Classification, self._ask("/classify", **nouns, contexts=contexts, **choices))

    def classify_batch(self, items: Iterable[Item]) -> list[Classification | Failure]:
        """Interpret compounds, or mappings of `classify`'s arguments, in order.

        A bad item gives {"error": problem} in its place.
        """
        return self._ask_each("/classify/batch", _as_requests(items, "compound"))

    def parse(self, phrase: str) -> Parsed:
        """Give a query's, a title's or a term's head, and each modifier with its predicate."""
        return cast(Parsed, self._ask("/parse", phrase=phrase))

    def parse_batch(self, items: Iterable[Item]) -> list[Parsed | Failure]:
        """Parse phrases, in order. A bad item gives {"error": problem} in its place."""
        return self._ask_each("/parse/batch", _as_requests(items, "phrase"))

    def extract(
        self,
        text: str,
        *,
        model: str = "default",
        explain: bool = False,
        sublanguage: str | None = None,
    ) -> list[Occurrence]:
        """Find the compounds in a text of any length, and interpret each with its sentences.

        A long text goes in pieces, which are cut again while they are over a limit.
        """
        choices: dict[str, Any] = {"model": model, "explain": explain, "sublanguage": sublanguage}
        most = self._longest_text
        if not isinstance(text, str) or len(text) <= most:
            try:
                return list(self._ask("/extract", text=text, **choices)["compounds"])
            except InputError as error:
                if error.kind not in TOO_MUCH or error.field in choices or len(text) < 2:
                    raise
                most = len(text) * 2 // 3
        return [
            {**it, "start": piece.place(it["start"]), "end": piece.place(it["end"])}
            for piece in of_texts([text], most)
            for it in self.extract(piece.text, **choices)
        ]

    def terms(
        self, texts: Iterable[str], *, top: int | None = None, model: str = "default"
    ) -> list[Term]:
        """Give the multiword terms of some texts, the best first."""
        return list(self._ask("/terms", texts=_listed(texts), top=top, model=model)["terms"])

    def graph(
        self, texts: Iterable[str], *, model: str = "default", unclear: bool = False
    ) -> Graph:
        """Give the texts' compounds as nodes and edges. `unclear` keeps the doubtful edges."""
        return cast(Graph, self._ask("/graph", texts=_listed(texts), model=model, unclear=unclear))

    def graph_file(
        self,
        texts: Iterable[str],
        format: GraphFormat,
        *,
        model: str = "default",
        unclear: bool = False,
    ) -> bytes:
        """Give `graph` as the content of a file."""
        got = self._ask("/graph", texts=_listed(texts), format=format, model=model, unclear=unclear)
        return got if isinstance(got, bytes) else orjson.dumps(got)

    def disambiguate(
        self,
        dependency: str,
        head: str,
        dependent: str,
        *,
        sublanguage: str | None = None,
        head_associates: Sequence[str] | None = None,
        dependent_associates: Sequence[str] | None = None,
        threshold: float | None = None,
    ) -> Disambiguation:
        """Rank both words' senses."""
        words = {"dependency": dependency, "head": head, "dependent": dependent}
        lists = {"head_associates": head_associates, "dependent_associates": dependent_associates}
        choices = {"sublanguage": sublanguage, "threshold": threshold}
        return cast(Disambiguation, self._ask("/disambiguate", **words, **lists, **choices))

    def put_entry(
        self,
        compound: str,
        *,
        predicate: str | None = None,
        relation: str | None = None,
        paraphrase: str | None = None,
        note: str | None = None,
        ignore: bool = False,
    ) -> GlossaryEntry:
        """Store a glossary entry, in place of any for the same compound."""
        answers = {"predicate": predicate, "relation": relation, "paraphrase": paraphrase}
        return self._store(compound, **answers, note=note, ignore=ignore)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _is_collection(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | Mapping)


def _listed(texts: Iterable[str]) -> object:
    """Leave what is no collection for the request's checks to refuse."""
    return list(texts) if _is_collection(texts) else texts


def _as_requests(items: Iterable[Item], field: str) -> Iterable[object]:
    if not _is_collection(items):
        raise InputError("`items` must be a list. Put it in square brackets.", field="items")
    return (_as_request(item, field) for item in items)


def _as_request(item: object, field: str) -> object:
    if isinstance(item, str):
        return {field: item}
    return item if isinstance(item, dict) or not isinstance(item, Mapping) else dict(item)
