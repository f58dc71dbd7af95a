"""The stored things that views are built on, loaded when first needed."""

from collections.abc import Mapping
from functools import cached_property
from pathlib import Path
from typing import TypeVar

from nounsense.artifacts.folder import builtin
from nounsense.errors import ArtifactError
from nounsense.networks.compounds import CompoundEncoder
from nounsense.networks.sentences import SentenceReader
from nounsense.reading.tagger import Tagger
from nounsense.relations.nouns import NounStatistics

# Serving runs these, so a user's model holds copies. The rest are folded into its own arrays.
COPIED = ("encoder", "reader", "tagger")
Stored = TypeVar("Stored", NounStatistics, CompoundEncoder, SentenceReader, Tagger)


class Resources:
    """`paths` names folders to use in place of the built-in ones, and `digests` what they must be.

    Whatever is loaded is recorded in `digests`.
    """

    def __init__(
        self, paths: Mapping[str, Path] | None = None, digests: Mapping[str, str] | None = None
    ) -> None:
        self._paths = dict(paths or {})
        self.digests = dict(digests or {})

    def path(self, name: str) -> Path:
        return self._paths.get(name) or builtin(name)

    def _checked(self, name: str, loaded: Stored) -> Stored:
        if self.digests.setdefault(name, loaded.digest) != loaded.digest:
            raise ArtifactError(
                f"{self.path(name)} isn't the {name} that the model was trained with. "
                "Restore the model's folder from a copy, or train it again."
            )
        return loaded

    @cached_property
    def nouns(self) -> NounStatistics:
        return self._checked("nouns", NounStatistics(self.path("nouns")))

    @cached_property
    def encoder(self) -> CompoundEncoder:
        return self._checked("encoder", CompoundEncoder.load(self._paths.get("encoder")))

    @cached_property
    def reader(self) -> SentenceReader:
        return self._checked("reader", SentenceReader.load(self._paths.get("reader")))

    @cached_property
    def tagger(self) -> Tagger:
        return self._checked("tagger", Tagger.load(self._paths.get("tagger")))
