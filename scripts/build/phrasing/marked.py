"""Read the labelled lines and phrases. Outside text is labelled stand-off, by each line's hash."""

import hashlib
import lzma
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nounsense.numerics.keys import text_key
from scripts.build import LABELS
from scripts.build.labels import read_tsv

_SENTENCE_END = re.compile(r"(?<=[a-z)][.?!]) (?=[A-Z])")
_BRACKETS = re.compile(r"\[([^][]+)\]")
_HELD_OUT_EVERY = 10


class Mark(NamedTuple):
    """A noun group's label is "name", or "n" or "a" for each word. A phrase's piece has "head" or
    a predicate, and QueryNER's has its type."""

    start: int
    end: int
    label: str


class Marked(NamedTuple):
    source: str
    text: str
    marks: list[Mark]

    @property
    def held_out(self) -> bool:
        """Whether it's kept from training, for choosing settings."""
        return text_key(self.text.lower()) % _HELD_OUT_EVERY == 0


@cache
def domain_lines(data: Path, source: str) -> list[str]:
    """Give a source's distinct sentences, or its queries, titles or categories."""
    text = lzma.decompress((data / "domains" / f"{source}.txt.xz").read_bytes()).decode()
    lines = [" ".join(line.split()) for line in text.split("\n")]
    if not source.startswith("shopping"):
        lines = [piece for line in lines for piece in _SENTENCE_END.split(line)]
    return list(dict.fromkeys(filter(None, lines)))


@cache
def lines_by_hash(data: Path, source: str) -> dict[str, str]:
    lines = domain_lines(data, source)
    return {hashlib.sha256(line.encode()).hexdigest()[:12]: line for line in lines}


def stand_off(data: Path, name: str) -> Iterator[Marked]:
    for row in read_tsv(LABELS / "reading" / f"{name}.tsv"):
        source, line, marks = row.values()
        found = re.findall(r"(\d+)-(\d+):(\S+)", marks)
        yield Marked(
            source,
            lines_by_hash(data, source)[line],
            [Mark(int(a), int(b), c) for a, b, c in found],
        )


def written(name: str) -> Iterator[Marked]:
    """Read "sentences" or "test-sentences": "Escape [+special characters] in [@Python]."."""
    for row in read_tsv(LABELS / "reading" / f"{name}.tsv"):
        text, marks = "", []
        for place, part in enumerate(_BRACKETS.split(row["sentence"])):
            if place % 2:
                kinds = "".join("a" if word[0] == "+" else "n" for word in part.split())
                label = "name" if part[0] == "@" else kinds
                part = " ".join(word.lstrip("+@") for word in part.split())
                marks.append(Mark(len(text), len(text) + len(part), label))
            text += part
        yield Marked(row["kind"], text, marks)


def queries(data: Path, part: str) -> Iterator[Marked]:
    """Read QueryNER's "train" or "dev" queries."""
    for block in (
        (data / f"queryner-{part}.conll").read_text(encoding="utf-8").strip().split("\n\n")
    ):
        text, marks = "", list[Mark]()
        for word, tag in (line.split("\t") for line in block.split("\n")):
            if tag != "O":
                start = marks.pop().start if tag[0] == "I" and marks else len(text)
                marks.append(Mark(start, len(text) + len(word), tag[2:]))
            text += word + " "
        yield Marked("queryner", text.strip(), marks)
