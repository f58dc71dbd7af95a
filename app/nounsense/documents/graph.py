"""Gather a collection's compounds into a graph of nouns."""

from collections import Counter
from dataclasses import dataclass

from nounsense.schemas.collection import Edge, Graph
from nounsense.schemas.replies import Classification, Occurrence

KIND_OF = "kind_of"
TRIPLE = ("head", "predicate", "modifier")


@dataclass(slots=True)
class _Tally:
    """`edge` holds the sum of its occurrences' confidences."""

    edge: Edge
    last_document: str


class GraphBuilder:
    """Takes the occurrences of one document after another. `unclear` keeps doubtful edges."""

    def __init__(self, unclear: bool) -> None:
        self._unclear = unclear
        self._edges: dict[tuple[str, str, str], _Tally] = {}
        self._nodes: Counter[str] = Counter()
        self._compounds: set[str] = set()

    def add(self, found: Occurrence, document: str) -> None:
        self._add(found, document, " ".join(found["sentence"].split()))

    def finish(self) -> Graph:
        """Give the nodes and edges, the commonest first."""
        edges = sorted((it.edge for it in self._edges.values()), key=lambda edge: -edge["count"])
        for edge in edges:
            edge["confidence"] = round(edge["confidence"] / edge["count"], 4)
        linked = self._compounds.union(*((start, end) for start, _, end in self._edges))
        return {
            "nodes": [
                {"id": name, "count": count, "is_compound": name in self._compounds}
                for name, count in self._nodes.most_common()
                if name in linked
            ],
            "edges": edges,
        }

    def _add(self, found: Classification, document: str, sentence: str) -> None:
        modifier, head, flags = found["modifier"], found["head"], found["flags"]
        compound, meaning, parts = f"{modifier} {head}", found["meaning"], found.get("parts", [])
        predicate = meaning["predicate"] if meaning else found["relation"]

        def link(start: str, predicate: str, end: str, confidence: float, unclear: bool) -> None:
            if (tally := self._edges.get((start, predicate, end))) is None:
                edge: Edge = {
                    "head": start,
                    "predicate": predicate,
                    "modifier": end,
                    "confidence": 0.0,
                    "count": 0,
                    "source": found["source"],
                    "unclear": True,
                    "compound": compound,
                    "documents": 1,
                    "document": document,
                    "sentence": sentence,
                }
                tally = self._edges[start, predicate, end] = _Tally(edge, document)
            tally.edge["count"] += 1
            tally.edge["confidence"] += confidence
            tally.edge["unclear"] &= unclear
            tally.edge["documents"] += document != tally.last_document
            tally.last_document = document

        if not is_coordination(found):
            self._compounds.add(compound)
            self._nodes[compound] += 1
            if predicate == "idiom" or "lexicalised" in flags:
                return
            inner = {f"{part['modifier']} {part['head']}" for part in parts}
            self._nodes.update(side for side in (head, modifier) if side not in inner)
            unclear = ("unclear" if meaning else "uncertain") in flags
            if self._unclear or not unclear:
                link(head, predicate, modifier, (meaning or found)["confidence"], unclear)
            link(compound, KIND_OF, head, found["literalness"], False)
        for part in parts:
            self._add(part, document, sentence)


def is_coordination(found: Classification) -> bool:
    """Tell "liver and kidney function", whose parts say all that it does."""
    parts = found.get("parts", [])
    return len(parts) > 1 and all(part["head"] == found["head"] for part in parts)
