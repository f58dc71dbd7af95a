"""Turn trained weights into the folders that are served. Each graph mirrors its PyTorch module."""

from pathlib import Path

import numpy as np

from nounsense.artifacts.folder import Arrays, write_folder
from nounsense.networks.compounds import SLOTS, CompoundEncoder
from nounsense.networks.network import GRAPH
from nounsense.networks.sentences import SIZE, SentenceReader
from scripts.build.networks.graph import BOUND, HEADS, Graph


def _count(weights: Arrays, pattern: str) -> int:
    return sum(pattern.format(number) in weights for number in range(len(weights)))


def export_encoder(weights: Arrays, path: Path, card: str) -> None:
    graph = Graph(weights)
    noun_width, width = weights["table.weight"].shape[1], len(weights["first.bias"])
    slots = graph.constant([2], np.int64)
    nouns = graph.node("ReduceSum", graph.look_up("table", "nouns"), slots, keepdims=0)
    nouns = graph.reshape(graph.plain_normal(nouns, noun_width), -1, 2 * noun_width)
    state = graph.linear(nouns, "first", BOUND)
    for block in range(_count(weights, "up.{}.bias")):
        widened = graph.linear(graph.plain_normal(state, width), f"up.{block}", BOUND)
        gate, value = graph.many(2, "Split", widened, axis=1)
        hidden = graph.node("Mul", graph.node("Relu", gate), value)
        state = graph.node("Add", state, graph.linear(hidden, f"down.{block}"))
    output, blocks = graph.features(graph.linear(graph.plain_normal(state, width), "last", BOUND))
    write_folder(
        path,
        CompoundEncoder.kind,
        card=card,
        meta={"blocks": blocks},
        arrays={name: weights[name] for name in ("nouns", "pieces", "learned")},
        files={GRAPH: graph.serialise({"nouns": (None, 2, SLOTS)}, output)},
    )


def _attention(graph: Graph, state: str, layer: str, width: int, askers: str) -> str:
    """Give what each piece that the input `askers` lists takes from its sentence."""
    three = graph.many(3, "Split", graph.linear(state, f"{layer}.qkv"), axis=1)
    orders = ([0, 2, 1, 3], [0, 2, 3, 1], [0, 2, 1, 3])
    query, key, value = (
        graph.node(
            "Transpose",
            graph.reshape(graph.node("Gather", part, rows), 0, 0, HEADS, width // HEADS),
            perm=order,
        )
        for part, rows, order in zip(three, (askers, "padded", "padded"), orders, strict=True)
    )
    scale = graph.constant((width // HEADS) ** -0.5, np.float32)
    scores = graph.node("Add", graph.node("Mul", graph.node("MatMul", query, key), scale), "mask")
    mixed = graph.node("MatMul", graph.node("Softmax", scores), value)
    return graph.reshape(graph.node("Transpose", mixed, perm=[0, 2, 1, 3]), -1, width)


def export_reader(weights: Arrays, path: Path, card: str) -> None:
    graph, width = Graph(weights), len(weights["widen.bias"])
    words = graph.linear(graph.look_up("table", "pieces"), "widen")
    state = graph.normal(graph.node("Add", words, graph.look_up("table_marks", "marks")), "norm")
    layers = _count(weights, "layers.{}.qkv.bias")
    for number in range(layers):
        layer = f"layers.{number}"
        if number < layers - 1:
            mixed = graph.node("Gather", _attention(graph, state, layer, width, "padded"), "places")
        else:  # only three pieces of a sentence are read off the last layer
            mixed = _attention(graph, state, layer, width, "picks")
            state = graph.reshape(graph.node("Gather", state, "picks"), -1, width)
        mixed = graph.linear(mixed, f"{layer}.mix")
        state = graph.normal(graph.node("Add", state, mixed), f"{layer}.mix_norm")
        hidden = graph.node("Relu", graph.linear(state, f"{layer}.up"))
        changed = graph.node("Add", state, graph.linear(hidden, f"{layer}.down"))
        state = graph.normal(changed, f"{layer}.down_norm")
    picked = graph.reshape(state, -1, 3 * width)
    output, _ = graph.features(
        graph.linear(graph.node("Relu", graph.linear(picked, "pool")), "last")
    )
    inputs: dict[str, tuple[int | None, ...]] = dict.fromkeys(
        ("pieces", "marks", "places"), (None,)
    )
    inputs |= {"padded": (None, SIZE), "mask": (None, 1, 1, SIZE), "picks": (None, 3)}
    write_folder(
        path,
        SentenceReader.kind,
        card=card,
        meta={"start": int(weights["start"])},
        arrays={name: weights[name] for name in ("pieces", "learned")},
        files={GRAPH: graph.serialise(inputs, output)},
    )
