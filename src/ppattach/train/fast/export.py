"""Writes the trained network as 8-bit ONNX, with its table of embeddings."""

import logging
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ppattach.packs.writing import write_record
from ppattach.parsing.runtime import import_onnxruntime
from ppattach.train.fast.network import Body, FastNetwork
from ppattach.train.fast.pinning import pinned, pinned_inputs
from ppattach.train.scorer import outputs
from ppattach.train.tracing import traced

# Only these read pinned inputs. The other layers are small, and stay in float32.
_INT8_LAYERS = ("/layers.", "/roles/", "/tags/")


class _Inference(nn.Module):
    def __init__(self, body: Body, biases: Tensor) -> None:
        super().__init__()
        self.body, self.biases = pinned(body), biases

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        return outputs(self.body(pinned_inputs(words)), self.biases)


def export_network(network: FastNetwork, biases: Tensor, folder: Path) -> None:
    _write_graph(network.body, biases, folder / "network.onnx")
    embeddings = network.embeddings.weight.detach().cpu().numpy()
    step = float(np.abs(embeddings).max() / 127)
    np.save(folder / "embeddings.npy", np.round(embeddings / step).astype(np.int8))
    write_record(folder / "network.json", {"embedding_step": step})


def _write_graph(body: Body, biases: Tensor, path: Path) -> None:
    axes = {0: "sentences", 1: "words"}
    model = traced(
        _Inference(body, biases),
        {"words": torch.zeros(2, 7, body.inputs)},
        {"words": axes, "chances": axes | {2: "words"}, "labels": axes},
        weights=True,
    )
    import_onnxruntime()
    from onnxruntime.quantization import quantize_dynamic

    names = [node.name for node in model.graph.node]
    logging.disable(logging.WARNING)  # it advises steps that this graph does not need
    try:
        quantize_dynamic(
            model,
            path,
            ["LSTM", "MatMul"],
            per_channel=True,
            # Seven-bit weights cannot overflow the 16-bit sums of processors without VNNI.
            reduce_range=True,
            nodes_to_quantize=[name for name in names if any(p in name for p in _INT8_LAYERS)],
        )
    finally:
        logging.disable(logging.NOTSET)
