"""A language's trained data: weights and counts, never text and never a pickle."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from ppattach.errors import PpattachError
from ppattach.packs.manifest import damaged, file_checksum, read_manifest
from ppattach.packs.profile import FOLDER, Profile


class Pack:
    def __init__(self, folder: Path, code: str | None) -> None:
        self.folder, self.name = folder, f"{code} pack"
        self.manifest = read_manifest(folder, "pack", code)
        self._unverified = dict(self.manifest.get("checksums", {}))

    @property
    def labels(self) -> dict[str, list[str]]:
        """The classes that its network tells apart, in the order of the network's outputs."""
        return dict(self.manifest["labels"])

    def path(self, name: str) -> Path:
        """A file is verified when it is first used, so a run pays only for what it reads."""
        if (expected := self._unverified.get(name)) is not None:
            if file_checksum(self.folder / name) != expected:
                raise damaged(self.folder, "pack", f"{name} has changed")
            self._unverified.pop(name, None)
        return self.folder / name

    def has(self, name: str) -> bool:
        return name in self.manifest["files"]

    def array(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.path(name), mmap_mode="r", allow_pickle=False))

    def data(self, name: str) -> bytes:
        return self.path(name).read_bytes()

    def record(self, name: str) -> Any:
        return read_record(self.path(name))


def read_record(path: Path) -> Any:
    data = path.read_bytes()
    return orjson.loads(gzip.decompress(data) if path.suffix == ".gz" else data)


def find_pack(profile: Profile) -> Pack | None:
    """The fast pack beside the profile, if the language has one."""
    folder = profile.folder / "pack"
    return Pack(folder, profile.code) if folder.is_dir() else None


def position_pack(profile: Profile) -> Pack:
    """The weights that serve any language of this word order that has no pack of its own."""
    code = f"marker-{profile.marker_side}"
    if not (FOLDER / code / "pack").is_dir():
        raise PpattachError(
            f"this build has no weights for {profile.name}'s word order, as they are "
            "non-commercial; install the build that includes Basque"
        )
    return Pack(FOLDER / code / "pack", code)
