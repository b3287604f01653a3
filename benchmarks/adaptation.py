"""What a user's own text does: adaptation.py INDEX PACK, both made from the biomedical text."""

import sys

import ppattach
from benchmarks.common import print_table
from benchmarks.gold import domain_file, from_treebank, gain


def main(index: str, pack: str) -> None:
    default = ppattach.load("en")
    adapted = [ppattach.load("en", evidence=index), ppattach.load("en", model=pack)]
    rows = []
    for name, path in (
        ("en_craft-dev (related)", domain_file("en_craft-dev.conllu.xz")),
        ("en_ewt-test (unrelated)", None),
    ):
        gold = from_treebank("en", path)
        before = gold.outcomes(default)
        rows.append([name, gold.summary(before)["accuracy"]])
        for resolver in adapted:
            figures = gold.summary(gold.outcomes(resolver), before)
            rows[-1] += [figures["accuracy"], gain(figures)]
    headings = ["with the index", "gain (95%)", "with the pack", "gain (95%)"]
    print_table(["set", "default", *headings], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
