"""What repair does to spaCy's parses and to gold trees. The models must be importable here."""

from pathlib import Path

import spacy

import ppattach
from benchmarks import spacy_peer
from benchmarks.common import SPACY_MODELS, print_table
from benchmarks.data import treebank
from benchmarks.gold import TESTS, Gold, from_treebank
from ppattach.evaluation.cases import Outcome
from ppattach.io.conllu import parse_blocks, read_blocks
from ppattach.repair.judgement import FILE_TRUST, SPACY_TRUST
from ppattach.repair.treebank import repaired


def row(name: str, gold: Gold, before: list[Outcome], after: list[Outcome]) -> list[object]:
    changes = [new.right - old.right for old, new in zip(before, after, strict=True)]
    return [
        name,
        gold.summary(before)["accuracy"],
        gold.summary(after)["accuracy"],
        changes.count(1),
        changes.count(-1),
    ]


def through_conllu(code: str, gold: Gold, docs: list, trust: float) -> list[Outcome]:
    lines, blocks = [], parse_blocks(spacy_peer.conllu(docs), "spaCy")
    for number, (block, _) in enumerate(repaired(ppattach.load(code), blocks, trust)):
        s = block.tree()
        for word, noun in enumerate(s.heads):
            if s.relations[word] in ("case", "mark") and s.heads[noun] >= 0:
                lines.append(
                    f"{number} {s.starts[word]} {s.ends[word]} {s.starts[s.heads[noun]]} "
                    f"{s.ends[s.heads[noun]]}"
                )
    return gold.span_outcomes(lines)


def parses(code: str, gold: Gold) -> list[list[object]]:
    nlp = spacy.load(SPACY_MODELS[code], exclude=["ner"])
    docs = list(spacy_peer.parse(nlp, gold.texts))
    before, rows = gold.span_outcomes(spacy_peer.heads(docs)), []
    if code == "es":
        for trust in (FILE_TRUST, SPACY_TRUST):
            after = through_conllu(code, gold, docs, trust)
            rows.append(row(f"{code}: repair --trust {trust:g}", gold, before, after))
    docs = nlp.add_pipe("ppattach", config={"repair": True}).pipe(docs)
    return [
        *rows,
        row(f"{code}: spaCy component", gold, before, gold.span_outcomes(spacy_peer.heads(docs))),
    ]


def gold_moves(code: str, path: Path) -> list[object]:
    moves = sum(moved for _, moved in repaired(ppattach.load(code), read_blocks(path), FILE_TRUST))
    return [path.name.split(".")[0], moves, 100 * moves / len(from_treebank(code, path).cases)]


def main() -> None:
    rows = [found for code in SPACY_MODELS for found in parses(code, from_treebank(code))]
    print_table(["spaCy medium's parses", "before", "after", "fixes", "breaks"], rows)
    print_table(
        ["gold trees", "moved", "% of phrases"],
        [gold_moves(code, treebank(name)) for code, name in TESTS.items()],
    )


if __name__ == "__main__":
    main()
