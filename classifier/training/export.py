"""Saving Keras weights, and rebuilding their layers as an ONNX graph with fused recurrent nodes.

Weights are stored in half precision, which halves what ships; the arithmetic is in single precision.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

from geocordon.classifier.training.backend import keras

_KERAS_WEIGHTS = "keras.npz"
_ACTIVATIONS = {"relu": "Relu", "tanh": "Tanh", "sigmoid": "Sigmoid", "softmax": "Softmax"}
_LSTM_GATES = (0, 3, 1, 2)  # Keras keeps input, forget, cell, output; ONNX wants input, output, forget, cell


def save_keras(model: keras.Model, folder: Path) -> None:
    np.savez_compressed(folder / _KERAS_WEIGHTS, *(part.astype(np.float16) for part in model.get_weights()))


def load_keras(model: keras.Model, folder: Path) -> None:
    with np.load(folder / _KERAS_WEIGHTS) as saved:
        model.set_weights([part.astype(np.float32) for part in saved.values()])


class Graph:
    """An ONNX graph in the making. Values are passed by name; sequences are (step, batch, feature)."""

    def __init__(self) -> None:
        self._inputs: list[onnx.ValueInfoProto] = []
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []

    def input(self, name: str, shape: Sequence[int | str], *, integer: bool = False) -> str:
        kind = TensorProto.INT32 if integer else TensorProto.FLOAT
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        return self._node(kind, inputs, 0, attributes)

    def integers(self, *values: int) -> str:
        return self._constant(np.array(values, np.int64))

    def embedding(self, layer: keras.Layer, indices: str) -> str:
        return self.op("Gather", self._weights(layer.get_weights()[0]), indices)

    def dense(self, layer: keras.Layer, values: str) -> str:
        kernel, bias = map(self._weights, layer.get_weights())
        summed = self.op("Add", self.op("MatMul", values, kernel), bias)
        activation = layer.activation.__name__
        return summed if activation == "linear" else self.op(_ACTIVATIONS[activation], summed)

    def recurrent(self, layer: keras.Layer, steps: str, lengths: str) -> str:
        """Add an LSTM or GRU, alone or in Bidirectional, giving every step or the last as the layer does."""
        both_ways = isinstance(layer, keras.layers.Bidirectional)
        ways = [layer.forward_layer, layer.backward_layer] if both_ways else [layer]
        attributes = {"hidden_size": ways[0].units, "direction": "bidirectional" if both_ways else "forward"}
        kind, convert = "LSTM", _lstm_weights
        if isinstance(ways[0], keras.layers.GRU):
            kind, convert = "GRU", _gru_weights
            attributes["linear_before_reset"] = 1
        weights = [self._weights(np.stack(part)) for part in zip(*map(convert, ways), strict=True)]
        inputs = (steps, *weights, lengths)
        if layer.return_sequences:
            by_way = self.op("Transpose", self._node(kind, inputs, 0, attributes), perm=(0, 2, 1, 3))
            return self.op("Reshape", by_way, self.integers(0, 0, -1))
        by_way = self.op("Transpose", self._node(kind, inputs, 1, attributes), perm=(1, 0, 2))
        return self.op("Reshape", by_way, self.integers(0, -1))

    def save(self, path: Path, output: str, shape: Sequence[int | str]) -> None:
        outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, shape)]
        graph = helper.make_graph(self._nodes, path.stem, self._inputs, outputs, self._constants)
        model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
        onnx.checker.check_model(model)
        onnx.save(model, path)

    def _node(self, kind: str, inputs: Sequence[str], wanted: int, attributes: dict[str, Any]) -> str:
        name = f"{kind}{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [""] * wanted + [name], **attributes))
        return name

    def _constant(self, values: np.ndarray) -> str:
        self._constants.append(numpy_helper.from_array(values, f"constant{len(self._constants)}"))
        return str(self._constants[-1].name)

    def _weights(self, values: np.ndarray) -> str:
        return self.op("Cast", self._constant(values.astype(np.float16)), to=TensorProto.FLOAT)


def _lstm_weights(layer: keras.Layer) -> list[np.ndarray]:
    kernel, recurrent, bias = (
        np.concatenate([np.split(part.T, 4)[gate] for gate in _LSTM_GATES]) for part in layer.get_weights()
    )
    return [kernel, recurrent, np.concatenate([bias, np.zeros_like(bias)])]


def _gru_weights(layer: keras.Layer) -> list[np.ndarray]:
    kernel, recurrent, biases = layer.get_weights()
    return [kernel.T, recurrent.T, biases.ravel()]
