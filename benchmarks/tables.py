"""Opening a big count table: the first run, later runs, and a plain loop with the csv module.

python -m benchmarks.tables [ROWS]
"""

import csv
import os
import random
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from benchmarks.common import print_machine, print_table
from ppattach.evidence.phrases.count_table import CountTable


def write_table(path: Path, rows: int) -> None:
    chance = random.Random(0)
    words = ["".join(chance.choices("aeioulnrstcdñé", k=6)) for _ in range(50_000)]
    with path.open("w", encoding="utf-8") as stream:
        for _ in range(rows):
            stream.write(f"{' '.join(chance.choices(words, k=3))}\t{chance.randint(40, 9999)}\n")


def read_with_csv(path: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    with path.open(encoding="utf-8", newline="") as stream:
        for phrase, count in csv.reader(stream, delimiter="\t"):
            counts[phrase.lower()] += int(count)
    return counts


def cpu_seconds(read: Callable[[Path], object], path: Path) -> float:
    started = time.process_time()
    read(path)
    return time.process_time() - started


def main(rows: int = 2_000_000) -> None:
    print_machine()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PPATTACH_CACHE"] = folder
        write_table(path := Path(folder, "counts.tsv"), rows)
        peer = cpu_seconds(read_with_csv, path)
        times = {
            "the csv module, into a dictionary": peer,
            "ppattach, the first run": cpu_seconds(CountTable, path),
            "ppattach, later runs": cpu_seconds(CountTable, path),
        }
    print_table(
        [f"{rows:,} rows", "CPU seconds", "ratio"],
        ([name, f"{seconds:.3f}", f"{seconds / peer:.3f}"] for name, seconds in times.items()),
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
