"""Which packs `--model` stands for, in one language."""

from dataclasses import dataclass
from pathlib import Path

from ppattach.errors import PpattachError
from ppattach.packs.large import KIND, LargePack
from ppattach.packs.manifest import read_manifest
from ppattach.packs.pack import Pack, find_pack, position_pack
from ppattach.packs.profile import FOLDER, Profile

NAMES = FAST, LARGE = "fast", "large"
SHARED_PART = FOLDER / "multilingual" / "large"
# For `choose`, where no weights are fitted for it. A parser misreads a bare list of heads, so their
# order counts for more. But if heads can follow the phrase, a list does not say which is nearest.
_BY_ORDER = {"structure": 0.6, "distance": -0.8}
_WITHOUT_ORDER = {"distance": 0.0, "crossing": 0.0, "repeated": 0.0}


@dataclass(frozen=True)
class Model:
    """With neither pack, heads go by position."""

    profile: Profile
    fast: Pack | None
    large: LargePack | None = None

    def weights(self, task: str) -> dict[str, float]:
        """Those of the method `combined`, for "text" or for "choose"."""
        if self.large:
            table = self.large.record("weights.json")
            mixed = table["mixed"].get(self.profile.code) if self.fast else None
            table = mixed or table["alone"]
        else:
            table = (self.fast or position_pack(self.profile)).record("weights.json")
        if task in table:
            return dict(table[task])
        if self.fast and task in (own := self.fast.record("weights.json")):
            return dict(own[task])
        return dict(table["text"]) | (_WITHOUT_ORDER if self.profile.head_final else _BY_ORDER)

    @property
    def manifests(self) -> list[dict[str, object]]:
        return [pack.manifest for pack in (self.fast, self.large) if pack]


def find_model(profile: Profile, name: str | Path = FAST) -> Model:
    """`name` is "fast", "large" or the folder of a pack of either kind."""
    if name == FAST:
        return Model(profile, find_pack(profile))
    if name == LARGE:
        return Model(profile, find_pack(profile), _built_in_part(profile))
    folder = Path(name)
    if not (folder / "pack.json").is_file():
        raise PpattachError(
            f"unknown model '{name}'; use {FAST}, {LARGE} or a folder that ppattach train made"
        )
    if read_manifest(folder, "pack", None).get("kind") != KIND:
        return Model(profile, _fast_pack(folder, profile))
    part = LargePack(folder)
    if not part.serves(profile):
        codes = ", ".join(part.manifest["languages"])
        raise PpattachError(
            f"{folder}: this pack is for {codes}, not '{profile.code}'; change -l or --model"
        )
    return Model(profile, find_pack(profile), part)


def has_large_part(profile: Profile) -> bool:
    return _part_for(profile) is not None


def _fast_pack(folder: Path, profile: Profile) -> Pack:
    pack = Pack(folder, profile.code)
    if not pack.has("network.onnx"):
        raise PpattachError(f"{folder}: this pack has no network; give --model another")
    return pack


def _built_in_part(profile: Profile) -> LargePack:
    if part := _part_for(profile):
        return part
    raise PpattachError(
        f"this build's large model has no part for {profile.name}; "
        "give --model the folder of one that ppattach train made"
    )


def _part_for(profile: Profile) -> LargePack | None:
    folders = (profile.folder / "large", FOLDER / profile.code / "large", SHARED_PART)
    parts = (LargePack(folder) for folder in folders if folder.is_dir())
    return next((part for part in parts if part.serves(profile)), None)
