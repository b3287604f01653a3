"""The work that a local process or a cluster's worker does. Each job writes one part.

A part is named by a hash of all that went into it, and appears by one rename when it is
whole. So a job can be killed, repeated or run twice at once without harm.
"""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from uuid import uuid4

import numpy as np

from ppattach.evidence.index import PHRASES, RELATIONS
from ppattach.evidence.parts import seal
from ppattach.evidence.phrases.shard import write_shard
from ppattach.evidence.triples import merge
from ppattach.indexing.piece import Recipe, write_piece
from ppattach.indexing.report import Report
from ppattach.io.documents import Item


@dataclass
class Count:
    """Tokenise and analyse some documents."""

    folder: Path
    recipe: Recipe
    items: list[Item]

    def run(self) -> None:
        with _writing(self.folder) as draft:
            write_piece(draft, self.items, self.recipe)


@dataclass
class Join:
    """Add up the tables of some parts and, if they are pieces, sort their text into a shard."""

    folder: Path
    parts: list[Path]

    def run(self) -> None:
        with _writing(self.folder) as draft:
            for table in (RELATIONS, PHRASES):
                if (self.parts[0] / table).exists():
                    merge([part / table for part in self.parts], draft / table)
            if (self.parts[0] / "piece.npz").exists():
                _join_text(self.parts, draft)
            Report.total(map(Report.load, self.parts)).save(draft)


def run(job: Count | Join) -> Path:
    job.run()
    return job.folder


@contextmanager
def _writing(folder: Path) -> Iterator[Path]:
    draft = folder.with_name(f"draft-{uuid4().hex}")
    draft.mkdir()
    try:
        yield draft
        seal(draft)
        for file in filter(Path.is_file, draft.rglob("*")):
            with file.open("rb+") as stream:  # a power cut must not leave a named, hollow part
                os.fsync(stream.fileno())
        if not folder.exists():
            draft.rename(folder)
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def _join_text(pieces: list[Path], folder: Path) -> None:
    arrays = [np.load(piece / "piece.npz", allow_pickle=False) for piece in pieces]
    hashes = np.unique(np.concatenate([piece["hashes"] for piece in arrays]))
    ids = (
        np.searchsorted(hashes, piece["hashes"]).astype(np.uint32)[piece["tokens"]]
        for piece in arrays
    )
    write_shard(folder, hashes, np.concatenate(list(ids)))
    np.save(
        folder / "offsets.npy",
        np.concatenate([[0], *(piece["sizes"] for piece in arrays)]).cumsum(),
    )
    with (folder / "text.bin").open("wb") as text:
        for piece in arrays:
            text.write(piece["text"].tobytes())
            piece.close()
