"""Turn labels into the classes that each token may have. What a label leaves open stays so."""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from nounsense.meanings.predicates import NUMBERS
from nounsense.reading import classes as out
from nounsense.reading.tokens import tokenise
from scripts.build.labels import Label
from scripts.build.phrasing.examples import Examples, Forms
from scripts.build.phrasing.marked import Mark, Marked

QUERY_PREDICATES = {
    "material": "made_of",
    "creator": "named",
    "color": "described_as",
    "UoM": "described_as",
    "department": "meant_for",
}
PRODUCT = "core_product_type"
PREPOSITIONS = frozenset(["for", "with", "without", "in", "on", "by", "of", "from", "to", "under"])
_NOT_HEAD = out.BETWEEN, out.FIRST, out.INSIDE
_BEFORE_HEAD = out.NOUN, out.ADJECTIVE
_ATTACHED = re.compile(r" (?:of|for|in|with|on|from|against|between) (?:(?:the|an?) )?")
_SENTENCE_SOURCES = ("instructions", "news", "imperative", "question", "headline", "verb")


class Line:
    """A tokenised line, whose tokens may at first be of any class."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.forms, edges = tokenise(text)
        self.starts, self.ends = np.array(edges[:-1:2], int), np.array(edges[1::2], int)
        self.target = np.ones((len(self.forms), out.WIDTH), bool)

    def allow(self, task: slice, *classes: int, start: int = 0, end: int | None = None) -> None:
        """Leave only these classes to the tokens between two characters."""
        rows = slice(*self.starts.searchsorted([start, len(self.text) if end is None else end]))
        self.target[rows, task] = False
        self.target[rows, [task.start + number for number in classes]] = True

    def words(self, mark: Mark) -> list[re.Match[str]]:
        return list(re.compile(r"\S+").finditer(self.text, mark.start, mark.end))

    def last_token(self, end: int) -> int:
        """Give where the token that ends here starts."""
        return int(self.starts[self.starts.searchsorted(end) - 1])

    def modifier(self, start: int, end: int, *predicates: str) -> None:
        self.allow(out.ROLE, out.INSIDE, start=start, end=end)
        self.allow(out.ROLE, out.FIRST, start=start, end=start + 1)
        self.allow(out.PREDICATE, *(NUMBERS[name] for name in predicates), start=start, end=end)


def examples(lines: Iterable[Line], forms: Forms) -> Examples:
    lines = [line for line in lines if line.forms]
    form = np.array(forms.number(text for line in lines for text in line.forms))
    return Examples(
        form,
        np.concatenate([line.ends == np.append(line.starts[1:], -1) for line in lines]),
        np.vstack([line.target for line in lines]),
        np.cumsum([0, *(len(line.forms) for line in lines)]),
    )


def text_line(marked: Marked) -> Line:
    line = Line(marked.text)
    line.allow(out.GROUP, out.OUTSIDE)
    for mark in marked.marks:
        if name := mark.label == "name":
            line.allow(out.GROUP, out.NAME, start=mark.start, end=mark.end)
        for word, kind in zip(line.words(mark), "" if name else mark.label, strict=False):
            kind_number = out.ADJECTIVE if kind == "a" else out.NOUN
            line.allow(out.GROUP, kind_number, start=word.start(), end=word.end())
        last = out.NAME_END if name else out.HEAD_NOUN
        line.allow(out.GROUP, last, start=line.last_token(mark.end), end=mark.end)
    if marked.source.startswith(_SENTENCE_SOURCES) and len(line.forms) > 3:
        line.allow(out.LINE, out.SENTENCE)
    return line


def terms_in(marked: Marked) -> Iterator[Line]:
    """Cut out a line's noun groups, with a prepositional phrase if one follows: terms, headings."""
    for mark, following in zip(marked.marks, [*marked.marks[1:], None], strict=False):
        marks = [mark]
        if following and _ATTACHED.fullmatch(marked.text, mark.end, following.start):
            marks.append(following)
        if mark.label == "name" or len(mark.label) + len(marks) < 3:
            continue
        moved = [Mark(start - mark.start, end - mark.start, label) for start, end, label in marks]
        line = text_line(Marked("", marked.text[mark.start : marks[-1].end], moved))
        head = line.words(moved[0])[-1]
        line.allow(out.LINE, out.PHRASE)
        line.allow(out.ROLE, out.FIRST, out.INSIDE)
        if len(marks) > 1:
            line.allow(out.ROLE, out.BETWEEN, start=head.end(), end=moved[1].start)
        for joiner in re.finditer(r"\b(?:and|or)\b|[,()&/]", line.text):
            line.allow(out.ROLE, *_NOT_HEAD, start=joiner.start(), end=joiner.end())
        line.allow(out.ROLE, out.HEAD, start=head.start(), end=head.end())
        if head[0].replace("-", "").isalpha() and len(head[0]) > 2:  # not "vitamin D"
            yield line


def phrase_line(marked: Marked) -> Line:
    line = Line(marked.text)
    line.allow(out.LINE, out.PHRASE)
    line.allow(out.ROLE, out.BETWEEN)
    for before, mark in zip([None, *marked.marks], marked.marks, strict=False):
        if mark.label != "head":
            line.modifier(*mark)
            continue
        line.allow(out.ROLE, out.HEAD, start=mark.start, end=mark.end)
        if before and before.end + 1 == mark.start and before.label not in ("named", "head"):
            line.allow(out.GROUP, *_BEFORE_HEAD, start=line.last_token(before.end), end=before.end)
            ends = out.NOUN, out.HEAD_NOUN
            line.allow(out.GROUP, *ends, start=mark.start, end=mark.end)
    return line


def query_line(marked: Marked) -> Line:
    line = Line(marked.text)
    line.allow(out.LINE, out.PHRASE)
    products = [line.words(mark)[-1] for mark in marked.marks if mark.label == PRODUCT]
    if products:
        line.allow(out.ROLE, *_NOT_HEAD)
    for mark in marked.marks:
        words = [word for word in line.words(mark) if word[0] not in PREPOSITIONS]
        if words and mark.label in QUERY_PREDICATES:
            line.modifier(words[0].start(), mark.end, QUERY_PREDICATES[mark.label])
            line.allow(out.ROLE, *_NOT_HEAD, start=words[0].end(), end=mark.end)
    roles = (out.HEAD,) if len(products) == 1 else (out.HEAD, *_NOT_HEAD)
    for word in products:
        line.allow(out.ROLE, *roles, start=word.start(), end=word.end())
    return line


def linked_line(label: Label) -> Line | None:
    """Word a compound with its labelled preposition: "desk with drawers"."""
    if not label.link or label.link.words not in PREPOSITIONS | {"against", "about", "at"}:
        return None
    (modifier, head), (preposition, form) = label.typed, label.link
    article = f"{form} " if form in ("a", "the") and len(head) % 2 else ""
    modifier += "s" * (form == "s" and modifier[-1] not in "shxy")
    line = Line(f"{head} {preposition} {article}{modifier}")
    line.allow(out.LINE, out.PHRASE)
    line.allow(out.ROLE, out.BETWEEN)
    line.allow(out.ROLE, out.HEAD, end=len(head))
    line.modifier(len(line.text) - len(modifier), len(line.text), label.predicates[0])
    return line


def compound_line(label: Label) -> Line:
    modifier, line = label.typed[0], Line(" ".join(label.typed))
    line.allow(out.LINE, out.PHRASE)
    line.allow(out.ROLE, out.HEAD)
    line.modifier(0, len(modifier), label.predicates[0])
    line.allow(out.GROUP, out.HEAD_NOUN, out.NOUN)
    line.allow(out.GROUP, *_BEFORE_HEAD, end=len(modifier))
    return line
