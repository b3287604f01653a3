"""The file that says what a pack or an index is, and proves that it is whole."""

import json
import mmap
import zlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from ppattach.errors import PpattachError
from ppattach.saving import replacing

FORMATS = {"pack": 1, "index": 2}
_REMEDIES = {"pack": "reinstall it", "index": "build it again with `ppattach index --replace`"}


def write_manifest(folder: Path, kind: str, files: Iterable[Path], fields: dict[str, Any]) -> None:
    """Written last and in one step: a folder without it does not open."""
    named = {file.relative_to(folder).as_posix(): file for file in sorted(files)}
    manifest = {"format": FORMATS[kind], **fields}
    manifest["files"] = {name: file.stat().st_size for name, file in named.items()}
    if kind == "pack":  # the parts of an index hold their own, by block
        manifest["checksums"] = {name: file_checksum(file) for name, file in named.items()}
    with replacing(folder / f"{kind}.json") as stream:
        json.dump({**manifest, "checksum": _checksum(manifest)}, stream, indent=1)
        stream.write("\n")


def read_manifest(
    folder: Path, kind: str, language: str | None, *, check_sizes: bool = True
) -> dict[str, Any]:
    """The checked manifest; with `language` None, of any language."""
    path = folder / f"{kind}.json"
    if not path.is_file():
        remedy = _REMEDIES[kind].replace(" --replace", "")
        raise PpattachError(f"{folder}: not a finished {kind}; {remedy}")
    try:
        manifest: dict[str, Any] = json.loads(path.read_bytes())
        if manifest["format"] > FORMATS[kind]:
            raise PpattachError(
                f"{folder}: this {kind} has format {manifest['format']}, which is newer than "
                f"this release reads ({FORMATS[kind]}); upgrade ppattach"
            )
        if manifest.pop("checksum", None) not in (None, _checksum(manifest)):
            raise damaged(folder, kind, f"{path.name} has changed")
        if language not in (manifest["language"], None):
            raise PpattachError(
                f"{folder}: this {kind} is for language '{manifest['language']}', not "
                f"'{language}'; change -l or use another {kind}"
            )
        for name, size in manifest["files"].items() if check_sizes else ():
            if not (folder / name).is_file() or (folder / name).stat().st_size != size:
                raise damaged(folder, kind, f"{name} is missing or truncated")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise damaged(folder, kind, f"{path.name} is malformed") from None
    return manifest


def file_checksum(path: Path) -> int:
    if not path.stat().st_size:
        return 0
    with path.open("rb") as stream, mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return zlib.crc32(data)


def _checksum(manifest: dict[str, Any]) -> int:
    return zlib.crc32(json.dumps(manifest).encode())


def damaged(folder: Path, kind: str, cause: str) -> PpattachError:
    return PpattachError(f"{folder}: this {kind} is damaged ({cause}); {_REMEDIES[kind]}")
