"""The model-labelled compounds, and the slices of them that no network learns from."""

import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nounsense.meanings.grammar import FORMS, Wording
from nounsense.numerics.keys import text_key
from nounsense.reading.phrases.reader import PhraseReader
from nounsense.relations.views.base import Pair
from scripts.build import LABELS

TESTS = LABELS / "compound-tests"
# The files of labelled compounds. The steps that need only some compounds read the core's.
CORE = ("listed", "domains", "general")
EVERY_FILE = (*CORE, "further")
# The slices' shares of the open compounds, in thousandths.
_TEST, _CALIBRATION = 29, 27


@dataclass(frozen=True)
class Label:
    """`pair` holds the lemmas of `typed`. The `predicates` are all true, and the first is best."""

    typed: Pair
    pair: Pair
    closed: bool
    domain: str
    predicates: tuple[str, ...]
    relation: str
    link: Wording | None
    verb: Wording | None

    @property
    def compound(self) -> str:
        return ("" if self.closed else " ").join(self.typed)

    @property
    def use(self) -> str:
        return "training" if self.closed or self.domain == "listed" else use_of(self.pair)


class Verdict(NamedTuple):
    """A paraphrase of `pair` in this wording was judged, and is `good` if true and natural."""

    pair: Pair
    wording: Wording
    good: bool


def use_of(pair: Pair) -> str:
    """Give "test", "calibration" or "training". Both orders of two nouns fall together."""
    place = text_key(" ".join(["meanings", *sorted(pair)])) % 1000
    return (
        "test" if place < _TEST else "calibration" if place < _TEST + _CALIBRATION else "training"
    )


def read_tsv(path: Path) -> Iterator[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def read_labels(path: Path) -> list[Label]:
    """Read one file, less the rows that were judged to be no compound."""
    lemmas = PhraseReader.load().lemmas
    return [
        Label(
            (row["modifier"], row["head"]),
            lemmas(row["modifier"], row["head"]),
            row["shape"] == "closed",
            row["domain"],
            tuple(row["predicates"].split()),
            row["relation"],
            _wording(row["link"].replace("that is", "that be").replace("that are", "that be")),
            _wording(row["verb"] and f"that {row['verb']}"),
        )
        for row in read_tsv(path)
        if row["predicates"]
    ]


def _wording(text: str) -> Wording | None:
    words, _, form = text.rpartition(" ")
    return Wording(words, form) if words and form in FORMS else Wording(text, "") if text else None


def file_pairs(path: Path) -> set[Pair]:
    lemmas = PhraseReader.load().lemmas
    return {lemmas(row["modifier"], row["head"]) for row in read_tsv(path)}


def loosely(pair: Pair) -> Pair:
    """Give a key that a compound shares with its plurals, even those with lemmas of their own."""
    modifier, head = (_loose(noun) for noun in pair)
    return modifier, head


@cache
def _loose(noun: str) -> str:
    noun = {"data": "datum", "media": "medium", "people": "person"}.get(noun, noun)
    return PhraseReader.load().lemmas(noun, noun)[1].removesuffix("s")


def reported(data: Path) -> set[Pair]:
    """Give the loose keys of the compounds of other test sets, which nothing may learn from."""
    files = (data / "compounds-1443.tsv", data / "tratz-val.tsv", TESTS / "real-text.tsv")
    return {loosely(pair) for file in files for pair in file_pairs(file)}


def labelled_compounds(data: Path, files: Sequence[str] = EVERY_FILE) -> list[Label]:
    """Give each labelled compound once, less those of other test sets."""
    barred, found = reported(data), dict[Pair, Label]()
    for name in files:
        for label in read_labels(LABELS / "compounds" / f"{name}.tsv"):
            if loosely(label.pair) not in barred:
                found.setdefault(label.pair, label)
    return list(found.values())


def verdicts(name: str = "judged") -> list[Verdict]:
    lemmas = cache(PhraseReader.load().lemmas)
    return [
        Verdict(lemmas(row["modifier"], row["head"]), wording, row["verdict"] == "good")
        for row in read_tsv(LABELS / "paraphrases" / f"{name}.tsv")
        if (wording := _wording(row["wording"]))
    ]


def true_predicates(labels: Sequence[Label]) -> list[set[str]]:
    """Merge each label with the second, blind labelling that the held-out slices have."""
    second = {label.pair: label.predicates for label in read_labels(TESTS / "second.tsv")}
    return [{*label.predicates, *second.get(label.pair, ())} for label in labels]
