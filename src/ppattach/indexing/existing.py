"""What a build may do to the index that is in its folder already."""

import hashlib
import logging
from dataclasses import fields
from pathlib import Path
from typing import Any

from ppattach.errors import PpattachError
from ppattach.evidence.index import Index
from ppattach.evidence.parts import Part, seal
from ppattach.indexing.inputs import Inputs
from ppattach.indexing.options import Options
from ppattach.packs.manifest import read_manifest
from ppattach.packs.model import Model, find_model
from ppattach.packs.pack import position_pack
from ppattach.packs.profile import Profile

# The keys of a profile that no count depends on.
_INERT = {"path", "name", "dictionary", "examples", "stop_words", "counted"}


def makers(model: Model) -> dict[str, str]:
    """Hashes of what decides how a sentence is analysed."""
    profile = model.profile
    keys = [key.name for key in fields(profile) if key.name not in _INERT]
    contents = {
        "model": model.manifests or position_pack(profile).manifest,
        "profile": {key: value for key in keys if (value := getattr(profile, key))},
    }
    return {
        name: hashlib.sha256(repr(content).encode()).hexdigest()[:16]
        for name, content in contents.items()
    }


def refuse_another_build(
    folder: Path, files: list[Path], profile: Profile, options: Options
) -> None:
    """Only the build that made an index may run again without --add or --replace."""
    if not (folder / "index.json").exists():
        return
    old = read_manifest(folder, "index", None, check_sizes=False)
    is_same = (
        old["language"] == profile.code
        and all(old.get(name) == value for name, value in options.settings.items())
        and old.get("layout", options.layout.value) == options.layout.value
        and Inputs(old, options.reading).are_just(files)
    )
    if not is_same:
        raise PpattachError(
            f"{folder} already holds an index ({old.get('words', 0):,} words of "
            f"'{old['language']}') from other text or options; give --add to extend it, "
            "--replace to start it again, or another -o"
        )


def extended(folder: Path, profile: Profile, options: Options) -> Index:
    """The index that --add builds on, if new counts would mean what its own do."""
    index = Index(folder, profile)
    for name, value in options.settings.items():
        if index.manifest.get(name) != value:
            flag = "--" + name.replace("_", "-")
            raise PpattachError(
                f"{folder} was built {'without' if value else 'with'} {flag}; "
                "--add needs the same options"
            )
    if not options.phrases_only:
        _check_makers(folder, index.manifest, find_model(profile, options.model))
    for part in index.parts():
        _verify(part)
    return index


def counted_markers(profile: Profile, old: dict[str, Any] | None) -> list[str]:
    """The markers whose relations a build counts. A count of only the added text would mislead."""
    if old is None:
        return sorted(profile.markers)
    # Format 1 did not record them, so the profile keeps its list of that time.
    markers = set(old.get("markers") or profile.counted.get("markers") or profile.markers)
    for changed, effect in (
        (profile.markers - markers, "has no relation counts for"),
        (markers - profile.markers, "counts in its old text alone"),
    ):
        if changed:
            logging.getLogger("ppattach").warning(
                "the profile's markers have changed, and this index %s: %s. "
                "To mend that, build it again with --replace.",
                effect,
                ", ".join(sorted(changed)),
            )
    return sorted(markers)


def _check_makers(folder: Path, manifest: dict[str, Any], model: Model) -> None:
    if "makers" not in manifest:
        logging.getLogger("ppattach").warning(
            "%s does not record its model. Its relation counts are kept as they are, and the "
            "added text is analysed by the present model.",
            folder,
        )
        return
    for name, digest in makers(model).items():
        if manifest["makers"].get(name) != digest:
            raise PpattachError(
                f"{folder} was built with another {name}, so added counts would not match; "
                "build it again with --replace, or give the new text an index of its own"
            )


def _verify(part: Part) -> None:
    """Damage must not be merged into totals that then get checksums of their own."""
    if part.is_sealed:
        part.verify()
    else:
        seal(part.folder)
