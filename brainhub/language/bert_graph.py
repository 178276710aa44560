"""Writes a BERT model as an ONNX graph with int8 weights, without torch."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper
from safetensors import safe_open

_RUNTIME_OPS = "com.microsoft"
# Processors without VNNI add two 8-bit products in 16 bits, which overflows unless weights keep to 7.
_WEIGHT_RANGE = 63
_TABLE_RANGE = 127
_TABLE_ROWS_AT_ONCE = 8192


def write_model(*, weights_file: Path, config: dict[str, Any], target: Path) -> None:
    """Write the table of word vectors, and the graph that turns one text's word vectors into its token states."""
    with safe_open(weights_file, framework="numpy") as weights:
        graph = _Graph(weights, config)
        table = weights.get_slice(f"{graph.prefix}embeddings.word_embeddings.weight")
        rows = table.get_shape()[0]
        parts = [
            _quantize(table[start : min(start + _TABLE_ROWS_AT_ONCE, rows)], _TABLE_RANGE)
            for start in range(0, rows, _TABLE_ROWS_AT_ONCE)
        ]
        np.save(target / "words.npy", np.concatenate([values for values, _ in parts]))
        np.save(target / "word_scales.npy", np.concatenate([scales for _, scales in parts]))
        onnx.save(graph.build(), target / "model.onnx")


def _quantize(matrix: np.ndarray, limit: int) -> tuple[np.ndarray, np.ndarray]:
    """Whole numbers up to `limit`, and the scale of each row."""
    matrix = matrix.astype(np.float32)
    scales = np.maximum(np.abs(matrix).max(axis=1, keepdims=True), 1e-12) / limit
    return np.rint(matrix / scales).astype(np.int8), scales


class _Graph:
    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self.weights = weights
        self.config = config
        self.prefix = "bert." if any(key.startswith("bert.") for key in weights.keys()) else ""  # noqa: SIM118
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def build(self) -> onnx.ModelProto:
        offsets = self.weight("embeddings.position_embeddings.weight")
        offsets = offsets + self.weight("embeddings.token_type_embeddings.weight")[0]
        positions = self.node("Gather", self.constant(offsets), "positions", domain="")
        states = self.add_and_normalize("words", positions, "embeddings.LayerNorm")
        for layer in range(self.config["num_hidden_layers"]):
            states = self.layer(states, f"encoder.layer.{layer}")

        shape: list[int | str] = [1, "tokens", self.config["hidden_size"]]
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, shape),
            helper.make_tensor_value_info("positions", TensorProto.INT64, ["tokens"]),
        ]
        outputs = [helper.make_tensor_value_info(states, TensorProto.FLOAT, shape)]
        graph = helper.make_graph(self.nodes, "bert", inputs, outputs, self.constants)
        opsets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME_OPS, 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def layer(self, states: str, name: str) -> str:
        projections = [self.dense(states, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attended = self.node("MultiHeadAttention", *projections, num_heads=self.config["num_attention_heads"])
        attended = self.dense(attended, f"{name}.attention.output.dense")
        states = self.add_and_normalize(attended, states, f"{name}.attention.output.LayerNorm")
        hidden = self.node("Gelu", self.dense(states, f"{name}.intermediate.dense"))
        return self.add_and_normalize(self.dense(hidden, f"{name}.output.dense"), states, f"{name}.output.LayerNorm")

    def dense(self, source: str, name: str) -> str:
        values, scales = _quantize(self.weight(f"{name}.weight"), _WEIGHT_RANGE)
        matrix, scale, bias = map(self.constant, (values.T, scales.ravel(), self.weight(f"{name}.bias")))
        return self.node("DynamicQuantizeMatMul", source, matrix, scale, "", bias)

    def add_and_normalize(self, source: str, skip: str, name: str) -> str:
        gain, bias = (self.constant(self.weight(f"{name}.{part}")) for part in ("weight", "bias"))
        total = self.node("Add", source, skip, domain="")
        return self.node("LayerNormalization", total, gain, bias, domain="", epsilon=self.config["layer_norm_eps"])

    def weight(self, name: str) -> np.ndarray:
        return self.weights.get_tensor(self.prefix + name).astype(np.float32)

    def constant(self, array: np.ndarray) -> str:
        name = f"constant_{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def node(self, operator: str, *inputs: str, domain: str = _RUNTIME_OPS, **attributes: Any) -> str:
        output = f"value_{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, inputs, [output], domain=domain, **attributes))
        return output
