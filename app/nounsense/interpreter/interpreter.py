"""The one object behind HTTP, the command line and Python callers."""

import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, Self, TypeVar, cast

from nounsense.documents.graph_files import graph_file
from nounsense.documents.pieces import of_texts
from nounsense.errors import InputError
from nounsense.interpreter import collection, parsing
from nounsense.interpreter.catalog import Catalog
from nounsense.interpreter.classifier import Choice, Classifier, Question
from nounsense.interpreter.corrections import (
    correct,
    correct_parses,
    drop_ignored_parts,
    ignores_conjuncts,
    read_with,
)
from nounsense.interpreter.glossary import Glossary, as_reply, checked, gathered
from nounsense.meanings.glossary import Entries
from nounsense.numerics.threads import one_thread
from nounsense.reading.extraction import compounds_among
from nounsense.reading.groups import read_texts
from nounsense.reading.phrases.reader import Phrase, PhraseReader
from nounsense.reading.tagger import Tagger
from nounsense.schemas import validation
from nounsense.schemas.collection import Graph, GraphFormat, GraphRequest, Term, TermsRequest
from nounsense.schemas.glossary import GlossaryEntry, GlossaryRequest
from nounsense.schemas.parsing import Parsed, ParseRequest
from nounsense.schemas.problems import problem_of
from nounsense.schemas.replies import (
    Classification,
    Disambiguation,
    Failure,
    ModelsReply,
    Occurrence,
)
from nounsense.schemas.requests import ClassifyRequest, DisambiguateRequest, ExtractRequest
from nounsense.senses.resolver import Resolver
from nounsense.settings import Settings

Result = TypeVar("Result")


class Interpreter:
    """Interprets compounds, with the replies, checks and limits of the HTTP service.

    Keyword arguments are `Settings`, such as `model_dir`. Models load on first use, and threads
    may share one interpreter.

    >>> Interpreter().classify("steel knives")["relation"]
    'BE'
    """

    def __init__(self, settings: Settings | None = None, **overrides: Any) -> None:
        if settings is None or overrides:
            given = settings.model_dump(exclude_none=True) if settings else {}
            settings = Settings(**given | overrides)
        self.settings = settings
        self.catalog = Catalog(settings.model_dir)
        self.resolver = Resolver(settings.database_url)
        self._glossary = Glossary(self.resolver.database)
        self.prepared = False
        self._preparing = threading.Lock()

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
        fields = {
            "compound": compound,
            "modifier": modifier,
            "head": head,
            "contexts": contexts,
            "model": model,
            "explain": explain,
            "sublanguage": sublanguage,
        }
        (result,) = self.answer([validation.classify_request(fields, self.settings)])
        if isinstance(result, InputError):
            raise result
        return result

    def classify_batch(
        self, items: Iterable[str | Mapping[str, Any]]
    ) -> list[Classification | Failure]:
        """Interpret compounds, or mappings of `classify`'s arguments, in order.

        A bad item gives {"error": problem} in its place.
        """
        listed: object = items
        if isinstance(items, Iterable) and not isinstance(items, str | Mapping):
            listed = [{"compound": it} if isinstance(it, str) else it for it in items]
        return self.answer_batch(validation.batch_request({"items": listed}, self.settings))

    def parse(self, phrase: str) -> Parsed:
        """Give a query's, a title's or a term's head, and each modifier with its predicate.

        >>> Interpreter().parse("rug for teen room")["head"]["text"]
        'rug'
        """
        request = validation.parse_request({"phrase": phrase}, self.settings)
        return cast(Parsed, self.answer_phrases([request])[0])

    def parse_batch(self, items: Iterable[str | Mapping[str, Any]]) -> list[Parsed | Failure]:
        """Parse phrases, in order. A bad item gives {"error": problem} in its place."""
        several = isinstance(items, Iterable) and not isinstance(items, str | Mapping)
        fields = {"items": list(items) if several else items}
        return self.answer_phrases(validation.parse_batch_request(fields, self.settings))

    def extract(
        self,
        text: str,
        *,
        model: str = "default",
        explain: bool = False,
        sublanguage: str | None = None,
    ) -> list[Occurrence]:
        """Find the compounds in a text of any length, and interpret each with its sentences."""
        fields = {"text": text, "model": model, "explain": explain, "sublanguage": sublanguage}
        request, found = validation.extract_request(fields, None), []
        for piece in of_texts([request.text or " "], self.settings.max_text_characters):
            for result in self.answer_text(request.model_copy(update={"text": piece.text})):
                result["start"], result["end"] = map(piece.place, (result["start"], result["end"]))
                found.append(result)
        return found

    def terms(
        self, texts: Iterable[str], *, top: int | None = None, model: str = "default"
    ) -> list[Term]:
        """Give the multiword terms of some texts, the best first."""
        fields = {"texts": texts, "top": top, "model": model}
        return collection.terms(self, validation.texts_request(TermsRequest, fields, None))

    def graph(
        self, texts: Iterable[str], *, model: str = "default", unclear: bool = False
    ) -> Graph:
        """Give the texts' compounds as nodes and edges. `unclear` keeps the doubtful edges."""
        fields = {"texts": texts, "model": model, "unclear": unclear}
        return collection.graph(self, validation.texts_request(GraphRequest, fields, None))

    def graph_file(
        self,
        texts: Iterable[str],
        format: GraphFormat,
        *,
        model: str = "default",
        unclear: bool = False,
    ) -> bytes:
        """Give `graph` as the content of a file."""
        fields = {"texts": texts, "format": format, "model": model, "unclear": unclear}
        request = validation.texts_request(GraphRequest, fields, None)
        return graph_file(collection.graph(self, request), request.format)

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
        """Rank both words' senses.

        >>> reply = Interpreter().disambiguate("verb-object", "fire", "employee")
        >>> reply["head"]["senses"][0]["key"]
        'fire%2:41:00::'
        """
        fields = {
            "dependency": dependency,
            "head": head,
            "dependent": dependent,
            "sublanguage": sublanguage,
            "head_associates": head_associates,
            "dependent_associates": dependent_associates,
            "threshold": threshold,
        }
        return self.answer_pair(validation.disambiguate_request(fields, self.settings))

    def models(self) -> ModelsReply:
        """Describe each model that `model=` can name."""
        return self.catalog.describe()

    def glossary(self) -> list[GlossaryEntry]:
        """List your own entries, which overrule the models."""
        self.prepare()
        return self._glossary.listed()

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
        fields = {**answers, "note": note, "ignore": ignore}
        return self.store_entry(validation.glossary_request(compound, fields))

    def remove_entry(self, compound: str) -> None:
        """Remove a compound's entry from the glossary. If it has none, raise `InputError`."""
        validation.glossary_request(compound, {})
        self.prepare()
        self._glossary.remove(compound)

    def entries(self) -> Entries:
        """Give the glossary as it is now, to look spellings up in."""
        self.prepare()
        return self._glossary.current()

    def prepare(self) -> None:
        """Set up the database, if this release hasn't yet. The first answer does it otherwise."""
        if not self.prepared:
            with self._preparing:
                if not self.prepared:
                    self.resolver.prepare()
                    self.prepared = True

    def warm_up(self) -> None:
        """Load everything now, so that no later call waits for it."""
        self.models()
        _ = self._reader, self._classifier, self._tagger
        self.extract("The paper mill makes paper. Paper from that mill fills zqxj boxes.")
        self.disambiguate("verb-object", "make", "paper")

    def close(self) -> None:
        """Drop the database's connections. The interpreter connects again if it's used."""
        self.resolver.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # The service validates a body itself, and then calls one of these.

    @one_thread
    def answer(
        self, requests: Sequence[ClassifyRequest | InputError]
    ) -> list[Classification | InputError]:
        choices: dict[object, Choice] = {}
        entries = self.entries()
        asked = [
            request if isinstance(request, InputError) else self._read(request, choices, entries)
            for request in requests
        ]
        results = iter(
            self._classify([it for it in asked if not isinstance(it, InputError)], entries)
        )
        return [it if isinstance(it, InputError) else next(results) for it in asked]

    def answer_batch(
        self, requests: Sequence[ClassifyRequest | InputError]
    ) -> list[Classification | Failure]:
        return _in_place(self.answer(requests))

    @one_thread
    def answer_phrases(
        self, requests: Sequence[ParseRequest | InputError]
    ) -> list[Parsed | Failure]:
        def classify(phrases: list[Phrase]) -> list[Classification]:
            choice = self._choose("default", False, None)
            questions = [_question(phrase, choice, lambda *_: ()) for phrase in phrases]
            return self._classify(questions, entries)

        texts = [it.phrase for it in requests if isinstance(it, ParseRequest)]
        entries = self.entries()
        parses = parsing.parse(texts, classify)
        correct_parses(parses, entries)
        results = iter(parses)
        return _in_place([it if isinstance(it, InputError) else next(results) for it in requests])

    def answer_text(self, request: ExtractRequest) -> list[Occurrence]:
        choices = request.model, request.explain, request.sublanguage
        return self.answer_texts([request.text], *choices)[0]

    @one_thread
    def answer_texts(
        self, texts: Sequence[str], model: str, explain: bool, sublanguage: str | None
    ) -> list[list[Occurrence]]:
        """Read each text by itself, and interpret all their compounds at once."""
        places, questions, entries = [], [], self.entries()
        choice = replace(self._choose(model, explain, sublanguage), from_text=True)
        read = cache(self._reader.read_compound)  # for these texts only
        answers: list[list[Occurrence]] = [[] for _ in texts]
        for text, said, own in zip(texts, read_texts(self._tagger, texts), answers, strict=True):
            for found in compounds_among(self._tagger, text, said):
                if entries.ignores(found.unwrapped):
                    continue
                with suppress(InputError):  # the tagger's nouns may not read as a compound
                    if not ignores_conjuncts(phrase := read(found.unwrapped), entries):
                        sentences = (
                            found.contexts if choice.model.reads_sentences else lambda *_: ()
                        )
                        questions.append(_question(phrase, choice, sentences))
                        places.append((found, own))
        results = self._classify(questions, entries)
        drop_ignored_parts(results, entries)
        for (it, own), result in zip(places, results, strict=True):
            place = {"compound": it.text, "start": it.start, "end": it.end, "sentence": it.sentence}
            own.append(cast(Occurrence, {**result, **place}))
        return answers

    @one_thread
    def answer_pair(self, request: DisambiguateRequest) -> Disambiguation:
        self.prepare()
        return cast(Disambiguation, self.resolver.disambiguate(**vars(request)))

    def store_entry(self, request: GlossaryRequest) -> GlossaryEntry:
        entry = checked(request, self.catalog.labels)
        self.prepare()
        self._glossary.put(gathered(entry))
        return as_reply(entry)

    def _read(
        self, request: ClassifyRequest, choices: dict[object, Choice], entries: Entries
    ) -> Question | InputError:
        wanted = request.model, request.explain, request.sublanguage
        try:
            nouns = request.compound, request.modifier, request.head
            phrase = read_with(entries, self._reader, *nouns)
            if wanted not in choices:
                choices[wanted] = self._choose(*wanted)
        except InputError as error:
            return error.with_traceback(None)
        choice, contexts = choices[wanted], request.contexts
        if phrase.linked and not contexts and choice.model.reads_sentences:
            return _question(phrase, choice, lambda *_: ())._replace(sentences=(phrase.text,))
        return _question(phrase, choice, lambda *_: contexts)

    def _choose(self, model: str, explain: bool, sublanguage: str | None) -> Choice:
        return Choice(model, self.catalog.get(model), explain, self.resolver.find(sublanguage))

    def _classify(self, questions: Sequence[Question], entries: Entries) -> list[Classification]:
        if not questions:
            return []
        results = self._classifier.answer(questions)
        if entries:
            correct(questions, results, entries)
        return results

    @cached_property
    def _reader(self) -> PhraseReader:
        return PhraseReader.load()

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier(self.resolver)

    @cached_property
    def _tagger(self) -> Tagger:
        return Tagger.load()


def _in_place(results: Sequence[Result | InputError]) -> list[Result | Failure]:
    return [
        Failure(error=problem_of(it, f"/items/{place}")) if isinstance(it, InputError) else it
        for place, it in enumerate(results)
    ]


def _question(
    phrase: Phrase, choice: Choice, sentences: Callable[[str, str], Sequence[str]]
) -> Question:
    parts = [_question(part, choice, sentences) for part in phrase.parts] if phrase.parts else ()
    return Question(phrase, choice, tuple(sentences(phrase.modifier, phrase.head)), parts)
