"""Gather the compound encoder's vocabulary, its teacher's labels and the corpus's compounds."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import chain
from pathlib import Path
from typing import Any

from nounsense.lexicon.wordnet import Lexicon
from nounsense.meanings.predicates import PREDICATES
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.views.base import Pair
from nounsense.training.corpus import counts
from nounsense.training.corpus.parsed import Corpus
from nounsense.training.examples import read_rows
from scripts.build.encoder.natural import modified_nouns, tagged_words
from scripts.build.labels import Label, labelled_compounds, loosely, reported, use_of, verdicts
from scripts.build.networks.sources import context_tests, in_slice
from scripts.build.networks.work import Work

_COMMON_NOUNS, _ADJECTIVES, _NAMES, _PHRASES = 24_000, 4_000, 5_000, 2_500
_VERBS = 140
# Tratz's labels are few beside ours, and the `fine` model stands on them.
_TRATZ_REPEATS = 2


def _targets(label: Label, links: list[str], verbs: list[str]) -> dict[str, Any]:
    """A missing link or verb is a class of its own (""), since it says that none reads well."""
    link, verb = (wording.words if wording else "" for wording in (label.link, label.verb))
    targets: dict[str, Any] = {"predicates": label.predicates}
    targets["link"] = link if link in links else ""
    targets["verb"] = verb if verb in verbs else ""
    targets["link_form"] = label.link.form if label.link and link in links else None
    targets["verb_form"] = label.verb.form if label.verb else None
    return targets | ({"relation": label.relation} if label.relation else {})


def _inventories(labels: list[Label]) -> tuple[list[str], list[str]]:
    plain = {words for own in PREDICATES.values() for words in own.wordings}
    plain_verbs = {words for words in plain if words.startswith("that ")} - {"that be"}
    verbs = Counter(label.verb.words for label in labels if label.verb)
    common = {words for words, _ in verbs.most_common(_VERBS)} - {"that be"}
    return sorted(plain - plain_verbs), sorted(plain_verbs | common)


def _vocabulary(corpus: Corpus, natural: Counter[Pair], lemma: Callable[[str], str]) -> list[str]:
    lexicon = Lexicon.load()
    listed = lexicon.lemmas("n") | lexicon.lemmas("a")

    def commonest(tag: str, most: int) -> list[str]:
        """A word that WordNet lacks must be eight times as common."""
        found: Counter[str] = Counter()
        for (word,), count in sorted(counts.total(corpus, partial(tagged_words, tag)).items()):
            if count > 1 and word.isascii():
                found[lemma(word)] += count * (8 if lemma(word) in listed else 1)
        return [word for word, weight in found.most_common(most) if weight > 4]

    phrases = [text for pair, _ in natural.most_common() if (text := " ".join(pair)) in listed]
    return [
        *commonest("NOUN", _COMMON_NOUNS),
        *commonest("ADJ", _ADJECTIVES),
        *commonest("PROPN", _NAMES),
        *phrases[:_PHRASES],
    ]


def prepare_compounds(work: Work, data: Path, corpus: Corpus) -> None:
    reader, labels = PhraseReader.load(), labelled_compounds(data)
    tratz = read_rows(data / "tratz-train.tsv")
    tratz_held_out = {row.pair for row in tratz if in_slice(row.pair, "calibrate", 8)}
    barred = reported(data) | {loosely(label.pair) for label in labels if label.use != "training"}
    judged = verdicts()
    unlabelled = {verdict.pair for verdict in judged} - {label.pair for label in labels}
    barred |= {loosely(pair) for pair in unlabelled if use_of(pair) != "training"}
    barred |= set(map(loosely, tratz_held_out | context_tests()))
    training = [label for label in labels if loosely(label.pair) not in barred]
    links, verbs = _inventories(training)

    train = {label.pair: _targets(label, links, verbs) for label in training}
    for pair, wording, good in judged:
        if loosely(pair) not in barred and wording.words in (*links, *verbs):
            train.setdefault(pair, {}).setdefault("good", {})[wording.words] = good
    repeats = []
    for row in tratz:
        if loosely(row.pair) not in barred:
            train.setdefault(row.pair, {})["tratz"] = row.relation
            repeats += [(row.pair, {"tratz": row.relation})] * (_TRATZ_REPEATS - 1)
    held_out = [(row.pair, {"tratz": row.relation}) for row in tratz if row.pair in tratz_held_out]
    held_out += [(it.pair, _targets(it, links, verbs)) for it in labels if it.use == "calibration"]

    natural: Counter[Pair] = Counter()
    for words, count in sorted(counts.total(corpus, modified_nouns).items()):
        if all(map(str.isascii, words)):
            natural[reader.lemmas(*words)] += count
    common = _vocabulary(corpus, natural, cache(lambda word: reader.lemmas(word, word)[1]))
    labelled = [noun for pair, own in train.items() if own.keys() != {"good"} for noun in pair]
    labelled += chain(*sorted(tratz_held_out))
    numbers = {noun: number for number, noun in enumerate(dict.fromkeys(common + labelled))}

    def rows(found: Iterable[tuple[Pair, dict[str, Any]]]) -> list[dict[str, Any]]:
        return [
            {"pair": [numbers[modifier], numbers[head]], **targets}
            for (modifier, head), targets in found
            if modifier in numbers and head in numbers
        ]

    content = {
        "nouns": list(numbers),
        "links": links,
        "verbs": verbs,
        "barred": sorted(barred),
        "natural": rows((pair, {"count": count}) for pair, count in natural.items()),
        "train": rows([*train.items(), *repeats]),
        "held_out": rows(held_out),
    }
    work.save_json("compounds", content)
