"""Turn trained weights into the folder that is served. The graph mirrors the PyTorch module."""

from pathlib import Path
from typing import Any

import numpy as np

from nounsense.artifacts.folder import Arrays, unpack_strings, write_folder
from nounsense.networks.compounds import SLOTS, CompoundEncoder
from nounsense.networks.network import GRAPH
from scripts.build.networks.graph import BOUND, Graph

_FOR_KERNELS = ("states", "tratz", "relation", "best")
_ARRAYS = ("nouns", "pieces", "learned", "borrower_keys", "borrowed_rows")


def export_encoder(weights: Arrays, path: Path, card: str) -> None:
    graph = Graph(weights)
    noun_width, width = weights["table.weight"].shape[1], len(weights["first.bias"])
    slots = graph.constant([2], np.int64)
    nouns = graph.node("ReduceSum", graph.look_up("table", "nouns"), slots, keepdims=0)
    nouns = graph.reshape(graph.plain_normal(nouns, noun_width), -1, 2 * noun_width)
    state = graph.linear(nouns, "first", BOUND)
    for block in range(graph.count("up.{}.bias")):
        widened = graph.linear(graph.plain_normal(state, width), f"up.{block}", BOUND)
        gate, value = graph.many(2, "Split", widened, axis=1)
        hidden = graph.node("Mul", graph.node("Relu", gate), value)
        state = graph.node("Add", state, graph.linear(hidden, f"down.{block}"))
    last = graph.linear(graph.plain_normal(state, width), "last", BOUND)
    output, spans = graph.features(
        last, chances=("link", "verb"), logits=("true", "literal", "forms", "good")
    )
    meta: dict[str, Any] = {
        "blocks": {name: spans.pop(name) for name in _FOR_KERNELS},
        "heads": spans,
    }
    meta |= {name: unpack_strings(weights[name]) for name in ("links", "verbs")}
    write_folder(
        path,
        CompoundEncoder.kind,
        card=card,
        meta=meta,
        arrays={name: weights[name] for name in _ARRAYS},
        files={GRAPH: graph.serialise({"nouns": (None, 2, SLOTS)}, output)},
    )
