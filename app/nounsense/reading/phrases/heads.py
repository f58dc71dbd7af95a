"""Cut a query or a title down to the compound that names its thing."""

import re
from typing import NamedTuple

from nounsense.reading.parsing import Parse, Piece
from nounsense.reading.tokens import CONJUNCTIONS

_ATTRIBUTE = 0.5


class Core(NamedTuple):
    """Words as typed. The modifier is `linked` if it follows the head: "desk with drawers"."""

    modifier: str
    head: str
    linked: bool


def core_of(parse: Parse, most_words: int) -> Core | None:
    """Take the modifiers just before the head, or else the first after it. Brands, colours and
    sizes are left out, unless there is nothing else. What follows and has digits never counts."""
    if parse.head is None:
        return None
    text, (start, end) = parse.text, parse.head
    before: list[Piece] = []
    for piece in reversed([it for it in parse.modifiers if it.end <= start]):
        gap = text[piece.end : before[0].start if before else start].strip().lower()
        words = len(re.findall(r"\w+", text[piece.start : end]))
        if (gap and not (before and gap in CONJUNCTIONS)) or words > most_words:
            break
        if before and _is_attribute(piece) and not gap:
            break
        before.insert(0, piece)
    after = [it for it in parse.modifiers if it.start >= end][:1]
    if before and not (_is_attribute(before[-1]) and after and not _is_attribute(after[0])):
        return Core(text[before[0].start : before[-1].end], text[start:end], False)
    if after and not re.search(r"\d", text[after[0].start : after[0].end]):
        words_after = text[after[0].start : after[0].end].split()
        return Core(" ".join(words_after[1 - most_words :]), text[start:end], True)
    return Core("", text[start:end], False)


def _is_attribute(piece: Piece) -> bool:
    return piece.attribute > _ATTRIBUTE
