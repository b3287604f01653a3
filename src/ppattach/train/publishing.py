"""Puts stages' results together as a pack. The output folder only ever holds a whole one."""

import json
import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from ppattach.errors import PpattachError
from ppattach.packs.writing import NOTICE, seal
from ppattach.train.stages import INPUTS


def assemble(folder: Path, stages: Iterable[Path], fields: Mapping[str, object]) -> Path:
    folder.mkdir(exist_ok=True)
    for stage in stages:
        for file in stage.iterdir():
            if file.is_file() and file.name != INPUTS:
                shutil.copyfile(file, folder / file.name)
    seal(folder, fields)
    return folder


def check_output(output: Path) -> None:
    """A pack may take the place of another pack, and of nothing else."""
    if not output.exists():
        return
    own = {"pack.json", NOTICE, *_listed(output)} if (output / "pack.json").is_file() else set()
    if not output.is_dir() or {file.name for file in output.iterdir()} - own:
        raise PpattachError(f"{output}: holds files that are not a pack's; give -o a new folder")


def publish(
    output: Path, stages: Iterable[Path], fields: Mapping[str, object], notice: str
) -> None:
    check_output(output)
    output.parent.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(prefix=f".{output.name}.", dir=output.parent) as name:
        draft = assemble(Path(name, "new"), stages, fields)
        if notice:
            (draft / NOTICE).write_text(notice, encoding="utf-8")
        if output.exists():
            output.rename(Path(name, "old"))
        draft.rename(output)


def _listed(pack: Path) -> list[str]:
    try:
        return list(json.loads((pack / "pack.json").read_bytes())["files"])
    except (ValueError, KeyError, TypeError):
        return []
