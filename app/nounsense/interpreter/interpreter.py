"""The one object behind HTTP, the command line and Python callers."""

import sys
import threading
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, cached_property
from typing import Any, TypeVar, cast

from nounsense.calls import Calls
from nounsense.errors import InputError
from nounsense.interpreter import parsing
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
from nounsense.interpreter.operations import OPERATIONS
from nounsense.meanings.glossary import Entries
from nounsense.numerics.threads import one_thread
from nounsense.reading.extraction import find_compounds
from nounsense.reading.phrases.phrase import Phrase
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.reading.tagger import Tagger
from nounsense.schemas import validation
from nounsense.schemas.glossary import GlossaryEntry, GlossaryRequest
from nounsense.schemas.parsing import Parsed, ParseRequest
from nounsense.schemas.replies import Classification, Disambiguation, ModelsReply, Occurrence
from nounsense.schemas.requests import ClassifyRequest, DisambiguateRequest
from nounsense.senses.resolver import Resolver
from nounsense.settings import Settings

Asked = TypeVar("Asked")
Result = TypeVar("Result")
_NO_LIMIT = dict.fromkeys(["max_collection_texts", "max_collection_characters"], sys.maxsize)


class Interpreter(Calls):
    """Interprets compounds, with the replies, checks and limits of the HTTP service.

    Keyword arguments are `Settings`, such as `model_dir`. Models load on first use, and threads
    may share one interpreter.

    >>> Interpreter().classify("steel knives")["relation"]
    'BE'
    >>> Interpreter().parse("rug for teen room")["head"]["text"]
    'rug'
    >>> Interpreter().disambiguate("verb-object", "fire", "employee")["head"]["senses"][0]["key"]
    'fire%2:41:00::'
    """

    def __init__(self, settings: Settings | None = None, **overrides: Any) -> None:
        if settings is None or overrides:
            given = settings.model_dump(exclude_none=True) if settings else {}
            settings = Settings(**given | overrides)
        self.settings, self._longest_text = settings, settings.max_text_characters
        self._limits = settings.model_copy(update=_NO_LIMIT)
        self.catalog = Catalog(settings.model_dir)
        self.resolver = Resolver(settings.database_url)
        self._glossary = Glossary(self.resolver.database)
        self.prepared = False
        self._preparing = threading.Lock()

    def models(self) -> ModelsReply:
        """Describe each model that `model=` can name."""
        return self.catalog.describe()

    def glossary(self) -> list[GlossaryEntry]:
        """List your own entries, which overrule the models."""
        self.prepare()
        return self._glossary.listed()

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
        self.extract("The paper mill makes paper. Paper from that mill fills zqxj boxes.")
        self.disambiguate("verb-object", "make", "paper")

    def close(self) -> None:
        """Drop the database's connections. The interpreter connects again if it's used."""
        self.resolver.close()

    def _ask(self, path: str, **fields: object) -> Any:
        if isinstance(reply := OPERATIONS[path](self, fields, self._limits), InputError):
            raise reply
        return reply

    def _ask_each(self, path: str, items: Iterable[object]) -> list[Any]:
        return list(self._ask(path, items=list(items))["results"])

    def _store(self, compound: str, **fields: object) -> GlossaryEntry:
        return self.store_entry(validation.glossary_request(compound, fields))

    # These take requests that have been checked.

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
        return _among_errors(asked, lambda questions: self._classify(questions, entries))

    @one_thread
    def answer_phrases(
        self, requests: Sequence[ParseRequest | InputError]
    ) -> list[Parsed | InputError]:
        def classify(phrases: list[Phrase]) -> list[Classification]:
            choice = self.choose("default", False, None)
            questions = [_question(phrase, choice, lambda *_: ()) for phrase in phrases]
            return self._classify(questions, entries)

        def parse(asked: list[ParseRequest]) -> list[Parsed]:
            correct_parses(parses := parsing.parse([it.phrase for it in asked], classify), entries)
            return parses

        entries = self.entries()
        return _among_errors(requests, parse)

    @one_thread
    def answer_texts(
        self, texts: Sequence[str], model: str, explain: bool, sublanguage: str | None
    ) -> list[list[Occurrence]]:
        """Read each text by itself, and interpret all their compounds at once."""
        places, questions, entries = [], [], self.entries()
        choice = replace(self.choose(model, explain, sublanguage), from_text=True)
        read = cache(PhraseReader.load().read_compound)  # for these texts only
        answers: list[list[Occurrence]] = [[] for _ in texts]
        for compounds, own in zip(find_compounds(Tagger.load(), texts), answers, strict=True):
            for found in compounds:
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

    def choose(self, model: str, explain: bool, sublanguage: str | None) -> Choice:
        self.prepare()
        return Choice(model, self.catalog.get(model), explain, self.resolver.find(sublanguage))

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
            phrase = read_with(entries, PhraseReader.load(), *nouns)
            if wanted not in choices:
                choices[wanted] = self.choose(*wanted)
        except InputError as error:
            return error.with_traceback(None)
        choice, contexts = choices[wanted], request.contexts
        if phrase.linked and not contexts and choice.model.reads_sentences:
            return _question(phrase, choice, lambda *_: ())._replace(sentences=(phrase.text,))
        return _question(phrase, choice, lambda *_: contexts)

    def _classify(self, questions: Sequence[Question], entries: Entries) -> list[Classification]:
        if not questions:
            return []
        results = self._classifier.answer(questions)
        if entries:
            correct(questions, results, entries)
        return results

    @cached_property
    def _classifier(self) -> Classifier:
        return Classifier(self.resolver)


def _among_errors(
    items: Sequence[Asked | InputError], answer: Callable[[list[Asked]], Iterable[Result]]
) -> list[Result | InputError]:
    """Answer the items that aren't errors, and leave those in their places."""
    results = iter(answer([it for it in items if not isinstance(it, InputError)]))
    return [it if isinstance(it, InputError) else next(results) for it in items]


def _question(
    phrase: Phrase, choice: Choice, sentences: Callable[[str, str], Sequence[str]]
) -> Question:
    parts = [_question(part, choice, sentences) for part in phrase.parts] if phrase.parts else ()
    return Question(phrase, choice, tuple(sentences(phrase.modifier, phrase.head)), parts)
