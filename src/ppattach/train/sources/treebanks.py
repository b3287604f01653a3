"""Gold trees, carried over to the words that our tokeniser finds."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from pathlib import Path
from sys import intern

import numpy as np

from ppattach.io.conllu import read_blocks
from ppattach.records.parse import ROOT, Tree
from ppattach.train.examples import KINDS, Example, unlabelled
from ppattach.train.sources.words import Words

# CoNLL-U input comes in its treebank's words ("de el"), so some sentences stay in those.
_UNCHANGED_EVERY = 10


def read_treebank(path: Path, words: Words) -> Iterator[list[Example]]:
    for number, block in enumerate(read_blocks(path)):
        gold = block.tree()
        if number % _UNCHANGED_EVERY == 0:
            example = unlabelled(gold.forms, gold.starts, gold.ends)
            owners = list(range(len(gold.forms)))
        else:
            example = words(gold.text)
            owners = _owners(gold, example)
        _carry_over(gold, example, owners)
        example.mark_phrases(words.profile.head_final)
        if not block.has_tree():
            _forget_roots(example)
        yield [example]


def _forget_roots(example: Example) -> None:
    """In a sentence with only some of its arcs, a word with no head is open, and is no root."""
    is_open = example.heads[:, 0] == np.arange(len(example))
    example.chances[is_open], example.phrases[is_open] = 0, False


def _owners(gold: Tree, example: Example) -> list[int]:
    """Our word for each gold word. We may split a multiword token, whose words share a span."""
    owners = []
    for word, (start, end) in enumerate(zip(gold.starts, gold.ends, strict=True)):
        first = max(bisect_right(example.starts, start) - 1, 0)
        if word and gold.starts[word - 1] == start:
            later_words = gold.starts[word + 1 :].count(start)
            first = max(first, bisect_left(example.starts, end) - 1 - later_words)
        owners.append(first)
    return owners


def _carry_over(gold: Tree, example: Example, owners: list[int]) -> None:
    """Each of our words takes the labels of the highest gold word in it."""
    highest: dict[int, int] = {}
    for word in sorted(range(len(owners)), key=lambda word: _rank(gold, word)):
        highest.setdefault(owners[word], word)
    sources = [
        highest.get(word, bisect_right(gold.starts, start) - 1)
        for word, start in enumerate(example.starts)
    ]
    for kind in KINDS:
        values = getattr(gold, kind)
        example.labels[kind] = [intern(values[source]) for source in sources]
    for word, source in enumerate(sources):
        if word in highest:
            example.attach(word, _outer_head(gold, source, owners))
        else:  # a later part of a gold word that we split
            example.attach(word, owners[source])
            example.labels["relations"][word] = "flat" if example.forms[word].isalnum() else "punct"


def _rank(gold: Tree, word: int) -> int:
    """The word's depth, except that a preposition stands for its contraction with an article."""
    opens_contraction = gold.starts[word + 1 : word + 2] == [gold.starts[word]]
    if opens_contraction and gold.tags[word] == "ADP" and gold.heads[word] != word + 1:
        return -1
    return len(_ancestors(gold, word))


def _ancestors(gold: Tree, word: int) -> list[int]:
    found: list[int] = []
    while (word := gold.heads[word]) != ROOT:
        found.append(word)
    return found


def _outer_head(gold: Tree, word: int, owners: list[int]) -> int:
    above = (owners[head] for head in _ancestors(gold, word))
    return next((head for head in above if head != owners[word]), owners[word])
