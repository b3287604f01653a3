"""How long `relations` takes on a large index, beside starting the program: relations.py [INDEX]

Without an index of Spanish, it first builds one of ten million words.
"""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import PPATTACH, measure, print_machine, print_table, write_sample

WORDS, RUNS = 10_000_000, 3
QUESTIONS = [
    "--head tratar",
    "--marker de",
    "--marker de --against INDEX -f tsv",
    "--head tratar --examples 3",
    "--marker de --examples 3",
    "--head tener --marker en --examples 3",
    "--noun gobierno --examples 3",
]


def cpu_seconds(command: list[object]) -> float:
    before = os.times()
    measure(command)
    after = os.times()
    spent = after.children_user - before.children_user
    return spent + after.children_system - before.children_system


def fastest(command: list[object]) -> float:
    return min(cpu_seconds(command) for _ in range(RUNS))


def row(name: str, command: list[object], start: float) -> list[object]:
    seconds = fastest(command)
    return [name, f"{seconds:.2f}", seconds / start]


def report(index: Path) -> None:
    start = fastest([*PPATTACH, "--version"])
    source = ["-l", "es", "-e", index]
    near = [*PPATTACH, "count", "tratar NEAR con", *source, "--examples", 3]
    rows = [row('`count "tratar NEAR con" --examples 3`', near, start)]
    for question in QUESTIONS:
        words = [index if word == "INDEX" else word for word in question.split()]
        command = [*PPATTACH, "relations", *source, *words]
        rows.append(row(f"`relations {question}`", command, start))
    print_table(["Command", "CPU seconds", f"ratio to `--version` ({start:.2f} s)"], rows)


def main(index: str | None = None) -> None:
    print_machine()
    with TemporaryDirectory() as name:
        built = Path(name) / "index"
        if index is None:
            text = write_sample("es", WORDS, Path(name) / "text")
            measure([*PPATTACH, "index", text, "-l", "es", "-o", built])
        report(Path(index or built))


if __name__ == "__main__":
    main(*sys.argv[1:])
