"""The file that says what a pack or an index is, and proves that it is whole."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ppattach.errors import PpattachError
from ppattach.saving import replacing

FORMATS = {"pack": 1, "index": 1}
_REMEDIES = {"pack": "reinstall it", "index": "build it again with `ppattach index`"}


def write_manifest(folder: Path, kind: str, files: Iterable[Path], fields: dict[str, Any]) -> None:
    """Written last and in one step: a folder without it does not open."""
    sizes = {file.relative_to(folder).as_posix(): file.stat().st_size for file in sorted(files)}
    with replacing(folder / f"{kind}.json") as stream:
        json.dump({"format": FORMATS[kind], **fields, "files": sizes}, stream, indent=1)
        stream.write("\n")


def read_manifest(folder: Path, kind: str, language: str | None) -> dict[str, Any]:
    """The checked manifest; with `language` None, of any language."""
    path = folder / f"{kind}.json"
    if not path.is_file():
        raise PpattachError(f"{folder}: not a finished {kind}; {_REMEDIES[kind]}")
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        if manifest["format"] > FORMATS[kind]:
            raise PpattachError(
                f"{folder}: this {kind} has format {manifest['format']}, which is newer than "
                f"this release reads ({FORMATS[kind]}); upgrade ppattach"
            )
        if language not in (manifest["language"], None):
            raise PpattachError(
                f"{folder}: this {kind} is for language '{manifest['language']}', not "
                f"'{language}'; change -l or use another {kind}"
            )
        for name, size in manifest["files"].items():
            if not (folder / name).is_file() or (folder / name).stat().st_size != size:
                raise damaged(folder, kind, f"{name} is missing or truncated")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise damaged(folder, kind, f"{path.name} is malformed") from None
    return manifest


def damaged(folder: Path, kind: str, cause: str) -> PpattachError:
    return PpattachError(f"{folder}: this {kind} is damaged ({cause}); {_REMEDIES[kind]}")
