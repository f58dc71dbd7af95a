"""Find the noun groups of running text: each head noun, with the modifiers that stand before it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from nounsense.reading import classes
from nounsense.reading.mentions import Passage
from nounsense.reading.phrasing import Phrasing
from nounsense.reading.tagger import Tagger
from nounsense.reading.tagger_network import Floats
from nounsense.reading.tokens import CONJUNCTIONS, HYPHENS, Span, split_sentences
from nounsense.reading.wrapping import Unwrapped

Kind = Literal["noun", "adjective", "name", "joiner"]
THRESHOLD = 0.68  # chosen on the held-out labels
_JOINERS = CONJUNCTIONS | {",", "(", ")"}
_GLUE = HYPHENS | {"/"}
_COLUMN_GAP = 3
_MEASURE = re.compile(r"\d+-[a-z]+$")  # 24-hour
_CODE = re.compile(r"\d+-?[A-Z]+|[A-Z]+-?\d+")  # 3D and IL-6 count as nouns
# Identifiers, options, paths and Latin tags hold no English nouns.
_NOT_ENGLISH = re.compile(
    r"(?<!\S)(?:--?[a-z]|"
    r"(?=\S*?(?:[_=\\`<>{}@$]|\w\((?!s\))|[a-z]{2}\.[a-z]|::|(?<!\w)/\w|/\w++/)))\S*+"
    r"|\b(?:et al|(?:in|ex) (?:situ|vitro|vivo|silico|utero)"
    r"|de (?:novo|facto|jure)|per se|ad hoc)\b"
)


class GroupWord(NamedTuple):
    """`tie` is the chance that the next word is in the same group."""

    start: int
    end: int
    kind: Kind
    tie: float


class Sentence(NamedTuple):
    """The offsets in `groups` are those of `passage`, which holds the `unwrapped` text."""

    span: Span
    unwrapped: Unwrapped
    passage: Passage
    groups: list[list[GroupWord]]


def read_texts(
    tagger: Tagger, texts: Sequence[str], threshold: float = THRESHOLD
) -> list[list[Sentence]]:
    """Give each text's sentences. The networks take those of all the texts at once."""
    phrasing = Phrasing.load(tagger)
    lines = [
        {
            (start, end): Unwrapped(text[start:end], start, phrasing.knows)
            for start, end in split_sentences(text)
        }
        for text in texts
    ]
    distinct = dict.fromkeys(line.text for own in lines for line in own.values())
    passages = [Passage(tagger, it) for it in distinct]
    read = {
        passage.text: (passage, list(_groups(passage, chances, threshold)))
        for passage, chances in zip(
            passages, phrasing.chances(passages, classes.GROUP), strict=True
        )
    }
    return [[Sentence(span, it, *read[it.text]) for span, it in own.items()] for own in lines]


def _groups(passage: Passage, chances: Floats, threshold: float) -> Iterator[list[GroupWord]]:
    group: list[GroupWord] = []
    for word in _nominal_words(passage, chances.tolist()):
        if group:
            between = passage.text[group[-1].end : word.start]
            if group[-1].tie < threshold or len(between) >= _COLUMN_GAP or between.strip():
                yield from _trimmed(group)
                group = []
        group.append(word)
    yield from _trimmed(group)


def _trimmed(group: list[GroupWord]) -> Iterator[list[GroupWord]]:
    """A group ends in a noun, and is a name as a whole or not at all."""
    while group and group[-1].kind in ("joiner", "adjective"):
        group.pop()
    while group and group[0].kind == "joiner":
        del group[0]
    if len(group) > 1 and any(word.kind == "name" for word in group):
        kind: Kind = "name" if group[-1].kind == "name" else "noun"
        group = [it._replace(kind=kind) if it.kind in ("name", "noun") else it for it in group]
    if group:
        yield group


def _nominal_words(passage: Passage, chances: list[list[float]]) -> Iterator[GroupWord]:
    """Give the words that are in a group. The pieces of "x-ray" or "input/output" are one word."""
    text, edges, words = passage.text, passage.edges, passage.words
    barred = {at for found in _NOT_ENGLISH.finditer(text) for at in range(*found.span())}
    first = 0
    for at, (outside, noun, adjective, head, name, name_end) in enumerate(chances):
        start, end = edges[2 * first], edges[2 * at + 1]
        if end == edges[2 * at + 2] and at + 1 < len(words):
            glue = [word.text in _GLUE for word in words[at : at + 2]]
            if any(glue) and words[at + glue[0]].keys:
                continue
        first = at + 1
        if outside > 0.5 or start in barred or end - 1 in barred:
            continue
        kind: Kind = "noun"
        if text[start:end].lower() in _JOINERS:
            kind = "joiner"
        elif not (text[start].isalnum() and words[at].keys):
            continue
        elif name + name_end > noun + adjective + head:
            kind = "name"
        elif _MEASURE.match(text, start, end) or (
            adjective > noun + head and not _CODE.fullmatch(text, start, end)
        ):
            kind = "adjective"
        yield GroupWord(start, end, kind, noun + adjective + name)
