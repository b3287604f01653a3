"""How time, memory and disk grow with the corpus and with the workers.

scale.py [ANALYSED_WORDS] sets the larger of the two builds that analyse their text.
"""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import PPATTACH, measure, print_machine, print_table, write_sample

ANALYSE = """
import sys, ppattach
resolver = ppattach.load("es", method="structure")
text = open(sys.argv[1]).read().replace("\\n", "\\n\\n")
for batch in resolver.batches(resolver.sentences(text)):
    resolver.find(batch)
"""


def build(folder: Path, words: int, workers: int, *options: str) -> list[object]:
    with TemporaryDirectory(dir=folder) as index:
        text = write_sample("es", words, folder / "text")
        cost = measure(
            [*PPATTACH, "index", text, "-l", "es", "-o", index, "--workers", workers, *options]
        )
        size = sum(file.stat().st_size for file in Path(index).rglob("*"))
    return [
        " ".join(["index", *options]),
        words,
        workers,
        cost.seconds,
        round(words / cost.seconds),
        round(cost.megabytes),
        size / words,
    ]


def attach(folder: Path, words: int, workers: int) -> list[object]:
    text = write_sample("es", words, folder / "text")
    cost = measure([*PPATTACH, "attach", text, "-l", "es", "-f", "jsonl", "--workers", workers])
    return [
        "attach",
        words,
        workers,
        cost.seconds,
        round(words / cost.seconds),
        round(cost.megabytes),
        "",
    ]


def analyser(folder: Path, words: int, copies: int) -> list[object]:
    """Copies that share nothing: what the machine's cores allow at best."""
    command = [sys.executable, "-c", ANALYSE, write_sample("es", words // copies, folder / "text")]
    with ThreadPoolExecutor(copies) as pool:
        cost = max(pool.map(measure, [command] * copies))
    return [
        "the analyser alone",
        words,
        copies,
        cost.seconds,
        round(words / cost.seconds),
        round(cost.megabytes),
        "",
    ]


def main(analysed: int = 2_700_000) -> None:
    print_machine()
    small = min(analysed, 900_000)
    with TemporaryDirectory() as name:
        folder = Path(name)
        rows = [build(folder, words, 2, "--phrases-only") for words in (4_000_000, 40_000_000)]
        rows += [build(folder, small, workers) for workers in (1, 2)] + [build(folder, analysed, 2)]
        rows += [job(folder, 300_000, workers) for job in (attach, analyser) for workers in (1, 2)]
    print_table(
        ["job", "words", "workers", "seconds", "words a second", "peak MB", "bytes a word"], rows
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
