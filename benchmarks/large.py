"""The large model beside the fast packs and spaCy's transformer: large.py [LANGUAGE ...]"""

import sys
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import ppattach
from benchmarks.common import (
    PPATTACH,
    measure,
    print_machine,
    print_table,
    spacy_command,
    write_sample,
)
from benchmarks.data import treebank
from benchmarks.gold import TREEBANKS, Gold, from_marked, from_treebank, pairs

TESTS = {code: [name] for code, name in TREEBANKS.items()} | {
    "en": ["en_ewt-test", "en_gum-dev"],
    "it": ["it_parlamint-test"],
    "ca": ["ca_ancora-test"],
    "gl": ["gl_treegal-test"],
}
PEER, PEER_LANGUAGE = "en_core_web_trf", "en"
WORDS = 10_000
HEADINGS = [
    "set",
    "cases",
    "fast",
    "large (95%)",
    "hard cases",
    "calibration error",
    "rereading all",
    "spaCy transformer",
]


def sets(code: str) -> Iterator[tuple[str, Gold]]:
    yield from ((name, from_treebank(code, treebank(name))) for name in TESTS[code])
    yield from ((path.stem, from_marked([path])) for path in pairs(code))


def accuracy(code: str, folder: Path) -> Iterator[list[object]]:
    large, fast, thorough = ppattach.load(code, model="large"), None, None
    if large.evidence.pack:
        fast, thorough = ppattach.load(code), ppattach.load(code, model="large")
        thorough.parser.doubt_below = float("inf")
    for name, gold in sets(code):
        found = gold.outcomes(large)
        every = gold.summary(found)
        others = [gold.summary(gold.outcomes(r))["accuracy"] if r else "" for r in (fast, thorough)]
        yield [
            name,
            len(gold.cases),
            others[0],
            "{:.1f} ({:.1f}, {:.1f})".format(every["accuracy"], *every["intervals"]["accuracy"]),
            gold.summary(found, hard=True)["accuracy"],
            f"{every['calibration_error']:.3f}",
            others[1],
            peer_accuracy(gold, folder) if code == PEER_LANGUAGE else "",
        ]


def peer_accuracy(gold: Gold, folder: Path) -> float:
    (folder / "in").write_text("\n".join(gold.texts), encoding="utf-8")
    measure(spacy_command(PEER, "heads", folder / "in"), folder / "out")
    return gold.summary(gold.span_outcomes((folder / "out").read_text().splitlines()))["accuracy"]


def speed(words: int, folder: Path) -> list[object]:
    """Whole processes on one core. Both read the same sentences of news, one a line."""
    text = write_sample(PEER_LANGUAGE, words, folder / "in", "news-leipzig")
    attach = [*PPATTACH, "attach", "-l", PEER_LANGUAGE, "--model", "large"]
    ours = measure([*attach, "--lines", "-f", "jsonl", text])
    theirs = measure(spacy_command(PEER, "heads", text))
    return [
        f"{words:,} words" if words > 1 else "one sentence",
        ours.seconds,
        theirs.seconds,
        theirs.seconds / ours.seconds,
        round(ours.megabytes),
        round(theirs.megabytes),
    ]


def main(*codes: str) -> None:
    print_machine()
    with TemporaryDirectory() as name:
        folder = Path(name)
        print_table(HEADINGS, (row for code in codes or TESTS for row in accuracy(code, folder)))
        if PEER_LANGUAGE in (codes or TESTS):
            print_table(
                ["input", "ppattach s", "spaCy s", "times as fast", "ppattach MB", "spaCy MB"],
                [speed(words, folder) for words in (WORDS, 1)],
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
