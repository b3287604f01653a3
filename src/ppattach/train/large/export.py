"""Writes the network as an ONNX graph with no weights, and our own weights beside it."""

import zlib
from collections.abc import Iterable
from copy import deepcopy
from pathlib import Path

import numpy as np
import onnx
import torch
from numpy.typing import NDArray
from onnx import helper
from safetensors import safe_open
from torch import Tensor, nn

from ppattach.packs.encoder import WEIGHTS
from ppattach.packs.large import BLOCK, DOWN, UP, Borrowed
from ppattach.packs.tensors import LEVELS, STEPS
from ppattach.train.large.network import Head, LargeNetwork, load_encoder
from ppattach.train.scorer import outputs
from ppattach.train.tracing import traced

_EMBEDDINGS = "embeddings.word_embeddings.weight"
_ADAPTERS = {".lora_B.default.weight": UP, ".lora_A.default.weight": DOWN}


class _Inference(nn.Module):
    """One sentence, so nothing is padded or masked. The adapters are merged in at loading."""

    def __init__(self, encoder: nn.Module, head: Head, biases: Tensor) -> None:
        super().__init__()
        self.encoder, self.head, self.biases = encoder, head, biases

    def forward(self, embeddings: Tensor, pooling: Tensor) -> tuple[Tensor, Tensor]:
        layers = [self.encoder.get_submodule("embeddings")(inputs_embeds=embeddings)]
        for layer in self.encoder.get_submodule("encoder.layer").children():
            layers.append(layer(layers[-1]))
        return outputs(self.head(layers, pooling, torch.zeros(1, dtype=torch.long)), self.biases)


def exported(
    network: LargeNetwork, folder: Path, biases: Tensor
) -> tuple[bytes, dict[str, NDArray[np.float32]], Borrowed]:
    """The graph, our weights, and what the graph takes from the encoder in `folder`."""
    config = network.encoder.config
    encoder = load_encoder(folder, config.num_hidden_layers, torch.float32)
    model = _traced(_Inference(encoder, deepcopy(network.head).cpu(), biases), config.hidden_size)
    with safe_open(folder / WEIGHTS, "numpy") as file:
        embeddings = embeddings_name(file.keys())
        tensors = _rename(model.graph, embeddings.removesuffix(_EMBEDDINGS))
        checksum = 0
        for name in tensors:
            checksum = zlib.crc32(file.get_tensor(name).astype(np.float32), checksum)
    matrices = _multiply_in_int8(model, set(tensors))
    _leave_weights_outside(model.graph)
    weights = own_weights(network, embeddings)
    arrays = {name: weight.detach().cpu().numpy() for name, weight in weights.items()}
    return model.SerializeToString(), arrays, Borrowed(embeddings, tensors, matrices, checksum)


def own_weights(network: LargeNetwork, embeddings: str) -> dict[str, Tensor]:
    """By their names in a pack. An adapter is named after its matrix in the encoder's file."""
    prefix = embeddings.removesuffix(_EMBEDDINGS)
    weights: dict[str, Tensor] = dict(network.head.named_parameters("head"))
    for name, weight in network.encoder.named_parameters():
        for ending, part in _ADAPTERS.items():
            if name.endswith(ending):
                weights[f"{prefix}{name.removesuffix(ending)}.weight{part}"] = weight
    return weights


def embeddings_name(names: Iterable[str]) -> str:
    """That of the table of pieces, among the names in an encoder's file."""
    return next(name for name in names if name.endswith(_EMBEDDINGS))


def _traced(module: _Inference, width: int) -> onnx.ModelProto:
    inputs = {"embeddings": torch.zeros(1, 9, width), "pooling": torch.zeros(1, 5, 9)}
    axes = {
        "embeddings": {1: "pieces"},
        "pooling": {1: "words", 2: "pieces"},
        "chances": {1: "words", 2: "words"},
        "labels": {1: "words"},
    }
    return traced(module, inputs, axes, weights=False)


def _rename(graph: onnx.GraphProto, prefix: str) -> list[str]:
    """Gives the encoder's weights the names that they have in its file, and lists those."""
    names = {}
    for weight in graph.input:
        if weight.name.startswith("encoder."):
            name = prefix + weight.name.removeprefix("encoder.")
            names[weight.name], weight.name = name, name
    for node in graph.node:
        node.input[:] = [names.get(name, name) for name in node.input]
    return list(names.values())


def _multiply_in_int8(model: onnx.ModelProto, tensors: set[str]) -> list[str]:
    """Changes the encoder's linear layers to 8 bits, twice as fast, and lists their weights.

    Inputs are scaled in blocks, as one scale for all is ruined by RoBERTa's few huge channels.
    """
    graph = model.graph
    inputs = {weight.name: weight for weight in graph.input}
    fitting = {name for name in tensors if _shape(inputs[name])[-1] % BLOCK == 0}
    turns = [n for n in graph.node if n.op_type == "Transpose" and n.input[0] in fitting]
    users = {node.input[1]: node for node in graph.node if node.op_type == "MatMul"}
    matrices = [turn.input[0] for turn in turns]
    for turn, name in zip(turns, matrices, strict=True):
        rows, columns = _shape(inputs[name])
        user, blocks = users[turn.output[0]], [rows, columns // BLOCK]
        product = helper.make_node(
            "MatMulNBits",
            [user.input[0], name + LEVELS, name + STEPS],
            list(user.output),
            domain="com.microsoft",
            N=rows,
            K=columns,
            bits=8,
            block_size=BLOCK,
            accuracy_level=4,
        )
        user.CopyFrom(product)
        graph.node.remove(turn)
        graph.input.remove(inputs[name])
        graph.input.extend(
            [
                helper.make_tensor_value_info(
                    name + LEVELS, onnx.TensorProto.UINT8, [*blocks, BLOCK]
                ),
                helper.make_tensor_value_info(name + STEPS, onnx.TensorProto.FLOAT, blocks),
            ]
        )
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))
    return matrices


def _leave_weights_outside(graph: onnx.GraphProto) -> None:
    """As constants that the session is given, which it can prepare once, unlike inputs."""
    for weight in graph.input[2:]:
        kind = weight.type.tensor_type.elem_type
        tensor = graph.initializer.add(name=weight.name, data_type=kind, dims=_shape(weight))
        tensor.data_location = onnx.TensorProto.EXTERNAL
        tensor.external_data.add(key="location", value="given")
    del graph.input[2:]


def _shape(value: onnx.ValueInfoProto) -> list[int]:
    return [axis.dim_value for axis in value.type.tensor_type.shape.dim]
