"""The network for tflite-runtime and LiteRT. They have no GRU operator, so the steps are unrolled."""

from typing import Any

import numpy as np

from pyrnnlu.export.tflite_graph import Graph, Quantization, Shape, Tensor
from pyrnnlu.export.weights import Layer

PRECISIONS = "float", "int8 weights", "int8"
MOST_JOINED = 4  # tflite-runtime's XNNPACK takes no wider concatenation
GATE_SUMS, CANDIDATE_SUMS = 8, 4  # the ranges that int8 has to cover


class LiteBuilder:
    def __init__(self, precision: str) -> None:
        self._graph, self._precision = Graph(), precision
        self._kind = "int8" if precision == "int8" else "float32"
        self._constants: dict[int, tuple[Layer, Tensor, Tensor]] = {}  # steps share their weights
        self._scales: dict[Tensor, float] = {}

    def _quantization(self, limit: float, zero: int = 0) -> Quantization | None:
        return (limit / 128, zero) if self._precision == "int8" else None

    def _tensor(self, shape: Shape, limit: float = 1, zero: int = 0) -> Tensor:
        tensor = self._graph.tensor(shape, self._kind, self._quantization(limit, zero))
        self._scales[tensor] = limit / 128
        return tensor

    def _pair(self, name: str, first: Tensor, second: Tensor, limit: float, **fields: Any) -> Tensor:
        options = {f"{name.title()}Options": fields}
        return self._graph.operate(name, [first, second], self._tensor(first.shape, limit), **options)

    def _words(self, x: Tensor, first: int, count: int) -> Tensor:
        shape, graph = (count, x.shape[1]), self._graph
        operands = x, graph.integers([first, 0]), graph.integers(shape)
        return x if shape == x.shape else graph.operate("SLICE", operands, self._tensor(shape, 128 * self._scales[x]))

    def _weights(self, layer: Layer, x: Tensor) -> tuple[Tensor, Tensor]:
        graph, scale = self._graph, float(np.abs(layer.weights).max()) / 127 or 1
        if self._precision == "float":
            return graph.constant(layer.weights), graph.constant(layer.bias)
        weights = graph.constant(np.round(layer.weights / scale).astype(np.int8), (scale, 0))
        if self._precision == "int8 weights":
            return weights, graph.constant(layer.bias)
        scale *= self._scales[x]
        return weights, graph.constant(np.round(layer.bias / scale).astype(np.int32), (scale, 0))

    def input(self, name: str, words: int, width: int, limit: float = 1) -> Tensor:
        tensor = self._graph.input(name, (words, width), self._kind, self._quantization(limit))
        self._scales[tensor] = limit / 128
        return tensor

    def dense(self, layer: Layer, x: Tensor, limit: float) -> Tensor:
        if id(layer) not in self._constants:
            self._constants[id(layer)] = layer, *self._weights(layer, x)
        operands, sums = (x, *self._constants[id(layer)][1:]), self._tensor((x.shape[0], len(layer.bias)), limit)
        return self._graph.operate("FULLY_CONNECTED", operands, sums, FullyConnectedOptions={})

    def window(self, x: Tensor, behind: int, ahead: int) -> Tensor:
        (words, width), graph = x.shape, self._graph
        margins = graph.constant(np.array([[behind, ahead], [0, 0]], np.int32))
        padded = graph.operate("PAD", [x, margins], self._tensor((behind + words + ahead, width)))
        return self.joined(*(x if at == behind else self._words(padded, at, words) for at in range(behind + 1 + ahead)))

    def gru(self, x: Tensor, from_input: Layer, from_state: Layer, reverse: bool) -> Tensor:
        graph, width = self._graph, from_state.weights.shape[1]
        parts = (slice(2 * width), GATE_SUMS), (slice(2 * width, None), CANDIDATE_SUMS)
        of_words = [self.dense(from_input.rows(rows), x, limit) for rows, limit in parts]
        recurrent = [(from_state.rows(rows), limit) for rows, limit in parts]
        state, states = self.input(f"zeros_{reverse}", 1, width), {}
        for at in sorted(range(x.shape[0]), reverse=reverse):
            to_gates, to_candidate = (self._words(sums, at, 1) for sums in of_words)
            state_gates, state_candidate = (self.dense(layer, state, limit) for layer, limit in recurrent)
            gates, reset, keep = (self._tensor((1, size), 0.5, -128) for size in (2 * width, width, width))
            graph.operate("LOGISTIC", [self._pair("ADD", to_gates, state_gates, GATE_SUMS)], gates)
            graph.operate("SPLIT", [graph.integers(1), gates], reset, keep, SplitOptions={"numSplits": 2})
            recalled = self._pair("MUL", reset, state_candidate, CANDIDATE_SUMS)
            sums = self._pair("ADD", to_candidate, recalled, CANDIDATE_SUMS)
            candidate = graph.operate("TANH", [sums], self._tensor((1, width)))
            kept = self._pair("MUL", keep, self._pair("SUB", state, candidate, 2), 2)
            state = states[at] = self._pair("ADD", candidate, kept, 1)
        return self.joined(*(states[at] for at in sorted(states)), axis=0)

    def joined(self, *parts: Tensor, axis: int = 1) -> Tensor:
        if len(parts) > MOST_JOINED:
            groups = (parts[at : at + MOST_JOINED] for at in range(0, len(parts), MOST_JOINED))
            return self.joined(*(self.joined(*group, axis=axis) for group in groups), axis=axis)
        if len(parts) == 1:
            return parts[0]
        shape = list(parts[0].shape)
        shape[axis] = sum(part.shape[axis] for part in parts)
        return self._graph.operate(
            "CONCATENATION", parts, self._tensor(tuple(shape)), ConcatenationOptions={"axis": axis}
        )

    def largest(self, x: Tensor) -> Tensor:
        operands, largest = (x, self._graph.integers([0])), self._tensor((1, x.shape[1]))
        return self._graph.operate("REDUCE_MAX", operands, largest, ReducerOptions={"keepDims": True})

    def to_bytes(self, outputs: dict[str, Tensor]) -> bytes:
        return self._graph.to_bytes(outputs)
