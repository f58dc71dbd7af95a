"""Put a compound's relation into words: "knife made of steel"."""

from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nounsense.artifacts.folder import Arrays, Folder, builtin, unpack_strings
from nounsense.errors import ArtifactError
from nounsense.meanings.grammar import Grammar, Reading
from nounsense.meanings.verbs import Pair, VerbEvidence
from nounsense.meanings.wordings import GENERAL_VERBS, WHOLE, Wording

_VIVID_ODDS = 2.5


class Paraphraser:
    """Chooses among the verbs that fit the relation.

    A verb's score adds its bias under that relation, a linear function of the encoder's features,
    and the corpus evidence. With no features, the relation's plain wording is used.
    """

    def __init__(self, meta: Mapping[str, Any], arrays: Arrays):
        self.encoder_digest: str = meta["encoder"]
        self._evidence = VerbEvidence(arrays)
        self._evidence_weights: list[float] = meta["evidence_weights"]
        self._weights = arrays["weights"].astype(np.float32)
        self._biases = arrays["biases"]  # relations x verbs: -inf where the verb doesn't fit
        self._relations = {relation: row for row, relation in enumerate(meta["relations"])}
        self._plain: list[int] = meta["plain"]
        self._wordings = [
            {verb: Wording(meta["verbs"][verb], Reading(reading)) for verb, reading in fitting}
            for fitting in meta["readings"]
        ]
        vivid = [verb.partition(" ")[0] not in GENERAL_VERBS for verb in meta["verbs"]]
        self._handicaps = np.log(_VIVID_ODDS, dtype=np.float32) * np.array(vivid)
        self.grammar = Grammar(
            dict(zip(unpack_strings(arrays["nouns"]), arrays["traits"].tolist(), strict=True)),
            dict(line.split() for line in unpack_strings(arrays["plurals"])),
        )
        self._link = cache(Wording.link)
        self._phrase = lru_cache(20_000)(self.grammar.phrase)
        self._head = lru_cache(20_000)(self._write_head)

    @staticmethod
    @cache
    def load(path: Path | None = None) -> "Paraphraser":
        folder = Folder.open(path or builtin("paraphrases"), "paraphrases")
        return Paraphraser(folder.meta, folder.arrays())

    def paraphrase(
        self, pairs: Sequence[Pair], relations: Sequence[str], features: NDArray[np.float32] | None
    ) -> list[str | None]:
        """Paraphrase (modifier, head) lemmas. A relation that isn't built in gets None."""
        wordings = self.choose(pairs, relations, features)
        return [
            self.write(pair, wording) if wording else self._write_whole(pair, relation)
            for pair, relation, wording in zip(pairs, relations, wordings, strict=True)
        ]

    def choose(
        self, pairs: Sequence[Pair], relations: Sequence[str], features: NDArray[np.float32] | None
    ) -> list[Wording | None]:
        rows = [self._relations.get(relation, -1) for relation in relations]
        if features is None:
            verbs = [self._plain[row] for row in rows]
        else:
            verbs = self._best(self._score(pairs, rows, features))
        return [
            self._wordings[row][verb] if row >= 0 else None
            for row, verb in zip(rows, verbs, strict=True)
        ]

    def write(self, pair: Pair, wording: Wording) -> str:
        head, plural = self._head(pair[1])
        reading = Reading.KIND if plural and wording == ("be", Reading.ONE) else wording.reading
        return head + self._link(wording, plural) + self._phrase(pair[0], reading)

    def _best(self, scores: NDArray[np.float32]) -> list[int]:
        """A wrong vivid verb ("coat that grows in winter") is worse than a plain one, so a vivid
        verb must be several times as likely."""
        best: list[int] = (scores - self._handicaps).argmax(1).tolist()
        return best

    def _score(
        self, pairs: Sequence[Pair], rows: list[int], features: NDArray[np.float32]
    ) -> NDArray[np.float32]:
        if features.shape[1] != len(self._weights):
            raise ArtifactError(
                "The paraphrases were built for another encoder. "
                "Run python -m scripts.build.paraphrases again."
            )
        evidence = self._evidence
        subject, object_, link = self._evidence_weights
        modifiers, heads, links = evidence.look_up(pairs)
        scores: NDArray[np.float32] = features @ self._weights
        scores += self._biases.take(rows, 0)
        scores += evidence.as_subject.take(heads, 0) * np.float32(subject)
        scores += evidence.as_object.take(modifiers, 0) * np.float32(object_)
        for number, verb, count in links:
            scores[number, verb] += link * count
        return scores

    def _write_head(self, head: str) -> tuple[str, bool]:
        return self.grammar.written(head), self.grammar.is_plural(head)

    def _write_whole(self, pair: Pair, relation: str) -> str | None:
        if relation not in WHOLE:
            return None
        modifier, head = pair
        return WHOLE[relation].format(
            modifier=modifier, head=head, Modifier=modifier.title(), Head=head.title()
        )
