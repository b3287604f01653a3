"""Accuracy, speed, start-up and memory beside spaCy's medium models, in one run."""

from pathlib import Path
from tempfile import TemporaryDirectory

import ppattach
from benchmarks.common import (
    PPATTACH,
    SPACY_MODELS,
    measure,
    print_machine,
    print_table,
    spacy_command,
    write_sample,
)
from benchmarks.gold import TESTS, TREEBANKS, Gold, from_marked, from_treebank, pairs
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import load_profile

WORDS = 100_000
RUNS = 2
PEERS = SPACY_MODELS | {code: f"{code}_core_news_md" for code in TREEBANKS.keys() - TESTS}
SPEED_CORPORA = {"es": "parlamint", "en": "wikipedia-1"}


def accuracy(name: str, code: str, gold: Gold, folder: Path) -> list[object]:
    found, peer = gold.outcomes(ppattach.load(code)), ["", ""]
    if code in PEERS:
        (folder / "in").write_text("\n".join(gold.texts), encoding="utf-8")
        measure(spacy_command(PEERS[code], "heads", folder / "in"), folder / "out")
        theirs = gold.span_outcomes((folder / "out").read_text().splitlines())
        peer = [gold.summary(theirs, hard=hard)["accuracy"] for hard in (False, True)]
    every, hard = gold.summary(found), gold.summary(found, hard=True)
    interval = "{:.1f} ({:.1f}, {:.1f})".format(every["accuracy"], *every["intervals"]["accuracy"])
    return [
        name,
        len(gold.cases),
        interval,
        peer[0],
        hard["accuracy"],
        peer[1],
        every["precision_surest_60"],
        f"{every['calibration_error']:.3f}",
    ]


def speed(code: str, words: int, folder: Path) -> list[object]:
    """The faster of a few runs. Both read the same sentences, one a line; spaCy's NER is off."""
    text = write_sample(code, words, folder / "sample", SPEED_CORPORA[code]).read_text("utf-8")
    sentences = [s.text for s in ppattach.load(code).sentences(text.replace("\n", "\n\n"))]
    (folder / "in").write_text(
        "\n".join(sentences if words > 1 else sentences[:1]), encoding="utf-8"
    )
    commands = (
        [*PPATTACH, "attach", "-l", code, "--lines", "-f", "jsonl", folder / "in"],
        spacy_command(SPACY_MODELS[code], "heads", folder / "in"),
    )
    ours, theirs = map(
        min, zip(*([measure(command) for command in commands] for _ in range(RUNS)), strict=True)
    )
    name = f"{code}, {f'{words:,} words' if words > 1 else 'one sentence'}"
    return [
        name,
        f"{ours.seconds:.2f}",
        f"{theirs.seconds:.2f}",
        theirs.seconds / ours.seconds,
        round(ours.megabytes),
        round(theirs.megabytes),
    ]


def main() -> None:
    print_machine()
    with TemporaryDirectory() as name:
        folder = Path(name)
        codes = [code for code in TREEBANKS if find_pack(load_profile(code))]
        rows = [accuracy(TREEBANKS[code], code, from_treebank(code), folder) for code in codes]
        rows += [
            accuracy(f"{code} pairs", code, from_marked(pairs(code)), folder) for code in TESTS
        ]
        print_table(
            [
                "set",
                "cases",
                "ppattach (95%)",
                "spaCy",
                "hard: ppattach",
                "hard: spaCy",
                "surest 60%",
                "calibration error",
            ],
            rows,
        )
        rows = [speed(code, words, folder) for words in (WORDS, 1) for code in SPACY_MODELS]
        print_table(
            ["input", "ppattach s", "spaCy s", "times as fast", "ppattach MB", "spaCy MB"], rows
        )


if __name__ == "__main__":
    main()
