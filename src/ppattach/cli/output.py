"""Data to standard output, progress to standard error."""

import os
import sys
import time
from types import TracebackType
from typing import TYPE_CHECKING

import typer

if TYPE_CHECKING:
    from rich.progress import Progress

_PATIENCE = 1.0  # seconds before a bar appears


def write(output: str | bytes) -> None:
    """A closed pipe ends the command quietly."""
    try:
        sys.stdout.buffer.write(output.encode() if isinstance(output, str) else output)
        sys.stdout.buffer.flush()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise typer.Exit from None


def wants_colour() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR")


class Bar:
    """Shown on a terminal, once a job has proved long, unless its output goes there too."""

    def __init__(self, *, beside_output: bool = False) -> None:
        self._wanted = sys.stderr.isatty() and not (beside_output and sys.stdout.isatty())
        self._started = time.monotonic()
        self._progress: Progress | None = None

    def __enter__(self) -> "Bar":
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        if self._progress:
            self._progress.stop()

    def __call__(self, stage: str, done: int, total: int | None) -> None:
        if self._wanted and time.monotonic() - self._started > _PATIENCE:
            progress = self._progress = self._progress or _start()
            if not progress.tasks or progress.tasks[-1].description != stage:
                progress.add_task(stage, total=total)
            progress.update(progress.task_ids[-1], completed=done)


def _start() -> "Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn

    columns = ("{task.completed:>14,.0f} {task.description}", BarColumn(), TimeElapsedColumn())
    progress = Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    progress.start()
    return progress
