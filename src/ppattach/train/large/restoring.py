"""A published part of the large model as a torch network again, to label text with.

In batches, and in bfloat16 or 8 bits, it is much faster than the pack's graph. It can use a GPU.
"""

import torch
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn

from ppattach.packs.large import DOWN, LargePack
from ppattach.train.examples import KINDS
from ppattach.train.large.eight_bits import EightBitLinear
from ppattach.train.large.export import own_weights
from ppattach.train.large.network import LargeNetwork
from ppattach.train.large.settings import Design
from ppattach.train.precision import best_device, is_fastest_in_eight_bits
from ppattach.train.targets import Inventory


@torch.no_grad()
def restored(part: LargePack) -> LargeNetwork:
    tensors = {name: torch.from_numpy(array) for name, array in part.tensors().items()}
    styles = ["" for _ in tensors["head.style_embeddings.weight"]]
    inventory = Inventory({kind: part.labels[kind] for kind in KINDS}, styles)
    network = LargeNetwork(part.encoder.folder(), _design(part, tensors), inventory)
    for name, weight in own_weights(network, part.borrowed().embeddings).items():
        weight.copy_(tensors[name])
    for name, layer in list(network.named_modules()):
        if isinstance(layer, LoraLayer):
            layer.merge()
            if is_fastest_in_eight_bits() and isinstance(layer.base_layer, nn.Linear):
                network.set_submodule(name, EightBitLinear(layer.base_layer))
    return network.to(best_device()).eval()


def _design(part: LargePack, tensors: dict[str, Tensor]) -> Design:
    ranks = [
        len(tensor) for name, tensor in tensors.items() if name.endswith(f"query.weight{DOWN}")
    ]
    return Design(
        encoder=part.encoder.name,
        layers=len(ranks),
        mixed_layers=len(tensors["head.mix"]),
        rank=ranks[0],
        arc_size=len(tensors["head.scorer.query.weight"]),
        relation_size=tensors["head.scorer.relations.weight"].shape[1],
    )
