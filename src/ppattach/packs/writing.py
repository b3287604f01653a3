"""Writing a pack's files."""

import gzip
from collections.abc import Mapping
from pathlib import Path

import orjson

from ppattach.packs.manifest import write_manifest

NOTICE = "NOTICE"


def write_record(path: Path, record: object) -> None:
    """What `Pack.record` reads."""
    if path.suffix == ".gz":
        path.write_bytes(gzip.compress(orjson.dumps(record), mtime=0))
    else:
        path.write_bytes(orjson.dumps(record, option=orjson.OPT_INDENT_2) + b"\n")


def seal(folder: Path, fields: Mapping[str, object]) -> None:
    """Makes the folder's files a pack. Its notice stays free to be edited."""
    files = [file for file in folder.iterdir() if file.name not in ("pack.json", NOTICE)]
    write_manifest(folder, "pack", files, dict(fields))
