"""What repair does to spaCy's parses and to gold trees: repair.py [MODEL]

spaCy's medium pipelines must be importable here.
"""

import sys
from collections.abc import Iterator

import spacy
from spacy.tokens import Doc

import ppattach
from benchmarks import spacy_peer
from benchmarks.common import SPACY_MODELS, print_table
from benchmarks.data import treebank
from benchmarks.gold import TESTS, Gold, from_treebank
from ppattach.io.conllu import parse_blocks, read_blocks
from ppattach.records.parse import ROOT
from ppattach.repair.judgement import SPACY_TRUST
from ppattach.repair.treebank import repaired
from ppattach.resolver import Resolver


def row(name: str, gold: Gold, *versions: list[Doc]) -> list[object]:
    before, after = (gold.span_outcomes(spacy_peer.heads(docs)) for docs in versions)
    changes = [new.right - old.right for old, new in zip(before, after, strict=True)]
    accuracies = (gold.summary(found)["accuracy"] for found in (before, after))
    return [name, *accuracies, changes.count(1), changes.count(-1)]


def through_conllu(resolver: Resolver, docs: list[Doc], trust: float | None) -> Iterator[Doc]:
    blocks = repaired(resolver, parse_blocks(spacy_peer.conllu(docs), "spaCy"), trust)
    for doc, (block, _) in zip(docs, blocks, strict=True):
        tree = block.tree()
        yield Doc(
            doc.vocab,
            tree.forms,
            [bool(token.whitespace_) for token in doc],
            lemmas=tree.lemmas,
            pos=tree.tags,
            heads=[word if head == ROOT else head for word, head in enumerate(tree.heads)],
            deps=tree.relations,
        )


def parses(code: str, model: str) -> Iterator[list[object]]:
    gold, resolver = from_treebank(code), ppattach.load(code, model=model)
    nlp = spacy.load(SPACY_MODELS[code], exclude=["ner"])
    docs = list(spacy_peer.parse(nlp, gold.texts))
    for name, trust in (("repair", None), (f"repair --trust {SPACY_TRUST:g}", SPACY_TRUST)):
        after = list(through_conllu(resolver, docs, trust))
        yield row(f"{code}: {name}", gold, docs, after)
    component = nlp.add_pipe("ppattach", config={"repair": True, "model": model})
    yield row(f"{code}: spaCy component", gold, docs, list(component.pipe(map(Doc.copy, docs))))


def gold_moves(code: str, model: str) -> list[object]:
    resolver, blocks = ppattach.load(code, model=model), read_blocks(treebank(TESTS[code]))
    moves = sum(moved for _, moved in repaired(resolver, blocks, None))
    return [TESTS[code], moves, 100 * moves / len(from_treebank(code).cases)]


def main(model: str = "fast") -> None:
    rows = [found for code in SPACY_MODELS for found in parses(code, model)]
    print_table(["spaCy medium's parses", "before", "after", "fixes", "breaks"], rows)
    print_table(["gold trees", "moved", "% of phrases"], [gold_moves(c, model) for c in TESTS])


if __name__ == "__main__":
    main(*sys.argv[1:])
