"""The tagger's upper layers: an LSTM that finds noun groups, and reads a line as a noun phrase."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Folder, builtin, unpack_strings
from nounsense.errors import ArtifactError
from nounsense.networks.network import open_session
from nounsense.reading import classes
from nounsense.reading.mentions import Passage
from nounsense.reading.tagger import Tagger, rows_of
from nounsense.reading.tagger_network import GAP, Floats

KIND = "phrasing"
# These were chosen on the held-out labels.
_PROSE_WEIGHT, _TITLE_WEIGHT, _MOST_ODDS, _LIKENESS_WEIGHT = 0.9, 0.4, 5, 8.0
_PROSE = re.compile(r"\b[a-z]{4}")
_BLOCK_TOKENS = 512  # so many at a time stay in the processor's cache


class Phrasing:
    def __init__(self, folder: Folder, tagger: Tagger) -> None:
        if folder.meta["tagger"] != tagger.digest:
            raise ArtifactError(
                f"{folder.path} was built for another tagger. Restore both folders from a copy, "
                "or run `python -m scripts.build --start phrasing`."
            )
        arrays = folder.arrays()
        self._tagger, self._session = tagger, open_session(folder)
        self._numbers = {word: n for n, word in enumerate(unpack_strings(arrays["words"]), 1)}
        self._vectors = arrays["vectors"]
        self._is_gerund = np.array([False, *(word.endswith("ing") for word in self._numbers)])
        self._is_conjunction, self._is_joiner = (
            np.isin(np.arange(len(self._vectors)), [self._numbers[word] for word in words])
            for words in (["and", "or"], ["and", "or", *"&,()-/"])
        )

    @staticmethod
    @cache
    def load(tagger: Tagger) -> "Phrasing":
        return Phrasing(Folder.open(builtin(KIND), KIND), tagger)

    def knows(self, word: str) -> bool:
        return word.lower() in self._numbers

    def chances(self, passages: Sequence[Passage], columns: slice) -> list[Floats]:
        """Give each passage a row for each token, with these of the columns in `classes`."""
        found: dict[Passage, Floats] = {}
        for block in _blocks(passages):
            chances = self._run(block)[:, :, columns].copy()
            found |= {it: chances[: len(it.words), line] for line, it in enumerate(block)}
        return [found.get(passage, np.zeros((0, 0))) for passage in passages]

    def _run(self, block: list[Passage]) -> Floats:
        """The network takes a table with a column for each line. It ignores the padding."""
        lengths = np.array([len(passage.words) for passage in block], np.int32)
        numbers, glued = [], [False]
        for passage in block:
            numbers += [self._numbers.get(word.text, 0) for word in passage.words] + [0] * GAP
            ends, starts = passage.edges[1:-2:2], passage.edges[2:-1:2]
            glued += [*map(int.__eq__, ends, starts)] + [False] * (GAP + 1)
        lines = [rows_of(passage.words) for passage in block]
        states, vectors = self._tagger.network.states(lines), self._vectors[numbers]
        seen = np.concatenate(
            [states, vectors, np.transpose([glued[1:], glued[:-1]])], 1, dtype=np.float32
        )
        rows = np.arange(lengths.max())[:, None] + (lengths + GAP).cumsum() - (lengths + GAP)
        inputs = {"seen": seen.take(rows, 0, mode="clip"), "lengths": lengths}
        chances: Floats = self._session.run(None, inputs)[0]
        # The lower layers have read far more prose, so their links are a second opinion.
        gerund = self._is_gerund[numbers]  # they take most for participles: "cooling fan"
        trust = [_PROSE_WEIGHT if _PROSE.search(it.text) else _TITLE_WEIGHT for it in block]
        odds = self._tagger.network.link_odds(states).clip(-_MOST_ODDS * ~gerund, _MOST_ODDS)
        odds = self._coordinated(odds * np.repeat(trust, lengths + GAP), np.array(numbers), vectors)
        groups, lead = chances[:, :, classes.GROUP], np.exp(odds.take(rows, mode="clip"))
        groups[:, :, classes.NOUN] *= lead
        groups[1:, :, classes.OUTSIDE] /= np.maximum(lead[:-1], 1)
        groups /= groups.sum(2, keepdims=True)
        return chances

    def _coordinated(self, odds: Floats, numbers: NDArray[np.int_], vectors: Any) -> Floats:
        """The lower layers know no coordination. There, "liver" is likelier to be a modifier the
        more it resembles "kidney" rather than "function"."""
        joiner = self._is_joiner[numbers]
        odds[joiner | np.roll(joiner, -1)] = 0
        for at in np.flatnonzero(self._is_conjunction[numbers]).tolist():
            first, second, head = vectors[[at - 1, at + 1, at + 2]].astype(np.float32)
            if at and head.any():
                odds[at - 1 : at + 1] = _LIKENESS_WEIGHT * (
                    _cosine(first, second) - _cosine(first, head)
                )
        return odds


def _cosine(one: Floats, other: Floats) -> float:
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-6))


def _blocks(passages: Sequence[Passage]) -> Iterator[list[Passage]]:
    """Group passages of similar length."""
    block: list[Passage] = []
    for passage in sorted((it for it in passages if it.words), key=lambda it: len(it.words)):
        if block and (len(block) + 1) * len(passage.words) > _BLOCK_TOKENS:
            yield block
            block = []
        block.append(passage)
    if block:
        yield block
