"""Let the glossary's entries overrule the model, and keep the rest of each result in agreement."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from nounsense.errors import InputError
from nounsense.interpreter.classifier import FLAGS, Question, withhold_senses
from nounsense.meanings.glossary import Entries
from nounsense.meanings.model import MeaningModel
from nounsense.meanings.predicates import NUMBERS
from nounsense.reading.phrases.phrase import Phrase
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.model import Model, builtin_labels
from nounsense.schemas.parsing import Parsed
from nounsense.schemas.replies import Classification
from nounsense.store.glossary import Entry

_FLAG_OF = {"idiom": "lexicalised", "named": "name"}


def read_with(
    entries: Entries,
    reader: PhraseReader,
    compound: str | None,
    modifier: str | None = None,
    head: str | None = None,
) -> Phrase:
    """Read a compound. An entry shows where a closed one splits: "sportscar" is no scar."""
    if entries and compound and compound.isalpha() and modifier is head is None:
        with suppress(InputError):
            if entry := entries.find(compound):
                return reader.read(entry.compound)._replace(text=compound)
    return reader.read(compound, modifier, head)


def correct(
    questions: Sequence[Question], results: Sequence[Classification], entries: Entries
) -> None:
    """Change `results` and their inner parts in place."""
    unworded = []
    for question, result in zip(questions, results, strict=True):
        for each in _with_parts(result):
            entry = _entry_for(each, entries, each is result and question.phrase.linked)
            if entry and (how := _overrule(each, entry, question.choice.model)) is not None:
                unworded.append((each, result["compound"], how))
    if unworded:
        _reword(unworded)


def correct_parses(parses: Sequence[Parsed], entries: Entries) -> None:
    """Give a modifier before the head the predicate of the entry for those two, in place."""
    for parsed in parses if entries else ():
        head = parsed["head"]
        for modifier in parsed["modifiers"]:
            if head and modifier["end"] <= head["start"]:
                entry = entries.find(f"{modifier['text']} {head['text']}")
                if entry and entry.predicate:
                    modifier["predicate"], modifier["confidence"] = entry.predicate, 1.0
                    modifier["source"] = "glossary"


def ignores_conjuncts(phrase: Phrase, entries: Entries) -> bool:
    """Say whether the phrase is a coordination of compounds that are all ignored."""
    return len(phrase.parts) > 1 and all(
        part.head == phrase.head and entries.ignores(part.text) for part in phrase.parts
    )


def drop_ignored_parts(results: Sequence[Classification], entries: Entries) -> None:
    for result in results if entries else ():
        if "parts" in result:
            result["parts"] = [it for it in result["parts"] if not entries.ignores(it["compound"])]
            drop_ignored_parts(result["parts"], entries)


def _entry_for(result: Classification, entries: Entries, linked: bool) -> Entry | None:
    """A `linked` phrase says its own meaning: "knife for steel" is no steel knife."""
    lemmas, typed = f"{result['modifier']} {result['head']}", result["compound"]
    if linked or typed.count(" ") > lemmas.count(" "):  # some words aren't among the lemmas
        return entries.find(typed) or (None if linked else entries.find_lemmas(lemmas))
    return entries.find_lemmas(lemmas)


def _with_parts(result: Classification) -> Iterator[Classification]:
    yield result
    for part in result.get("parts", ()):
        yield from _with_parts(part)


def _overrule(result: Classification, entry: Entry, model: Model) -> int | str | None:
    """Apply an entry. If it leaves a paraphrase to write, give the predicate's number or words."""
    flags: set[str] = set(result["flags"])
    how: int | str | None = None
    relation = entry.relation
    if relation in builtin_labels() and relation not in model.labels:
        relation = None  # it corrects another model
    if entry.predicate:
        how = _set_predicate(result, entry.predicate, flags)
    if relation:
        worded_by_relation = model.wordings or not model.has_builtin_labels
        stale = relation != result["relation"] or not result["paraphrase"]
        if worded_by_relation and stale and not entry.predicate:
            result["paraphrase"] = None
            how = model.wordings.get(relation) if flags.isdisjoint(_FLAG_OF.values()) else None
        result["relation"], result["confidence"] = relation, 1.0
        result["scores"] = {relation: 1.0} | {it: 0.0 for it in result["scores"] if it != relation}
        flags.discard("uncertain")
    if entry.paraphrase:
        result["paraphrase"], how = entry.paraphrase, None
    if entry.predicate or relation or entry.paraphrase:
        result["source"] = "glossary"
    result["flags"] = [flag for flag in FLAGS if flag in flags]
    withhold_senses(result)
    return how


def _set_predicate(result: Classification, predicate: str, flags: set[str]) -> int | None:
    agreed = result["meaning"] is not None and result["meaning"]["predicate"] == predicate
    result["meaning"] = {"predicate": predicate, "confidence": 1.0, "alternatives": []}
    if predicate == "idiom":
        result["literalness"] = 0.0
        flags |= {"lexicalised", "uncertain"}
    elif "lexicalised" in flags:
        result["literalness"] = 1.0
    flags -= {"unclear", *_FLAG_OF.values()} - {_FLAG_OF.get(predicate)}
    if agreed and result["paraphrase"]:
        return None
    result["paraphrase"] = None
    return NUMBERS[predicate]


def _reword(unworded: Sequence[tuple[Classification, str, int | str]]) -> None:
    meanings = MeaningModel.load()
    pairs = [(result["modifier"], result["head"]) for result, *_ in unworded]
    rows = zip(unworded, pairs, meanings.encoder.encode(pairs), strict=True)
    for (result, typed, how), pair, features in rows:
        wording = (
            meanings.wordings.inflected(features, how)
            if isinstance(how, str)
            else meanings.wordings.plain(features, how)
        )
        result["paraphrase"] = wording and meanings.grammar.write(*pair, wording, typed)
