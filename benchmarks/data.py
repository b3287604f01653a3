"""Where the benchmarks' data lies: see docs/training.md."""

import os
from pathlib import Path

from ppattach.errors import PpattachError


def data_folder() -> Path:
    folder = os.environ.get("PPATTACH_DATA")
    if not folder or not Path(folder).is_dir():
        raise PpattachError("set PPATTACH_DATA to the data folder that docs/training.md describes")
    return Path(folder)


def treebank(name: str) -> Path:
    return data_folder() / "treebanks" / f"{name}.conllu.xz"


def corpora(code: str) -> list[Path]:
    return sorted((data_folder() / "corpora" / code).glob("*.txt.xz"))


def dictionary(code: str) -> Path:
    return data_folder() / "dictionaries" / f"{code}-en.tsv"
