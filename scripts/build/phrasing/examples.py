"""Lines of tokens with what is known of each, and the batches that the network learns from."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nounsense.reading.tagger_vocabulary import plain

Rows = NDArray[np.int64]
LONGEST = 64
# A line is written as it was, in lower or upper case, with a capital on every word, or as a title.
CASE_CHANCES = (0.72, 0.1, 0.02, 0.08, 0.08)
_SMALL_WORDS = frozenset(["a", "an", "the", "and", "or", "of", "in", "on", "for", "to", "with"])
_UNSTOPPED = 0.25


class Forms:
    """Numbers each distinct token."""

    def __init__(self) -> None:
        self._numbers: dict[str, int] = {}

    def number(self, texts: Iterable[str]) -> list[int]:
        return [self._numbers.setdefault(plain(text), len(self._numbers)) for text in texts]

    @property
    def texts(self) -> list[str]:
        return list(self._numbers)


def recased(form: str) -> tuple[str, ...]:
    """Write a token in each case of `CASE_CHANCES`."""
    capital = form[:1].upper() + form[1:]
    return form, form.lower(), form.upper(), capital, form if form in _SMALL_WORDS else capital


class Batch(NamedTuple):
    """Lines of one length. `case` has a row for each line, and the others one for each token."""

    form: Rows
    glued: NDArray[np.bool_]
    target: NDArray[np.bool_]
    case: Rows
    by_parser: bool


@dataclass(frozen=True)
class Examples:
    """A row for each token. It is `glued` if no space follows, and `target` marks every class that
    it may have. Line i starts at `bounds[i]`."""

    form: Rows
    glued: NDArray[np.bool_]
    target: NDArray[np.bool_]
    bounds: Rows
    by_parser: bool = False

    @classmethod
    def join(cls, parts: Sequence["Examples"]) -> Self:
        columns = zip(*((part.form, part.glued, part.target) for part in parts))  # noqa: B905
        form, glued, target = map(np.concatenate, columns)
        sizes = np.concatenate([[0], *(np.diff(part.bounds) for part in parts)])
        return cls(form, glued, target, sizes.cumsum(), parts[0].by_parser)

    def take(self, rows: Rows, sizes: Rows) -> Self:
        """Make lines of the given sizes from these rows."""
        return replace(
            self,
            form=self.form[rows],
            glued=self.glued[rows],
            target=self.target[rows],
            bounds=np.append(0, sizes.cumsum()),
        )

    def stretches(self, edges: Rows) -> Self:
        """Make a line of each row of `edges`: start, end, start, end."""
        starts, ends = edges[:, ::2], edges[:, 1::2]
        return self.take(_ranges(starts.ravel(), ends.ravel()), (ends - starts).sum(1))

    def without(self, dropped: NDArray[np.bool_]) -> Self:
        kept_before = np.append(0, (~dropped).cumsum())
        return self.take(np.flatnonzero(~dropped), np.diff(kept_before[self.bounds]))

    def blocks(self, tokens: int, random: np.random.Generator, stop: int) -> list[Rows]:
        """Deal the lines into tables of rows, at random. Some lose their last token, `stop`."""
        sizes = np.diff(self.bounds)
        stopped = (self.form[self.bounds[1:] - 1] == stop) & (sizes > 1)
        sizes = sizes - (stopped & (random.random(len(sizes)) < _UNSTOPPED))
        blocks = []
        for size in range(1, LONGEST + 1):
            if len(starts := random.permutation(self.bounds[:-1][sizes == size])):
                parts = np.array_split(starts, -(-len(starts) * size // tokens))
                blocks += [part[:, None] + np.arange(size) for part in parts]
        return blocks

    def batch(self, rows: Rows, random: np.random.Generator) -> Batch:
        case = random.choice(len(CASE_CHANCES), (len(rows), 1), p=CASE_CHANCES)
        glued = self.glued[rows]
        glued[:, -1] = False
        return Batch(self.form[rows], glued, self.target[rows], case, self.by_parser)


def _ranges(starts: NDArray[Any], ends: NDArray[Any]) -> Rows:
    sizes = ends - starts
    rows: Rows = np.arange(sizes.sum()) + np.repeat(ends - sizes.cumsum(), sizes)
    return rows
