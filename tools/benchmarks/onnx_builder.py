"""The network for ONNX Runtime, on its fused GRU operator, which is float only."""

from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from pyrnnlu.export.weights import Layer

PRECISIONS = "float", "int8 weights"
MICROSOFT = "com.microsoft"


class Value(NamedTuple):
    name: str
    words: int


def in_onnx_order(values: np.ndarray) -> np.ndarray:
    reset, keep, candidate = np.split(values, 3)
    return np.concatenate([keep, reset, candidate])[None]


class OnnxBuilder:
    def __init__(self, precision: str) -> None:
        self._precision = precision
        self._nodes: list[Any] = []
        self._inputs: list[Any] = []
        self._constants: list[Any] = []

    def _name(self, operand: Any) -> str:
        if isinstance(operand, Value):
            return operand.name
        self._constants.append(numpy_helper.from_array(np.asarray(operand), f"constant_{len(self._constants)}"))
        return self._constants[-1].name

    def _operate(self, kind: str, first: Value, *others: Any, **attributes: Any) -> Value:
        name = f"value_{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, [*map(self._name, (first, *others))], [name], **attributes))
        return Value(name, first.words)

    def input(self, name: str, words: int, width: int, limit: float = 1) -> Value:
        self._inputs.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, [words, width]))
        return Value(name, words)

    def dense(self, layer: Layer, x: Value, limit: float) -> Value:
        if self._precision == "float":
            return self._operate("Gemm", x, layer.weights, layer.bias, transB=1)
        scale = np.abs(layer.weights).max() / np.float32(63)  # 7 bits, since its sums of pairs saturate on AVX2
        weights = np.round(layer.weights.T / scale).astype(np.int8)
        return self._operate("DynamicQuantizeMatMul", x, weights, scale, np.int8(0), layer.bias, domain=MICROSOFT)

    def window(self, x: Value, behind: int, ahead: int) -> Value:
        near = np.arange(x.words)[:, None] + np.arange(behind + 1 + ahead)
        return self._operate("Gather", self._operate("Pad", x, [behind, 0, ahead, 0]), near)

    def gru(self, x: Value, from_input: Layer, from_state: Layer, reverse: bool) -> Value:
        steps, width = self._operate("Reshape", x, [x.words, 1, -1]), from_state.weights.shape[1]
        weights = in_onnx_order(from_input.weights), in_onnx_order(from_state.weights)
        bias = np.hstack([in_onnx_order(from_input.bias), in_onnx_order(from_state.bias)])
        direction = "reverse" if reverse else "forward"
        states = self._operate(
            "GRU", steps, *weights, bias, hidden_size=width, direction=direction, linear_before_reset=1
        )
        return self._operate("Reshape", states, [x.words, width])

    def joined(self, *parts: Value) -> Value:
        return self._operate("Concat", *parts, axis=1)

    def largest(self, x: Value) -> Value:
        return self._operate("ReduceMax", x, axes=[0])._replace(words=1)

    def to_bytes(self, outputs: dict[str, Value]) -> bytes:
        names = {value.name: name for name, value in outputs.items()}
        for node in self._nodes:
            node.output[0] = names.get(node.output[0], node.output[0])
        declared = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in outputs]
        graph = helper.make_graph(self._nodes, "pyrnnlu", self._inputs, declared, self._constants)
        versions = [helper.make_opsetid("", 17), helper.make_opsetid(MICROSOFT, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=8).SerializeToString()
