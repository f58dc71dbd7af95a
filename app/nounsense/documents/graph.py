"""Gather a collection's compounds into a graph of nouns."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from typing import Literal, NamedTuple

from nounsense.schemas.collection import Edge, Graph
from nounsense.schemas.replies import Classification

KIND_OF = "kind_of"
_LABEL = re.compile(r"[a-z]|[ivx]+|\d+[a-z]?")
TRIPLE = ("head", "predicate", "modifier")
Triple = tuple[str, str, str]


class Mention(NamedTuple):
    """What one occurrence of a compound says. A link has its confidence, and whether it's unclear.

    `nouns` are its sides, but for one that is a compound with a mention of its own.
    """

    compound: str
    nouns: list[str]
    links: list[tuple[Triple, float, bool]]
    source: Literal["model", "glossary"]
    document: str
    sentence: str


def mentions(
    found: Classification, document: str, sentence: str, ignores: Callable[[str], bool]
) -> Iterator[Mention]:
    """Yield a compound and its parts, with no link to a term that the glossary `ignores`."""
    modifier, head, flags = found["modifier"], found["head"], found["flags"]
    compound, meaning, parts = f"{modifier} {head}", found["meaning"], found.get("parts", [])
    predicate = meaning["predicate"] if meaning else found["relation"]
    sentence = " ".join(sentence.split())
    opaque = "lexicalised" in flags  # "bar exam" is, and yet it's an exam
    # The parts of "liver and kidney function" say all that it does. So do those of a heading that
    # runs into its sentence: "Radiation therapy Radiation therapy is".
    coordinated = any(part["head"] == head and part["modifier"] != modifier for part in parts)
    if not coordinated and modifier != head:
        if predicate == "idiom" or (opaque and not meaning):
            yield Mention(compound, [], [], found["source"], document, sentence)
            return
        is_label = bool(_LABEL.fullmatch(head))  # "vitamin D" is a vitamin, and no D
        kind = modifier if is_label else head
        sides = [side for side in (head, modifier)[is_label:] if not ignores(side)]
        unclear = opaque or ("unclear" if meaning else "uncertain") in flags
        links = [
            ((head, predicate, modifier), (meaning or found)["confidence"], unclear),
            ((compound, KIND_OF, kind), found["literalness"], False),
        ]
        links = links if len(sides) == 2 else links[1:] * (kind in sides)
        inner = {f"{part['modifier']} {part['head']}" for part in parts}
        nouns = [side for side in sides if side not in inner]
        yield Mention(compound, nouns, links, found["source"], document, sentence)
    for part in parts:
        yield from mentions(part, document, sentence, ignores)


class GraphBuilder:
    """Takes the mentions of one document after another. `unclear` keeps the doubtful edges."""

    def __init__(self, unclear: bool) -> None:
        self._unclear = unclear
        self._edges: dict[Triple, Edge] = {}  # until `finish`, a confidence is a sum
        self._last_documents: dict[Triple, str] = {}
        self._nodes: Counter[str] = Counter()
        self._compounds: set[str] = set()

    def add(self, mention: Mention) -> None:
        self._compounds.add(mention.compound)
        for name in (mention.compound, *mention.nouns):
            self._nodes[name] += 1
        for triple, confidence, unclear in mention.links:
            if unclear and not self._unclear:
                continue
            edge = self._edges.get(triple) or self._edges.setdefault(triple, _new(triple, mention))
            edge["count"] += 1
            edge["confidence"] += confidence
            edge["unclear"] &= unclear
            edge["documents"] += self._last_documents.get(triple) != mention.document
            self._last_documents[triple] = mention.document

    def finish(self) -> Graph:
        """Give the nodes and edges, the commonest first."""
        edges = sorted(self._edges.values(), key=lambda edge: -edge["count"])
        for edge in edges:
            edge["confidence"] = round(edge["confidence"] / edge["count"], 4)
        linked = self._compounds.union(*(triple[::2] for triple in self._edges))
        return {
            "nodes": [
                {"id": name, "count": self._nodes[name], "is_compound": name in self._compounds}
                for name in sorted(linked, key=lambda name: (-self._nodes[name], name))
            ],
            "edges": edges,
        }


def _new(triple: Triple, first: Mention) -> Edge:
    head, predicate, modifier = triple
    return {
        "head": head,
        "predicate": predicate,
        "modifier": modifier,
        "confidence": 0.0,
        "count": 0,
        "source": first.source,
        "unclear": True,
        "compound": first.compound,
        "documents": 0,
        "document": first.document,
        "sentence": first.sentence,
    }
