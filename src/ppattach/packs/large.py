"""A part of the large model. It holds what we trained; the encoder's own weights are borrowed."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppattach.packs.encoder import Encoder
from ppattach.packs.pack import Pack
from ppattach.packs.profile import Profile
from ppattach.packs.writing import write_record

KIND = "large"
BLOCK = 128  # values of the encoder that share a step between their 8-bit levels
# Endings of tensors' names: an adapter's two factors, and the two halves of an 8-bit matrix.
UP, DOWN, LEVELS, STEPS = ".up", ".down", ".levels", ".steps"

Floats = NDArray[np.float32]


@dataclass(frozen=True)
class Borrowed:
    """The tensors that the graph takes from the encoder's file, by their names there."""

    embeddings: str
    tensors: list[str]
    matrices: list[str]  # those of the tensors that are multiplied in 8 bits
    checksum: int  # of the tensors


class LargePack(Pack):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder, None)
        self.encoder = Encoder(**self.manifest["encoder"])
        self.doubt_below: float = self.manifest["mixing"]["doubt_below"]
        self.share: float = self.manifest["mixing"]["share"]

    def serves(self, profile: Profile) -> bool:
        is_alike = self.manifest["other_languages"] == profile.marker_side
        return is_alike or profile.code in self.manifest["languages"]

    def graph(self) -> bytes:
        return self.data("network.onnx")

    def borrowed(self) -> Borrowed:
        return Borrowed(**self.record("borrowed.json.gz"))

    def tensors(self) -> dict[str, NDArray[Any]]:
        with np.load(self.path("tensors.npz"), allow_pickle=False) as stored:
            tensors = dict(stored)
        for name in [name.removesuffix(LEVELS) for name in tensors if name.endswith(LEVELS)]:
            tensors[name] = tensors.pop(name + LEVELS) * tensors.pop(name + STEPS)
        return tensors


def write_network(
    folder: Path, graph: bytes, tensors: Mapping[str, Floats], borrowed: Borrowed
) -> None:
    stored: dict[str, Any] = {}
    for name, tensor in tensors.items():
        if tensor.ndim == 1:
            stored[name] = tensor
        else:
            longest = int(np.argmax(tensor.shape[::-1]))
            stored[name + LEVELS], stored[name + STEPS] = quantised(tensor, -1 - longest)
    np.savez_compressed(folder / "tensors.npz", **stored)
    (folder / "network.onnx").write_bytes(graph)
    write_record(folder / "borrowed.json.gz", asdict(borrowed))


def quantised(tensor: Floats, axis: int = -1) -> tuple[NDArray[np.int8], Floats]:
    """8-bit levels, and the step between them for each row along the axis."""
    steps = np.maximum(np.abs(tensor).max(axis, keepdims=True), np.float32(1e-12)) / 127
    return np.rint(tensor / steps).astype(np.int8), steps
