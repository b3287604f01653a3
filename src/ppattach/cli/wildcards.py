"""Wildcards in the names of input files, which the shells of Windows leave to the program."""

import glob
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any


def with_wildcards(command: Callable[..., None]) -> Callable[..., None]:
    """Only lists of paths expand. Typer's own expansion would also rewrite phrases and texts."""

    @wraps(command)
    def run(**arguments: Any) -> None:
        for name, value in arguments.items():
            if isinstance(value, list) and all(isinstance(item, Path) for item in value):
                arguments[name] = [match for path in value for match in _matches(path)]
        command(**arguments)

    return run


def _matches(path: Path) -> list[Path]:
    """A pattern that matches nothing stays, to be reported as a missing file."""
    if not set(str(path)) & set("*?") or path.exists():
        return [path]
    pattern = str(path).replace("[", "[[]")  # on Windows a bracket is only part of a name
    # Not Path.glob, which refuses an absolute pattern and takes hidden files.
    return sorted(map(Path, glob.glob(pattern))) or [path]  # noqa: PTH207
