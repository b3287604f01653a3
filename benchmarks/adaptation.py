"""What a user's own index does: adaptation.py INDEX, an index of the biomedical text."""

import sys

import ppattach
from benchmarks.common import print_table
from benchmarks.gold import domain_file, from_treebank, gain


def main(index: str) -> None:
    default, adapted = ppattach.load("en"), ppattach.load("en", evidence=index)
    rows = []
    for name, path in (
        ("en_craft-dev (related)", domain_file("en_craft-dev.conllu.xz")),
        ("en_ewt-test (unrelated)", None),
    ):
        gold = from_treebank("en", path)
        before, after = gold.outcomes(default), gold.outcomes(adapted)
        figures = gold.summary(after, before)
        rows.append([name, gold.summary(before)["accuracy"], figures["accuracy"], gain(figures)])
    print_table(["set", "default", "with the index", "gain (95%)"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
