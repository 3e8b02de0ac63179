"""Builds an encoder, an 8-bit ONNX file, from DeBERTa-v3 and our adapter, without torch.

llama.cpp does not run DeBERTa. The graph takes one unpadded pair of under MAX_TOKENS tokens, a
length at which DeBERTa's relative positions are not yet bucketed.
"""

import json
from collections.abc import Iterator
from functools import reduce
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors import SafetensorError
from safetensors.numpy import load_file

from mootmap.core.errors import ModelError
from mootmap.core.files import replacing
from mootmap.core.models.catalog import encoder_path
from mootmap.core.models.encoder import MAX_TOKENS, embeddings_path
from mootmap.core.progress import Progress

Weights = dict[str, NDArray[np.float32]]
KEPT = 2
"""Retrained encoders, of 100 MB each. An older one is made again if it is needed."""
ROTATION = reduce(np.kron, [np.array([[1, 1], [1, -1]])] * 6).astype(np.float32) / 8
"""An orthogonal Hadamard matrix, which spreads one channel's outlier over 64."""


def build_encoder(base: Path, adapter: Path, out: Path) -> Iterator[Progress]:
    try:
        weights, config = (
            load_file(base / "model.safetensors"),
            json.loads((base / "config.json").read_bytes()),
        )
    except (SafetensorError, ValueError) as error:
        raise ModelError(
            "the files are damaged; run `mootmap models remove` to fetch them afresh"
        ) from error
    _merge(weights, load_file(adapter))
    graph, layers = _Graph(weights, config), config["num_hidden_layers"]
    hidden = graph.norm("embeddings", "deberta.embeddings.LayerNorm")
    for layer in range(layers):
        yield Progress(f"Preparing {base.name.rpartition('--')[2]}", layer, layers)
        hidden = graph.layer(hidden, f"deberta.encoder.layer.{layer}", is_last=layer == layers - 1)
    pooled = graph.op("Gelu", graph.linear(hidden, "pooler.dense"))
    logits = graph.op(
        "Gemm", pooled, weights["classifier.weight"], weights["classifier.bias"], transB=1
    )
    with replacing(embeddings_path(out)) as scratch, scratch.open("wb") as file:
        np.save(file, weights["deberta.embeddings.word_embeddings.weight"].astype(np.float16))
    with replacing(out) as scratch:
        scratch.write_bytes(graph.model(logits, pooled).SerializeToString())
    built = sorted(out.parent.glob("encoder-*.onnx"), key=lambda file: file.stat().st_mtime)
    for outdated in set(built[:-KEPT]) - {encoder_path()}:
        outdated.unlink()


def _merge(weights: Weights, adapter: Weights) -> None:
    """The adapter has LoRA factors of scale 1, and whole tensors that replace the base's."""
    for name, tensor in adapter.items():
        if ".lora_A." in name:
            update = adapter[name.replace("lora_A", "lora_B")].astype(np.float32) @ tensor.astype(
                np.float32
            )
            weights[name.replace(".lora_A.", ".")] += update
        elif ".lora_B." not in name:
            weights[name] = tensor.astype(np.float32)


class _Graph:
    def __init__(self, weights: Weights, config: dict[str, Any]) -> None:
        self._weights, self._epsilon = weights, config["layer_norm_eps"]
        self._heads, self._width = config["num_attention_heads"], config["hidden_size"]
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        middle = config["position_buckets"]
        table = weights["deberta.encoder.rel_embeddings.weight"][
            middle - MAX_TOKENS : middle + MAX_TOKENS
        ]
        table = (table - table.mean(1, keepdims=True)) / np.sqrt(
            table.var(1, keepdims=True) + self._epsilon
        )
        self._positions = (
            table * weights["deberta.encoder.LayerNorm.weight"]
            + weights["deberta.encoder.LayerNorm.bias"]
        )
        self._offsets = self.op("Expand", "offsets", np.array([self._heads, 1, 1]))
        self._offsets_by_key = self.op("Transpose", self._offsets, perm=[0, 2, 1])

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        """Add an operator, whose inputs are names or constants. Returns its output's name."""
        names = []
        for value in inputs:
            if not isinstance(value, str):
                self._constants.append(
                    numpy_helper.from_array(value, f"constant{len(self._constants)}")
                )
            names.append(value if isinstance(value, str) else self._constants[-1].name)
        self._nodes.append(
            helper.make_node(kind, names, [f"value{len(self._nodes)}"], **attributes)
        )
        return str(self._nodes[-1].output[0])

    def norm(self, x: str, name: str) -> str:
        weights = self._weights
        return self.op(
            "LayerNormalization",
            x,
            weights[f"{name}.weight"],
            weights[f"{name}.bias"],
            epsilon=self._epsilon,
        )

    def linear(self, x: str, name: str) -> str:
        """In 8 bits. Against outliers, both sides are rotated and each token is scaled apart."""
        plain = self._weights[f"{name}.weight"]
        weight = (plain.reshape(-1, len(ROTATION)) @ ROTATION).reshape(plain.shape).T
        scales = np.abs(weight).max(axis=0) / 127 + 1e-12
        quantized = np.ascontiguousarray(np.rint(weight / scales) + 128, np.uint8)
        zeros = np.full(len(scales), 128, np.uint8)
        op = self.op
        x = op("MatMul", op("Reshape", x, np.array([-1, len(ROTATION)])), ROTATION)
        x = op("Reshape", x, np.array([-1, len(weight)]))
        size = op("ReduceMax", op("Abs", x), np.array([1]))
        product = op(
            "DynamicQuantizeMatMul",
            op("Div", x, size),
            quantized,
            scales,
            zeros,
            domain="com.microsoft",
        )
        return op("Add", op("Mul", product, size), self._weights[f"{name}.bias"])

    def layer(self, x: str, name: str, is_last: bool) -> str:
        attended = self._attention(x, f"{name}.attention.self")
        if is_last:  # Only the first token is classified.
            x, attended = (self.op("Gather", value, np.array([0])) for value in (x, attended))
        x = self._residual(x, attended, f"{name}.attention.output")
        return self._residual(
            x, self.op("Gelu", self.linear(x, f"{name}.intermediate.dense")), f"{name}.output"
        )

    def _residual(self, x: str, update: str, name: str) -> str:
        return self.norm(
            self.op("Add", x, self.linear(update, f"{name}.dense")), f"{name}.LayerNorm"
        )

    def _attention(self, x: str, name: str) -> str:
        """Content to content, content to position, and position to content."""
        op = self.op
        query, key, value = (
            op(
                "Transpose",
                op(
                    "Reshape", self.linear(x, f"{name}.{part}_proj"), np.array([0, self._heads, -1])
                ),
                perm=[1, 0, 2],
            )
            for part in ("query", "key", "value")
        )
        content = op("MatMul", query, op("Transpose", key, perm=[0, 2, 1]))
        to_position = op(
            "GatherElements",
            op("MatMul", query, self._projected(f"{name}.key_proj")),
            self._offsets,
            axis=2,
        )
        by_key = op(
            "GatherElements",
            op("MatMul", key, self._projected(f"{name}.query_proj")),
            self._offsets_by_key,
            axis=2,
        )
        scores = op("Sum", content, to_position, op("Transpose", by_key, perm=[0, 2, 1]))
        scale = np.array((3 * self._width / self._heads) ** -0.5, np.float32)
        mixed = op("MatMul", op("Softmax", op("Mul", scores, scale)), value)
        return op("Reshape", op("Transpose", mixed, perm=[1, 0, 2]), np.array([0, -1]))

    def _projected(self, name: str) -> NDArray[np.float32]:
        projected = (
            self._positions @ self._weights[f"{name}.weight"].T + self._weights[f"{name}.bias"]
        )
        return np.ascontiguousarray(
            projected.T.reshape(self._heads, -1, 2 * MAX_TOKENS), np.float32
        )

    def model(self, *results: str) -> onnx.ModelProto:
        inputs = [
            helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, ["tokens", self._width]),
            helper.make_tensor_value_info("offsets", TensorProto.INT64, ["tokens", "tokens"]),
        ]
        outputs = [
            helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, None]) for name in results
        ]
        graph = helper.make_graph(self._nodes, "pair encoder", inputs, outputs, self._constants)
        operators = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=10)
