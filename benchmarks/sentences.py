"""Precision and recall of sentence boundaries in the test treebanks' running text, beside spaCy."""

import re
import subprocess
from collections.abc import Iterable
from itertools import accumulate
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.common import SPACY_MODELS, print_table, spacy_command
from benchmarks.data import treebank
from ppattach.io.conllu import read_blocks
from ppattach.packs.profile import load_profile
from ppattach.text.reader import Reader

SETS = ("en_ewt-test", "en_gum-dev", "es_gsd-test", "eu_bdt-report")
PARAGRAPH = 10  # sentences, where the treebank marks no paragraphs


def paragraphs_of(name: str) -> list[list[str]]:
    blocks = list(read_blocks(treebank(name)))
    opens = [any(line.startswith(("# newpar", "# newdoc")) for line in b.lines) for b in blocks]
    if not any(opens):
        opens = [number % PARAGRAPH == 0 for number in range(len(blocks))]
    paragraphs: list[list[str]] = []
    for block, is_first in zip(blocks, opens, strict=True):
        if is_first or not paragraphs:
            paragraphs.append([])
        paragraphs[-1].append(block.sentence().text)
    return paragraphs


def boundaries(texts: list[str], ends: Iterable[Iterable[int]]) -> set[tuple[int, int]]:
    """Those inside a paragraph. It does not matter which side a quotation mark is on."""
    found = set()
    for number, (text, places) in enumerate(zip(texts, ends, strict=True)):
        before = [0, *accumulate(map(str.isalnum, text))]
        found |= {(number, before[end]) for end in places if 0 < before[end] < before[-1]}
    return found


def spacy_ends(code: str, texts: list[str]) -> list[list[int]]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "paragraphs.txt")
        path.write_text("\n".join(texts), "utf-8")
        output = subprocess.check_output(spacy_command(SPACY_MODELS[code], "ends", path), text=True)
    return [list(map(int, line.split())) for line in output.splitlines()]


def scores(found: set, gold: set) -> str:
    right = 100 * len(found & gold)
    return f"{right / len(found):.1f} / {right / len(gold):.1f}"


def row(name: str) -> list[object]:
    code, paragraphs = name[:2], paragraphs_of(name)
    reader, texts = Reader(load_profile(code)), [" ".join(p) for p in paragraphs]
    gold_ends = ([end - 1 for end in accumulate(len(s) + 1 for s in p)] for p in paragraphs)
    gold = boundaries(texts, gold_ends)
    ours = boundaries(texts, ([end for _, end in reader.spans(text)] for text in texts))
    peer = scores(boundaries(texts, spacy_ends(code, texts)), gold) if code in SPACY_MODELS else ""
    stops = ([stop.end() for stop in re.finditer("[.!?…]", text)] for text in texts)
    marked = 100 * len(gold & boundaries(texts, stops)) / len(gold)
    return [name, len(gold), marked, scores(ours, gold), peer]


if __name__ == "__main__":
    headings = ["precision / recall", "boundaries", "% with a stop", "ppattach", "spaCy"]
    print_table(headings, map(row, SETS))
