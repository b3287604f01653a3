"""What the benchmarks share: running commands, measuring them, and printing tables."""

import os
import platform
import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ppattach.formats.files import read_lines
from training.data import corpora

PPATTACH = [sys.executable, "-m", "ppattach"]
SPACY_MODELS = {"es": "es_core_news_md", "en": "en_core_web_md"}
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS"), "1")


class Cost(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float  # the peak of the largest single process


def spacy_command(*arguments: object) -> list[str]:
    """The peer runs under SPACY_PYTHON, so that it can have an environment of its own."""
    script = Path(__file__).with_name("spacy_peer.py")
    return [os.environ.get("SPACY_PYTHON", sys.executable), str(script), *map(str, arguments)]


def measure(command: Sequence[object], output: Path | str = os.devnull) -> Cost:
    """The whole process, from its start to its exit."""
    with Path(output).open("wb") as stream:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=stream, env=os.environ | ONE_THREAD
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        sys.exit(f"failed: {command}")
    return Cost(
        time.perf_counter() - started, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024
    )


def write_sample(code: str, words: int, path: Path, only: str = "") -> Path:
    """The first words of the language's corpora, largest corpus first."""
    files = sorted(
        (c for c in corpora(code) if only in c.name), key=lambda corpus: -corpus.stat().st_size
    )
    with path.open("w", encoding="utf-8") as stream:
        for line in (line for file in files for line in read_lines(file)):
            if words <= 0:
                break
            stream.write(line)
            words -= len(line.split())
    return path


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    for row in (headings, ["---"] * len(headings), *rows):
        cells = (
            f"{cell:.1f}"
            if isinstance(cell, float)
            else f"{cell:,}"
            if isinstance(cell, int)
            else cell
            for cell in row
        )
        print(f"| {' | '.join(cells)} |")
    print(flush=True)


def print_machine() -> None:
    print(
        f"{platform.platform()}, {os.cpu_count()} logical cores, Python "
        f"{platform.python_version()}\n"
    )
