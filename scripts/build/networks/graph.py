"""Write an int8 ONNX graph in which no step mixes one row with another.

ONNX Runtime's own dynamic quantisation takes one scale for a whole batch. Here a scale is either
fixed or a row's own, and the products are in integers, so they come out alike in any batch.
"""

from collections.abc import Container, Mapping, Sequence
from typing import Any

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from nounsense.artifacts.folder import Arrays, unpack_strings

BOUND = 5.0
HEAD_WIDTH = 32
STATE_SCALE = 0.1
_RUNTIME_DOMAIN = "com.microsoft"


class Graph:
    """Builds a graph from `weights`, as `fitting.quantised` gives them."""

    def __init__(self, weights: Arrays) -> None:
        self.weights = weights
        self._nodes: list[Any] = []
        self._constants: list[Any] = []

    def count(self, pattern: str) -> int:
        """Count the layers that have a weight named as in `pattern`, such as "up.{}.bias"."""
        return sum(pattern.format(number) in self.weights for number in range(len(self.weights)))

    def constant(self, value: Any, dtype: Any = None) -> str:
        name = f"c{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(np.array(value, dtype, order="C"), name))
        return name

    def many(self, count: int, kind: str, *inputs: str, **attributes: Any) -> list[str]:
        outputs = [f"n{len(self._nodes)}.{number}" for number in range(count)]
        self._nodes.append(helper.make_node(kind, inputs, outputs, **attributes))
        return outputs

    def node(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self.many(1, kind, *inputs, **attributes)[0]

    def reshape(self, value: str, *shape: int) -> str:
        return self.node("Reshape", value, self.constant(shape, np.int64))

    def look_up(self, table: str, rows: str) -> str:
        values = self.node("Gather", self.constant(self.weights[f"{table}.weight"]), rows)
        scales = self.constant(self.weights[f"{table}.weight.scale"][:, None])
        floats = self.node("Cast", values, to=TensorProto.FLOAT)
        return self.node("Mul", floats, self.node("Gather", scales, rows))

    def normal(self, value: str, layer: str) -> str:
        scale, bias = (self.constant(self.weights[f"{layer}.{key}"]) for key in ("weight", "bias"))
        return self.node("LayerNormalization", value, scale, bias, epsilon=1e-12)

    def plain_normal(self, value: str, width: int) -> str:
        return self.node("LayerNormalization", value, self.constant(np.ones(width), np.float32))

    def linear(self, value: str, layer: str, bound: float | None = None) -> str:
        """With a `bound`, inputs are clipped to it. Without, each row is scaled by its largest."""
        bias, zero = self.constant(self.weights[f"{layer}.bias"]), self.constant(128, np.uint8)
        step = self.constant((bound or 1) / 127, np.float32)
        if bound is None:
            largest = self.node("ReduceMax", self.node("Abs", value), axes=[-1])
            largest = self.node("Max", largest, self.constant(1e-9, np.float32))
            value = self.node("Div", value, largest)
        product = self.node(
            "MatMulIntegerToFloat",
            self.node("QuantizeLinear", value, step, zero),
            self.constant(self.weights[f"{layer}.weight"].T),
            step,
            self.constant(self.weights[f"{layer}.weight.scale"]),
            zero,
            *(["", bias] if bound else []),
            domain=_RUNTIME_DOMAIN,
        )
        return product if bound else self.node("Add", self.node("Mul", product, largest), bias)

    def features(
        self, outputs: str, chances: Container[str] = (), logits: Container[str] = ()
    ) -> tuple[str, dict[str, list[int]]]:
        """Scale the states, and turn each other block into root probabilities, but for those that
        are wanted as `chances` or as `logits`. Give the result, and each block's columns."""

        def finished(name: str, block: str) -> str:
            if name == "states":
                return self.node("Mul", block, self.constant(STATE_SCALE, np.float32))
            if name in logits:
                return block
            block = self.node("Softmax", block)
            return block if name in chances else self.node("Sqrt", block)

        names, sizes = unpack_strings(self.weights["outputs"]), self.weights["sizes"]
        blocks = self.many(len(names), "Split", outputs, self.constant(sizes, np.int64), axis=1)
        spans = np.stack([np.cumsum(sizes) - sizes, np.cumsum(sizes)], 1).tolist()
        joined = self.node("Concat", *map(finished, names, blocks), axis=1)
        return joined, dict(zip(names, spans, strict=True))

    def serialise(self, inputs: Mapping[str, Sequence[int | None]], output: str) -> bytes:
        def declared(name: str, shape: Sequence[int | None], floats: bool) -> Any:
            kind = TensorProto.FLOAT if floats else TensorProto.INT64
            return helper.make_tensor_value_info(name, kind, shape)

        graph = helper.make_graph(
            self._nodes,
            "nounsense",
            [declared(name, shape, name == "mask") for name, shape in inputs.items()],
            [declared(output, (None, None), True)],
            self._constants,
        )
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_DOMAIN, 1)]
        model = helper.make_model(graph, opset_imports=versions, ir_version=8)
        return bytes(model.SerializeToString())
