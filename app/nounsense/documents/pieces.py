"""Cut documents into pieces, and gather the pieces into batches of about equal work."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from nounsense.batching import batches

# From this offset of a text onwards, its characters are those of the file from that offset.
Anchor = tuple[int, int]
UNCHANGED: Sequence[Anchor] = ((0, 0),)
BATCH_CHARACTERS = 200_000
_BREAKS = ("\n\n", "\r\n\r\n", ".\n", ". ", "\n", " ")


class Piece(NamedTuple):
    """Part of the text of a collection's document number `number`."""

    number: int
    document: str
    text: str
    anchors: Sequence[Anchor] = UNCHANGED

    def place(self, offset: int) -> int:
        """Give the place in the file of one of the piece's characters."""
        here, there = self.anchors[_anchor_before(self.anchors, offset)]
        return there + offset - here


def cut(
    number: int, name: str, blocks: Iterable[str], most: int, anchors: Sequence[Anchor] = UNCHANGED
) -> Iterator[Piece]:
    """Yield pieces of at most `most` characters, which end at a paragraph where there is one."""
    start = 0
    for text in _parts(blocks, most):
        end = start + len(text)
        own = anchors[_anchor_before(anchors, start) : _anchor_before(anchors, end) + 1]
        yield Piece(number, name, text, [(here - start, there) for here, there in own])
        start = end


def of_texts(texts: Iterable[str], most: int) -> Iterator[Piece]:
    """Texts that come without names are "text 1", "text 2" and so on."""
    for number, text in enumerate(texts):
        yield from cut(number, f"text {number + 1}", [text], most)


def in_batches(pieces: Iterable[Piece]) -> Iterator[list[Piece]]:
    return batches(pieces, size=lambda piece: len(piece.text), most_size=BATCH_CHARACTERS)


def _anchor_before(anchors: Sequence[Anchor], offset: int) -> int:
    return bisect_right(anchors, offset, key=lambda anchor: anchor[0]) - 1


def _parts(blocks: Iterable[str], most: int) -> Iterator[str]:
    text = ""
    for block in blocks:
        text, start = text + block, 0
        while len(text) - start > most:
            end = start + most
            places = ((text.rfind(mark, start + most // 2, end), mark) for mark in _BREAKS)
            end = next((place + len(mark) for place, mark in places if place >= 0), end)
            yield text[start:end]
            start = end
        text = text[start:]
    if text:
        yield text
