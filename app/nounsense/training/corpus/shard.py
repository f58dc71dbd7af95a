"""One piece of a parsed corpus, held as arrays so that counting needs no loop over tokens."""

import zipfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.atomic import atomic_file
from nounsense.errors import ArtifactError

Ints = NDArray[np.int32]
_COLUMNS = ("form", "lemma", "pos", "tag", "dep")


class Token(NamedTuple):
    """A parsed word. `head` is the distance to its head word, and 0 for a root."""

    form: str
    lemma: str
    pos: str
    tag: str
    dep: str
    head: int
    space: bool


@dataclass(frozen=True)
class Shard:
    """Each column has a row for each token, and the first five are indices into `strings`.

    `lemma` is lower case, `pos` is the universal tag and `tag` the Penn Treebank one. `head` is the
    row of the token's head. Sentence i is the rows `bounds[i]:bounds[i + 1]`.
    """

    strings: list[str]
    form: Ints
    lemma: Ints
    pos: Ints
    tag: Ints
    dep: Ints
    head: Ints
    space: NDArray[np.bool_]
    bounds: Ints

    @classmethod
    def from_sentences(cls, sentences: Iterable[Sequence[Token]]) -> Self:
        ids: dict[str, int] = {}
        rows, bounds = [], [0]
        for sentence in sentences:
            for form, lemma, pos, tag, dep, head, space in sentence:
                texts = (form, lemma.lower(), pos, tag, dep)
                rows.append([*(ids.setdefault(text, len(ids)) for text in texts), head, space])
            bounds.append(len(rows))
        forms, lemmas, poses, tags, deps, heads, spaces = np.array(rows, np.int32).reshape(-1, 7).T
        heads += np.arange(len(rows), dtype=np.int32)
        columns = (forms, lemmas, poses, tags, deps, heads)
        return cls(list(ids), *columns, spaces.astype(bool), np.array(bounds, np.int32))

    def save(self, path: Path) -> None:
        with atomic_file(path) as draft:
            np.savez_compressed(
                draft,
                strings=np.frombuffer("\n".join(self.strings).encode(), np.uint8),
                head=self.head - np.arange(len(self.head), dtype=np.int32),
                space=self.space,
                bounds=self.bounds,
                **{name: getattr(self, name) for name in _COLUMNS},
            )

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with np.load(path) as saved:
                head = saved["head"]
                return cls(
                    strings=saved["strings"].tobytes().decode().split("\n"),
                    head=head + np.arange(len(head), dtype=np.int32),
                    space=saved["space"],
                    bounds=saved["bounds"],
                    **{name: saved[name] for name in _COLUMNS},
                )
        except (OSError, EOFError, KeyError, ValueError, zipfile.BadZipFile) as error:
            raise ArtifactError(
                f"The shard {path} is damaged ({error}). Delete it and parse the corpus again."
            ) from error

    @cached_property
    def ids(self) -> dict[str, int]:
        return {text: index for index, text in enumerate(self.strings)}

    def where(self, column: Ints, *values: str) -> NDArray[np.bool_]:
        """Mark the rows at which `column` has one of `values`."""
        wanted = np.zeros(len(self.strings), bool)
        wanted[[self.ids[value] for value in values if value in self.ids]] = True
        return wanted[column]

    def text(self, sentence: int) -> str:
        """Give a sentence as it was written."""
        rows = slice(self.bounds[sentence], self.bounds[sentence + 1])
        words = zip(self.form[rows].tolist(), self.space[rows].tolist(), strict=True)
        return "".join(self.strings[form] + " " * space for form, space in words).strip()
