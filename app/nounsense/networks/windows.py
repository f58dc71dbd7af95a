"""Cut the stretch of a sentence around two nouns down to a fixed number of word pieces."""

from collections.abc import Sequence

from nounsense.networks.network import Splitter

Span = tuple[int, int]
OTHER, FIRST, SECOND, WHOLE = range(4)
_WORDS_OUTSIDE = 7
_NOUN_PIECES = 3


def cut(sentence: str, one: Span, other: Span) -> list[str]:
    """Give the text before the nouns, the first, the text between, the second, and what follows."""
    (a, b), (c, d) = sorted((one, other))
    before = sentence[:a].rsplit(None, _WORDS_OUTSIDE)[-_WORDS_OUTSIDE:]
    after = sentence[d:].split(None, _WORDS_OUTSIDE)[:_WORDS_OUTSIDE]
    return [" ".join(before), sentence[a:b], sentence[b:c], sentence[c:d], " ".join(after)]


def window(
    parts: Sequence[str], split: Splitter, start: int, size: int
) -> tuple[list[int], list[int]]:
    """Give at most `size` pieces, the first being `start`, and the role of each."""
    before, first, between, second, after = (
        [piece for word in part.split() for piece in split(word)] for part in parts
    )
    first, second = first[-_NOUN_PIECES:] or [start], second[-_NOUN_PIECES:] or [start]
    room = size - 1 - len(first) - len(second)
    if len(between) > room - 4:
        between = between[: room // 2 - 2] + between[2 - room // 2 :]
    room -= len(between)
    before = before[-max(room - len(after), (room + 1) // 2) :]
    after = after[: room - len(before)]
    roles = [WHOLE] + [OTHER] * len(before) + [FIRST] * len(first) + [OTHER] * len(between)
    roles += [SECOND] * len(second) + [OTHER] * len(after)
    return [start, *before, *first, *between, *second, *after], roles
