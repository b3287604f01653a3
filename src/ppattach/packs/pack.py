"""A language's trained data: weights and counts, never text and never a pickle."""

import gzip
from pathlib import Path
from typing import Any

import numpy as np
import orjson
from numpy.typing import NDArray

from ppattach.errors import PpattachError
from ppattach.packs.manifest import read_manifest
from ppattach.packs.profile import FOLDER, Profile, load_profile


class Pack:
    def __init__(self, profile: Profile) -> None:
        self.folder = profile.folder / "pack"
        self.name = f"{profile.code} pack"
        self.manifest = read_manifest(self.folder, "pack", profile.code)

    def path(self, name: str) -> Path:
        return self.folder / name

    def has(self, name: str) -> bool:
        return name in self.manifest["files"]

    def array(self, name: str) -> NDArray[Any]:
        return np.asarray(np.load(self.path(name), mmap_mode="r", allow_pickle=False))

    def record(self, name: str) -> Any:
        data = self.path(name).read_bytes()
        return orjson.loads(gzip.decompress(data) if name.endswith(".gz") else data)


def find_pack(profile: Profile) -> Pack | None:
    """The pack beside the profile. A user's own language may have none."""
    if (profile.folder / "pack").is_dir():
        return Pack(profile)
    if profile.folder.parent == FOLDER:
        raise PpattachError(f"this build has no {profile.name} pack; install one that includes it")
    return None


def built_in_pack(code: str) -> Pack:
    pack = find_pack(load_profile(code))
    assert pack is not None
    return pack
