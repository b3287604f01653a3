"""The folder that a build writes to: whose it is, who may write, and what to clear away."""

import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from uuid import uuid4

from filelock import FileLock, Timeout

from ppattach.errors import PpattachError
from ppattach.evidence.index import PARTS
from ppattach.io.documents import INDEX_STAMP

LOCK = "build.lock"


@contextmanager
def claimed(folder: Path) -> Iterator[None]:
    """Hold the folder for one build. Only an empty folder or one of ours will do."""
    if (
        folder.exists()
        and not (folder / INDEX_STAMP).exists()
        and (not folder.is_dir() or any(folder.iterdir()))
    ):
        raise PpattachError(f"{folder} exists and is not an index; give -o a new or empty folder")
    if (folder / PARTS).is_symlink():
        raise PpattachError(
            f"{folder / PARTS} is a link, and a build deletes files in it; give -o another folder"
        )
    folder.mkdir(parents=True, exist_ok=True)
    (folder / INDEX_STAMP).touch()
    (folder / PARTS).mkdir(exist_ok=True)
    try:
        lock = FileLock(folder / LOCK).acquire(blocking=False)
    except Timeout:
        raise PpattachError(
            f"{folder}: another build is writing here; wait for it to end"
        ) from None
    with lock:
        yield


def sweep(folder: Path, kept: Collection[str]) -> None:
    """Delete the parts that the finished index does not use."""
    for part in (folder / PARTS).iterdir():
        if part.name not in kept:
            discard(part)


def discard(part: Path) -> None:
    """Renamed first: half a part under its own name would pass for a whole one."""
    with suppress(OSError):
        shutil.rmtree(part.rename(part.with_name(f"draft-{uuid4().hex}")))
