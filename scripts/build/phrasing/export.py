"""Turn trained weights into the folder that is served. The graph mirrors the PyTorch module."""

from pathlib import Path

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from nounsense.artifacts.folder import Arrays, write_folder
from nounsense.networks.network import GRAPH
from nounsense.reading import classes
from nounsense.reading.phrasing import KIND
from scripts.build.phrasing.network import HIDDEN, LAYERS, SEEN
from scripts.build.phrasing.words import VECTOR_STEP, VECTOR_WIDTH

CARD = """# Phrasing

The tagger's upper layers. A two-way LSTM over the tagger's states and word vectors finds the noun
groups of running text, and the head and modifiers of a noun phrase. docs/evaluation.md gives its
measured accuracy.

Built by `python -m scripts.build.phrasing`, from:

- The model-labelled lines, phrases and compounds in `data/`. A tenth of the lines and phrases was
  kept out, for choosing settings. docs/data.md credits the texts that they label.
- QueryNER's training queries (Palen-Michel, Liang, Wu and Lignos 2024, MIT; the queries are
  Amazon's, Apache 2.0).
- The training file of the Universal Dependencies English Web Treebank (UD contributors,
  CC BY-SA 4.0), less every eighth document.
- A sample of the corpus, as parsed by spaCy's `en_core_web_sm` (Explosion, MIT).
- The word vectors of `en_core_web_lg` (Explosion, CC0).

Licence: CC BY-SA 4.0.
"""
_GATES = [0, 3, 1, 2]  # ONNX orders them input, output, forget, cell; PyTorch puts output last


def export(path: Path, words: Arrays, weights: Arrays, tagger_digest: str) -> None:
    meta, files = {"tagger": tagger_digest}, {GRAPH: _graph(weights)}
    write_folder(path, KIND, card=CARD, meta=meta, arrays=words, files=files)


def _graph(weights: Arrays) -> bytes:
    mix = weights["mix.weight"].T.copy()
    mix[-VECTOR_WIDTH - 2 : -2] *= VECTOR_STEP
    constants = {
        "mix": mix,
        "mix.bias": weights["mix.bias"],
        "last": weights["last.weight"].T,
        "last.bias": weights["last.bias"],
        "flat": np.array([0, 0, -1]),
        "sizes": np.array([task.stop - task.start for task in classes.TASKS]),
    }
    node = helper.make_node
    nodes = [
        node("MatMul", ["seen", "mix"], ["product"]),
        node("Add", ["product", "mix.bias"], ["sum"]),
        node("Relu", ["sum"], ["state0"]),
    ]
    for layer in range(LAYERS):
        inputs, recurrent, *biases = (
            np.stack([weights[f"lstm.{name}_l{layer}{way}"] for way in ("", "_reverse")])[
                :, np.arange(4 * HIDDEN).reshape(4, -1)[_GATES].ravel()
            ]
            for name in ("weight_ih", "weight_hh", "bias_ih", "bias_hh")
        )
        own = {f"W{layer}": inputs, f"R{layer}": recurrent, f"B{layer}": np.hstack(biases)}
        constants |= own
        given, ways, turned = [f"state{layer}", *own, "lengths"], f"ways{layer}", f"turned{layer}"
        nodes += [
            node("LSTM", given, [ways], hidden_size=HIDDEN, direction="bidirectional"),
            node("Transpose", [ways], [turned], perm=[0, 2, 1, 3]),
            node("Reshape", [turned, "flat"], [f"state{layer + 1}"]),
        ]
    tasks = [f"task{number}" for number in range(len(classes.TASKS))]
    nodes += [
        node("Concat", [f"state{LAYERS}", "state0"], ["both"], axis=2),
        node("MatMul", ["both", "last"], ["scores"]),
        node("Add", ["scores", "last.bias"], ["logits"]),
        node("Split", ["logits", "sizes"], tasks, axis=2),
        *(node("Softmax", [task], [f"{task}.chances"]) for task in tasks),
        node("Concat", [f"{task}.chances" for task in tasks], ["chances"], axis=2),
    ]
    declare = helper.make_tensor_value_info
    graph = helper.make_graph(
        nodes,
        KIND,
        [
            declare("seen", TensorProto.FLOAT, (None, None, SEEN)),
            declare("lengths", TensorProto.INT32, (None,)),
        ],
        [declare("chances", TensorProto.FLOAT, (None, None, classes.WIDTH))],
        [numpy_helper.from_array(np.ascontiguousarray(it), name) for name, it in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    return bytes(model.SerializeToString())
