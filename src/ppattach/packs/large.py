"""A part of the large model. It holds what we trained; the encoder's own weights are borrowed."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from ppattach.packs.encoder import Encoder
from ppattach.packs.pack import Pack
from ppattach.packs.profile import Profile
from ppattach.packs.tensors import Floats, read_tensors, write_tensors
from ppattach.packs.writing import write_record

KIND = "large"
BLOCK = 128  # values of the encoder that share a step between their 8-bit levels
UP, DOWN = ".up", ".down"  # the endings of the names of an adapter's two factors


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
        return read_tensors(self.path("tensors.npz"))


def write_network(
    folder: Path, graph: bytes, tensors: Mapping[str, Floats], borrowed: Borrowed
) -> None:
    write_tensors(folder / "tensors.npz", tensors)
    (folder / "network.onnx").write_bytes(graph)
    write_record(folder / "borrowed.json.gz", asdict(borrowed))
