"""Writing into a pack."""

import gzip
import json
from pathlib import Path

from ppattach.packs.manifest import write_manifest
from ppattach.packs.profile import FOLDER
from training.labels import LABELS


def pack_folder(code: str) -> Path:
    folder = FOLDER / code / "pack"
    folder.mkdir(exist_ok=True)
    return folder


def write_record(code: str, name: str, record: object) -> None:
    if name.endswith(".gz"):
        data = gzip.compress(
            json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(), mtime=0
        )
    else:
        data = json.dumps(record, indent=1).encode() + b"\n"
    (pack_folder(code) / name).write_bytes(data)


def seal(code: str) -> None:
    """List the pack's files, after any change to them."""
    folder = pack_folder(code)
    files = [file for file in folder.iterdir() if file.name not in ("pack.json", "NOTICE")]
    labels = {"labels": LABELS} if (folder / "network.onnx").exists() else {}
    write_manifest(folder, "pack", files, {"language": code} | labels)
