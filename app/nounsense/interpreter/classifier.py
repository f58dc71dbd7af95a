"""Answer many compounds at once. Each distinct question, inner compounds too, is scored once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import repeat
from typing import Any, NamedTuple, cast, get_args

from nounsense.batching import batches
from nounsense.meanings.model import MeaningModel, Reading
from nounsense.meanings.own_labels import in_own_words
from nounsense.meanings.sentences import weigh_sentences
from nounsense.numerics.threads import worked_ahead
from nounsense.reading.phrases.phrase import Phrase
from nounsense.relations.model import Model, Predictions
from nounsense.relations.views.base import Batch, Pair
from nounsense.schemas.explanation import Explanation
from nounsense.schemas.replies import Classification, CompoundSenses, Flag, Meaning
from nounsense.senses.resolver import Resolver
from nounsense.store.contents import Sublanguage

FLAGS: tuple[Flag, ...] = get_args(Flag)
# Scores are calibrated on literal compounds.
_NOT_LITERAL = frozenset({"lexicalised", "name", "not_nouns"})
_UNWORDED = frozenset({"name", "not_a_phrase", "unclear"})  # as flags of the phrase itself
# A slice's kernel matrices stay small, whatever the size of the batch.
_SLICE_ROWS = 256
_SLICE_SENTENCES = 1_000


@dataclass(eq=False, slots=True)
class Choice:
    """Which model answers, whether it explains itself, and whose senses are given. `from_text`
    says that the sentences were gathered from a text, and not chosen by the caller."""

    name: str
    model: Model
    explain: bool
    sublanguage: Sublanguage | None
    from_text: bool = False


class Question(NamedTuple):
    """A compound that has been read, with its sentences and its inner compounds."""

    phrase: Phrase
    choice: Choice
    sentences: tuple[str, ...]
    parts: Sequence["Question"]


class _Scored(NamedTuple):
    relation: str
    scores: dict[str, float]
    reading: Reading
    flags: list[str]
    contexts_used: int
    explanation: dict[str, Any] | None


_Row = tuple[Pair, tuple[str, ...]]
_Senses = dict[Sublanguage | None, dict[Pair, CompoundSenses | None]]


class _ScoredRows(dict[tuple[Choice, _Row], _Scored]):
    """Takes in slices as their rows are asked for, so that the later ones have time to finish."""

    def __init__(self, slices: Iterator[Iterable[tuple[tuple[Choice, _Row], _Scored]]]) -> None:
        self._slices = slices

    def __missing__(self, key: tuple[Choice, _Row]) -> _Scored:
        while key not in self:
            self.update(next(self._slices))
        return self[key]


class Classifier:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._meanings = MeaningModel.load()

    def answer(self, questions: Sequence[Question]) -> list[Classification]:
        rows: defaultdict[Choice, dict[_Row, None]] = defaultdict(dict)
        _gather(questions, rows)
        slices = [
            (choice, some)
            for choice, group in rows.items()
            for some in batches(group, _SLICE_ROWS, lambda row: len(row[1]), _SLICE_SENTENCES)
        ]
        # The networks and the kernels leave the interpreter free for the rest of the work.
        with worked_ahead(self._predict, slices) as predictions:
            senses = self._senses(rows)
            scored = _ScoredRows(
                zip(zip(repeat(choice), some), self._score(choice, *predicted), strict=True)
                for (choice, some), predicted in zip(slices, predictions, strict=True)
            )
            return [self._result(it, it.phrase.text, scored, senses) for it in questions]

    def _senses(self, rows: dict[Choice, dict[_Row, None]]) -> _Senses:
        senses: _Senses = {}
        for choice, group in rows.items():
            senses.setdefault(choice.sublanguage, {}).update((pair, None) for pair, _ in group)
        for sublanguage, of_pair in senses.items():
            found = self._resolver.compound_senses(pairs := list(of_pair), sublanguage)
            of_pair.update(zip(pairs, cast(list[CompoundSenses | None], found), strict=True))
        return senses

    def _predict(self, part: tuple[Choice, list[_Row]]) -> tuple[Batch, Predictions]:
        choice, (pairs, sentences) = part[0], zip(*part[1], strict=True)
        batch = Batch(list(pairs), sentences if any(sentences) else None)
        return batch, choice.model.predict(batch, explain=choice.explain)

    def _score(self, choice: Choice, batch: Batch, predicted: Predictions) -> Iterator[_Scored]:
        labels = choice.model.labels
        orders = (-predicted.probabilities).argsort(axis=1, kind="stable").tolist()
        relations = [labels[order[0]] for order in orders]
        scores = [
            {labels[label]: values[label] for label in order}
            for order, values in zip(orders, predicted.probabilities.tolist(), strict=True)
        ]
        features = batch.encoded(self._meanings.encoder)
        evidence = self._meanings.weigh(batch.pairs, features)
        if batch.sentences and choice.model.has_builtin_labels:
            weigh_sentences(evidence, batch, choice.from_text)
        readings = self._meanings.read(evidence)
        if choice.model.wordings or not choice.model.has_builtin_labels:
            readings = [
                in_own_words(self._meanings.wordings, choice.model, *row)
                for row in zip(readings, features, relations, predicted.flags, strict=True)
            ]
        return map(
            _Scored,
            relations,
            scores,
            readings,
            predicted.flags,
            predicted.contexts_used,
            predicted.explanations or repeat(None),
        )

    def _result(
        self,
        question: Question,
        typed: str,
        scored: _ScoredRows,
        senses: _Senses,
    ) -> Classification:
        phrase, choice, sentences, parts = question
        pair = phrase.modifier, phrase.head
        relation, scores, reading, flags, contexts_used, explanation = scored[
            choice, (pair, sentences)
        ]
        if choice.from_text or (phrase.linked and sentences == (phrase.text,)):
            flags = [it for it in flags if it != "unused_context"]  # the caller gave none
        wording = reading.wording if _UNWORDED.isdisjoint(phrase.flags) else None
        if wording and phrase.links and wording.words.split()[-1] not in phrase.links:
            wording = None  # "cabinet under sink" is no cabinet in a sink
        result: Classification = {
            "compound": phrase.text,
            "modifier": phrase.modifier,
            "head": phrase.head,
            "meaning": _meaning(reading.predicates) if reading.predicates else None,
            "paraphrase": wording and self._meanings.grammar.write(*pair, wording, typed),
            "literalness": reading.literalness,
            "source": "model",
            "relation": relation,
            "confidence": scores[relation],
            "scores": scores.copy(),
            "senses": senses[choice.sublanguage][pair],
            "contexts_used": contexts_used,
            "flags": list(_merge_flags(phrase.flags, reading.flags, *flags)),
            "model": choice.name,
            "model_version": choice.model.version,
        }
        withhold_senses(result)
        if parts:
            result["parts"] = [self._result(part, typed, scored, senses) for part in parts]
        if explanation is not None:
            result["explanation"] = cast(Explanation, explanation)
        return result


def withhold_senses(result: Classification) -> None:
    """Drop the senses of words that aren't being used as common nouns."""
    senses, meaning, flags = result["senses"], result["meaning"], result["flags"]
    if not senses or "lexicalised" in flags or "name" in flags:
        result["senses"] = None
    elif "not_nouns" in flags or (meaning and meaning["predicate"] in ("named", "described_as")):
        head_only: CompoundSenses = {
            **senses,
            "modifier": None,
            "modifier_confidence": None,
            "codes": [],
        }
        result["senses"] = head_only if senses["head"] else None


def _gather(questions: Sequence[Question], rows: dict[Choice, dict[_Row, None]]) -> None:
    for phrase, choice, sentences, parts in questions:
        rows[choice][(phrase.modifier, phrase.head), sentences] = None
        if parts:
            _gather(parts, rows)


def _meaning(predicates: Sequence[tuple[str, float]]) -> Meaning:
    predicate, confidence = predicates[0]
    meaning: Meaning = {"predicate": predicate, "confidence": confidence, "alternatives": []}
    for name, chance in predicates[1:]:
        meaning["alternatives"].append({"predicate": name, "confidence": chance})
    return meaning


@cache
def _merge_flags(
    of_phrase: tuple[str, ...], of_meaning: tuple[str, ...], *of_model: str
) -> tuple[Flag, ...]:
    raised = {*of_phrase, *of_meaning, *of_model}
    if raised & _NOT_LITERAL:
        raised.add("uncertain")
    if "not_a_phrase" in raised:
        raised.add("unclear")
    return tuple(flag for flag in FLAGS if flag in raised)
