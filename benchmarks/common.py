"""What the benchmarks share: running commands, measuring them, and printing tables."""

import os
import platform
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.data import corpora
from ppattach.io.files import read_lines

PPATTACH = [sys.executable, "-m", "ppattach"]
SPACY_MODELS = {"es": "es_core_news_md", "en": "en_core_web_md"}
ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "BLIS_NUM_THREADS"), "1")
# A child's peak memory includes its parent's at the fork, so a small process starts it.
_LAUNCHER = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[2:], stdout=open(sys.argv[1], "wb"), check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)
"""


class Cost(NamedTuple):
    seconds: float
    megabytes: float  # the peak of the largest single process


def spacy_command(*arguments: object) -> list[str]:
    """The peer runs under SPACY_PYTHON, so that it can have an environment of its own."""
    script = Path(__file__).with_name("spacy_peer.py")
    return [os.environ.get("SPACY_PYTHON", sys.executable), str(script), *map(str, arguments)]


def measure(command: Sequence[object], output: Path | str = os.devnull) -> Cost:
    """The whole process, from its start to its exit."""
    launcher = [sys.executable, "-S", "-c", _LAUNCHER, *map(str, (output, *command))]
    return Cost(*map(float, subprocess.check_output(launcher, env=os.environ | ONE_THREAD).split()))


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
