"""Turn trained weights into the folder that is served. The graph mirrors the PyTorch module."""

from pathlib import Path

import numpy as np

from nounsense.artifacts.folder import Arrays, write_folder
from nounsense.networks.network import GRAPH
from nounsense.networks.sentences import SIZE, SentenceReader
from scripts.build.networks.graph import HEAD_WIDTH, Graph


def _attention(graph: Graph, state: str, layer: str, askers: str) -> str:
    """Give what each piece that the input `askers` lists takes from its sentence."""
    width = len(graph.weights[f"{layer}.qkv.bias"]) // 3
    three = graph.many(3, "Split", graph.linear(state, f"{layer}.qkv"), axis=1)
    orders = ([0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3])
    query, key, value = (
        graph.node(
            "Transpose",
            graph.reshape(graph.node("Gather", part, rows), 0, 0, -1, HEAD_WIDTH),
            perm=order,
        )
        for part, rows, order in zip(three, (askers, "padded", "padded"), orders, strict=True)
    )
    scale = graph.constant(HEAD_WIDTH**-0.5, np.float32)
    scores = graph.node("Add", graph.node("Mul", graph.node("MatMul", query, key), scale), "mask")
    mixed = graph.node("MatMul", graph.node("Softmax", scores), value)
    return graph.reshape(graph.node("Transpose", mixed, perm=[0, 2, 1, 3]), -1, width)


def export_reader(weights: Arrays, path: Path, card: str) -> None:
    graph, width = Graph(weights), len(weights["widen.bias"])
    words = graph.linear(graph.look_up("table", "pieces"), "widen")
    state = graph.normal(graph.node("Add", words, graph.look_up("table_marks", "marks")), "norm")
    layers = graph.count("layers.{}.qkv.bias")
    for number in range(layers):
        layer = f"layers.{number}"
        if number < layers - 1:
            mixed = graph.node("Gather", _attention(graph, state, layer, "padded"), "places")
        else:  # only three pieces of a sentence are read off the last layer
            mixed = _attention(graph, state, layer, "picks")
            state = graph.reshape(graph.node("Gather", state, "picks"), -1, width)
        mixed = graph.linear(mixed, f"{layer}.mix")
        state = graph.normal(graph.node("Add", state, mixed), f"{layer}.mix_norm")
        hidden = graph.node("Relu", graph.linear(state, f"{layer}.up"))
        changed = graph.node("Add", state, graph.linear(hidden, f"{layer}.down"))
        state = graph.normal(changed, f"{layer}.down_norm")
    picked = graph.reshape(state, -1, 3 * width)
    logits = graph.linear(graph.node("Relu", graph.linear(picked, "pool")), "last")
    output, blocks = graph.features(logits, chances=("stated", "denied"))
    inputs: dict[str, tuple[int | None, ...]] = dict.fromkeys(
        ("pieces", "marks", "places"), (None,)
    )
    inputs |= {"padded": (None, SIZE), "mask": (None, 1, 1, SIZE), "picks": (None, 3)}
    write_folder(
        path,
        SentenceReader.kind,
        card=card,
        meta={"start": int(weights["start"]), "blocks": blocks},
        arrays={name: weights[name] for name in ("pieces", "learned")},
        files={GRAPH: graph.serialise(inputs, output)},
    )
