"""How long `relations` takes on a large index, beside starting the program: relations.py [INDEX]

Without an index of Spanish, it first builds one of ten million words.
"""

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


def row(name: str, command: list[object], start: float) -> list[object]:
    cost = min(measure(command) for _ in range(RUNS))
    return [name, f"{cost.seconds:.2f}", cost.seconds / start, round(cost.megabytes)]


def report(index: Path) -> None:
    start = min(measure([*PPATTACH, "--version"]).seconds for _ in range(RUNS))
    source = ["-l", "es", "-e", index]
    near = [*PPATTACH, "count", "tratar NEAR con", *source, "--examples", 3]
    rows = [row('`count "tratar NEAR con" --examples 3`', near, start)]
    for question in QUESTIONS:
        words = [index if word == "INDEX" else word for word in question.split()]
        command = [*PPATTACH, "relations", *source, *words]
        rows.append(row(f"`relations {question}`", command, start))
    print_table(["Command", "Seconds", f"Times `--version` ({start:.2f} s)", "MB"], rows)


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
