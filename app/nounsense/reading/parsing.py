"""Find the head of a noun phrase, and cut the rest into modifiers."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nounsense.reading import classes
from nounsense.reading.mentions import Passage
from nounsense.reading.phrasing import Phrasing
from nounsense.reading.qualities import NEGATORS, WITHOUT
from nounsense.reading.tagger import Tagger
from nounsense.reading.tagger_network import Floats
from nounsense.reading.tokens import CONJUNCTIONS, Span

_LEAST_HEAD, _SURE_SENTENCE = 0.08, 0.9
_SEPARATORS = frozenset(",;:|()[]{}<>!?./_*\u2013\u2014\u2122\u00ae")
_RELATIVES = ("that", "which", "who")
_OPEN_ENDS = CONJUNCTIONS | {"to"}
_COUNTED = re.compile(r"\w+ of \d+", re.IGNORECASE)  # "set of 6" is a whole modifier
_MARKUP = re.compile(r"</?[A-Za-z][^<>]*>|[{}`]|\]\(|https?://|&#?\w+;|\w\(\)|\*\*")
_ITEM_BREAK = re.compile(r"[,;\n\u2022]")


class Piece(NamedTuple):
    """A modifier. `predicates` holds each one's chance of being the best."""

    start: int
    end: int
    predicates: Floats

    @property
    def attribute(self) -> float:
        """The chance that it's a brand, a colour, a size or the like."""
        return float(self.predicates[classes.ATTRIBUTES].sum())


class Parse(NamedTuple):
    """`sureness` is the chance that the head is one, and `last_is_head` that the last word is."""

    text: str
    head: Span | None
    modifiers: list[Piece]
    flags: tuple[str, ...]
    sureness: float = 0.0
    last_is_head: float = 0.0


def parse_phrases(tagger: Tagger, texts: Sequence[str]) -> list[Parse]:
    """Read each text as one noun phrase.

    >>> parse_phrases(Tagger.load(), ["rug for teen room"])[0].head
    (0, 3)
    """
    passages = [Passage(tagger, text) for text in texts]
    for passage in (it for it in passages if "/" in it.text):
        for at, (word, following) in enumerate(pairwise(passage.words)):
            if (word.text, following.text) == ("w", "/"):
                lacking = WITHOUT.match(passage.text, passage.edges[2 * at])
                passage.words[at] = tagger.words(["without" if lacking else "with"])[0]
    chances = Phrasing.load(tagger).chances(passages, slice(None))
    return list(map(_parse, passages, chances))


def _parse(passage: Passage, chances: Floats) -> Parse:
    text, edges, words = passage.text, passage.edges, list(_words(passage))
    if not words:
        return Parse(text, None, [], ("not_a_phrase",))
    spans = [(edges[2 * word.start], edges[2 * word.stop - 1]) for word in words]
    written = [text[start:end].lower() for start, end in spans]
    roles = chances[:, classes.ROLE].tolist()
    heads = [max(role[classes.HEAD] for role in roles[word]) for word in words]
    head = max(range(len(words)), key=heads.__getitem__) if max(heads) > _LEAST_HEAD else None
    flags = {"not_a_phrase": not _is_phrase(text, len(words), chances)}
    flags["unclear"] = head is not None and heads[head] < 0.5
    pieces: list[list[int]] = []
    in_clause = False
    for at, word in enumerate(words):
        between, _, first, inside = roles[word.start]
        if in_clause and text[spans[at - 1][1] : spans[at][0]].isspace():
            pieces[-1].append(at)
            continue
        in_clause = head is not None and at > head and written[at] in _RELATIVES
        if in_clause:  # "chair that holds 500 lbs" has one modifier
            pieces.append([at])
        elif at == head:
            continue
        elif pieces and pieces[-1][-1] == at - 1 and _goes_on(written[pieces[-1][0] : at + 1]):
            pieces[-1].append(at)
        elif between > 0.5 and written[at] not in NEGATORS:
            continue
        elif head is not None and heads[at] > 0.5 and _coordinated(text, spans, at, head):
            flags["several_heads"] = True
        elif (
            inside > first
            and pieces
            and pieces[-1][-1] == at - 1
            and not _COUNTED.fullmatch(text, spans[pieces[-1][0]][0], spans[at - 1][1])
        ):
            pieces[-1].append(at)
        else:
            pieces.append([at])
    modifiers = [
        Piece(
            spans[piece[0]][0],
            spans[piece[-1]][1],
            chances[words[piece[0]].start : words[piece[-1]].stop, classes.PREDICATE].mean(0),
        )
        for piece in pieces
    ]
    raised = tuple(flag for flag, is_set in flags.items() if is_set)
    return Parse(
        text, None if head is None else spans[head], modifiers, raised, max(heads), heads[-1]
    )


def _words(passage: Passage) -> Iterator[slice]:
    """Join the tokens that are written as one word: "men's", "t-shirt", "100%", '12"'."""
    tokens, edges, first = passage.words, passage.edges, None
    for at, token in enumerate(tokens):
        parts = token.text in _SEPARATORS or (
            token.text in ("'", '"') and not (at and tokens[at - 1].text[-1:] in "0123456789")
        )
        if first is not None and WITHOUT.match(passage.text, edges[2 * first]) and at < first + 3:
            continue
        if first is not None and (parts or edges[2 * at] > edges[2 * at - 1]):
            yield slice(first, at)
            first = None
        if first is None and token.keys:
            first = at
    if first is not None:
        yield slice(first, len(tokens))


def _goes_on(words: list[str]) -> bool:
    """Say whether a modifier must take in the last word: "no sugar or salt", "HDMI to VGA"."""
    if len(words) == 2:
        return words[0] in NEGATORS
    return words[-2] in _OPEN_ENDS or (words[0] in NEGATORS and words[-1] in CONJUNCTIONS)


def _coordinated(text: str, spans: list[Span], one: int, other: int) -> bool:
    left, right = sorted([spans[one], spans[other]])
    return not CONJUNCTIONS.isdisjoint(text[left[1] : right[0]].lower().split())


def _is_phrase(text: str, words: int, chances: Floats) -> bool:
    """Tell a phrase from a sentence, a list and markup."""
    items = [item.split() for item in _ITEM_BREAK.split(text) if item.strip()]
    short = all(len(item) <= 2 for item in items)
    listed = len(items) > 2 and ("\n" in text or (short and not any(map(str.isdigit, text))))
    sentence = words > 2 and chances[:, classes.LINE][:, classes.SENTENCE].mean() > _SURE_SENTENCE
    return not (listed or sentence or _MARKUP.search(text))
