"""`choose` on lists of heads, beside taking the nearest: choose.py [TREEBANK ...]"""

import sys

import ppattach
from benchmarks.common import print_table
from benchmarks.data import data_folder, treebank
from ppattach.evaluation.lists import HeadList, as_list, cut_lists
from ppattach.evaluation.quadruples import read_quadruples
from ppattach.io.conllu import read_blocks
from ppattach.resolver import Resolver

TESTS = ("en_ewt-test", "es_gsd-test", "rrr-test")
SIZES = {"2 heads": range(2, 3), "3 or 4": range(3, 5), "5 to 8": range(5, 9)}


def accuracy(lists: list[HeadList], answers: list[int]) -> float:
    right = sum(found.answer == answer for found, answer in zip(lists, answers, strict=True))
    return 100 * right / len(lists)


def row(name: str, resolver: Resolver, lists: list[HeadList]) -> list[object]:
    tagged = [found.choice for found in lists]
    bare = [([word for word, _ in heads], marker, noun) for heads, marker, noun in tagged]
    answers = [[a.head.index for a in resolver.choose_all(choices)] for choices in (tagged, bare)]
    nearest = [len(found.heads) - 1 for found in lists]
    return [name, len(lists), *(accuracy(lists, found) for found in (nearest, *answers))]


def rows(name: str) -> list[list[object]]:
    if name.startswith("rrr"):
        quadruples = read_quadruples(data_folder() / "benchmarks" / f"{name}.txt")
        return [row(name, ppattach.load("en"), list(map(as_list, quadruples)))]
    resolver = ppattach.load(name.partition("_")[0])
    golds = (block.tree() for block in read_blocks(treebank(name)))
    lists = [found for gold in golds for found in cut_lists(gold, resolver.profile)]
    parts = {name: lists}
    for label, sizes in SIZES.items():
        parts[f"{name}, {label}"] = [found for found in lists if len(found.heads) in sizes]
    return [row(label, resolver, part) for label, part in parts.items()]


def main(*names: str) -> None:
    found = [line for name in names or TESTS for line in rows(name)]
    print_table(["lists", "cases", "nearest", "with tags", "without tags"], found)


if __name__ == "__main__":
    main(*sys.argv[1:])
