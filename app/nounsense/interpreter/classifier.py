"""Answer many compounds at once. Each distinct question, inner compounds too, is scored once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import repeat
from typing import Any, NamedTuple, cast, get_args

from nounsense.meanings.paraphrase import Paraphraser
from nounsense.networks.compounds import CompoundEncoder
from nounsense.reading.phrases.reader import Phrase
from nounsense.relations.model import Model
from nounsense.relations.views.base import Batch
from nounsense.schemas.replies import Classification, CompoundSenses, Flag
from nounsense.senses.resolver import Resolver

Pair = tuple[str, str]
_FLAGS: tuple[Flag, ...] = get_args(Flag)
# Scores are calibrated on literal compounds.
_NOT_LITERAL = frozenset({"lexicalised", "name", "not_nouns"})
# A slice's kernel matrices stay small, whatever the size of the batch.
_SLICE_ROWS = 256
_SLICE_SENTENCES = 1_000


@dataclass(frozen=True, eq=False)
class Choice:
    """Which model answers, and whether it explains itself."""

    name: str
    model: Model
    explain: bool


class Question(NamedTuple):
    """A compound that has been read, with its sentences and its inner compounds."""

    phrase: Phrase
    choice: Choice
    sentences: tuple[str, ...]
    parts: Sequence["Question"]


class _Scored(NamedTuple):
    relation: str
    scores: dict[str, float]
    paraphrase: str | None
    flags: list[str]
    contexts_used: int
    explanation: dict[str, Any] | None


_Row = tuple[Pair, tuple[str, ...]]


class Classifier:
    def __init__(self, resolver: Resolver) -> None:
        self._resolver = resolver
        self._paraphraser = Paraphraser.load()
        self._encoder = CompoundEncoder.load()
        self._can_paraphrase = lru_cache(64)(self._knows_all)

    def answer(self, questions: Sequence[Question]) -> list[Classification]:
        rows: defaultdict[Choice, dict[_Row, None]] = defaultdict(dict)
        _gather(questions, rows)
        pairs = list({pair: None for group in rows.values() for pair, _ in group})
        # The database comes first: if it's away, nothing has been scored in vain.
        found = self._resolver.compound_senses(pairs) if pairs else []
        senses = dict(zip(pairs, cast(list[CompoundSenses | None], found), strict=True))
        scored = {
            choice: {
                row: scores
                for some in _slices(group)
                for row, scores in zip(some, self._score(some, choice), strict=True)
            }
            for choice, group in rows.items()
        }
        return [_result(question, scored[question.choice], senses) for question in questions]

    def _score(self, rows: list[_Row], choice: Choice) -> Iterator[_Scored]:
        pairs = [pair for pair, _ in rows]
        sentences: list[Sequence[str]] = [sentences for _, sentences in rows]
        batch = Batch(pairs, sentences if any(sentences) else None)
        predicted = choice.model.predict(batch, explain=choice.explain)
        labels = choice.model.labels
        orders = (-predicted.probabilities).argsort(axis=1, kind="stable").tolist()
        relations = [labels[order[0]] for order in orders]
        scores = [
            {labels[label]: values[label] for label in order}
            for order, values in zip(orders, predicted.probabilities.tolist(), strict=True)
        ]
        paraphrases: Iterable[str | None] = repeat(None)
        if self._can_paraphrase(tuple(labels)):
            features = batch.encoded(self._encoder)
            paraphrases = self._paraphraser.paraphrase(pairs, relations, features)
        return map(
            _Scored,
            relations,
            scores,
            paraphrases,
            predicted.flags,
            predicted.contexts_used,
            predicted.explanations or repeat(None),
        )

    def _knows_all(self, labels: tuple[str, ...]) -> bool:
        """A user's scheme may share a label's name with ours, and mean something else by it."""
        return all(self._paraphraser.paraphrase([("noun", "noun")] * len(labels), labels, None))


def _gather(questions: Sequence[Question], rows: dict[Choice, dict[_Row, None]]) -> None:
    for phrase, choice, sentences, parts in questions:
        rows[choice][(phrase.modifier, phrase.head), sentences] = None
        if parts:
            _gather(parts, rows)


def _slices(rows: Iterable[_Row]) -> Iterator[list[_Row]]:
    some: list[_Row] = []
    sentences = 0
    for row in rows:
        some.append(row)
        sentences += len(row[1])
        if len(some) == _SLICE_ROWS or sentences >= _SLICE_SENTENCES:
            yield some
            some, sentences = [], 0
    if some:
        yield some


def _result(
    question: Question, scored: dict[_Row, _Scored], senses: dict[Pair, CompoundSenses | None]
) -> Classification:
    phrase, choice, sentences, parts = question
    pair = phrase.modifier, phrase.head
    relation, scores, paraphrase, flags, contexts_used, explanation = scored[pair, sentences]
    result: Classification = {
        "compound": phrase.text,
        "modifier": phrase.modifier,
        "head": phrase.head,
        "relation": relation,
        "confidence": scores[relation],
        "scores": scores.copy(),
        "paraphrase": paraphrase,
        "senses": senses[pair],
        "contexts_used": contexts_used,
        "flags": list(_merge_flags(phrase.flags, *flags)),
        "model": choice.name,
        "model_version": choice.model.version,
    }
    if parts:
        result["parts"] = [_result(part, scored, senses) for part in parts]
    if explanation is not None:
        result["explanation"] = explanation
    return result


@cache
def _merge_flags(of_phrase: tuple[str, ...], *of_model: str) -> tuple[Flag, ...]:
    raised = {*of_phrase, *of_model}
    if raised & _NOT_LITERAL:
        raised.add("uncertain")
    return tuple(flag for flag in _FLAGS if flag in raised)
