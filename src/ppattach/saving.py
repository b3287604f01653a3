"""Writing a file so that it is either whole or as it was."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from ppattach.errors import PpattachError


@contextmanager
def replacing(path: Path) -> Iterator[TextIO]:
    """Write beside `path` and take its place at the end, so a killed run leaves it as it was."""
    if not path.parent.is_dir() or (path.exists() and not path.is_file()):
        raise PpattachError(
            f"{path}: cannot write a file there; give a file in a folder that exists"
        )
    path = path.resolve()
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        with draft.open("w", encoding="utf-8", newline="") as stream:
            if path.exists():
                draft.chmod(path.stat().st_mode)
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
