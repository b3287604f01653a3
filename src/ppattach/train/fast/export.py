"""The trained network as a pack's files, with an 8-bit ONNX graph; and the way back."""

import logging
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from ppattach.packs.pack import Pack
from ppattach.packs.tensors import read_tensors, write_tensors
from ppattach.packs.vocabulary import Vocabulary
from ppattach.packs.writing import write_record
from ppattach.parsing.runtime import import_onnxruntime
from ppattach.train.examples import KINDS
from ppattach.train.fast.network import Body, FastNetwork
from ppattach.train.fast.pinning import pinned, pinned_inputs
from ppattach.train.fast.settings import Design
from ppattach.train.fast.vectors import StoredVectors
from ppattach.train.scorer import outputs
from ppattach.train.targets import Inventory
from ppattach.train.tracing import traced
from ppattach.train.tuning import device_of

# Only these read pinned inputs. The other layers are small, and stay in float32.
_INT8_LAYERS = ("/layers.", "/roles/", "/tags/", "/phrase/", "/wish/")
_BODY = "body.npz"  # the graph's weights as training needs them
_SHAPE = {"embedding_size", "hidden_size", "layers", "arc_size", "relation_size", "meaning_size"}


class _Inference(nn.Module):
    def __init__(self, body: Body, biases: Tensor) -> None:
        super().__init__()
        self.body, self.biases = pinned(body), biases

    def forward(self, words: Tensor) -> tuple[Tensor, Tensor]:
        return outputs(self.body(pinned_inputs(words)), self.biases)


def export_network(network: FastNetwork, biases: Tensor, folder: Path) -> None:
    _write_graph(network.body, biases, folder / "network.onnx")
    np.save(folder / "vectors.npy", network.vectors.packed(device_of(network)))
    embeddings = network.embeddings.weight.detach().cpu().numpy()
    step = float(np.abs(embeddings).max() / 127)
    np.save(folder / "embeddings.npy", np.round(embeddings / step).astype(np.int8))
    shape = network.design.model_dump(include=_SHAPE)
    write_record(folder / "network.json", {"embedding_step": step, "shape": shape})
    body = {name: weight.cpu().numpy() for name, weight in network.body.state_dict().items()}
    write_tensors(folder / _BODY, body)


@torch.no_grad()
def restored_network(pack: Pack) -> FastNetwork:
    """The pack's network, ready to learn more."""
    settings = pack.record("network.json")
    network = FastNetwork(
        Vocabulary(pack.record("words.json.gz")),
        StoredVectors(pack.array("vectors.npy")),
        Design(**settings["shape"]),
        Inventory({kind: pack.labels[kind] for kind in KINDS}, [""]),
    )
    embeddings = pack.array("embeddings.npy") * settings["embedding_step"]
    network.embeddings.weight.copy_(torch.from_numpy(embeddings))
    body = read_tensors(pack.path(_BODY))
    network.body.load_state_dict({name: torch.from_numpy(body[name]) for name in body})
    return network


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
    # It advises steps that this graph does not need, and would set up logging to do so.
    logging.root.addHandler(silence := logging.NullHandler())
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
        logging.root.removeHandler(silence)
