"""Trees, as the head of each word."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ppattach.records.sentence import ROOT

Floats = NDArray[np.float32]


def is_below(word: int, top: int, heads: Sequence[int]) -> bool:
    """Whether `top` is the word itself or one of its ancestors."""
    for _ in heads:
        if word in (top, ROOT):
            break
        word = heads[word]
    return word == top


def best_trees(
    options: NDArray[np.int64], chances: Floats, root_chances: Floats, sizes: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Each word's likeliest head, changed only where that would not make one tree.

    The rows are the words of several trees of the given sizes. A root is its own head.
    """
    firsts, heads = np.cumsum(sizes) - sizes, options[:, 0].copy()
    offsets = np.repeat(firsts, sizes)
    tops = heads + offsets
    for _ in range(int(sizes.max()).bit_length()):
        tops = tops[tops]
    for tree in np.flatnonzero(np.logical_or.reduceat(tops != tops[offsets], firsts)):
        words = slice(firsts[tree], firsts[tree] + sizes[tree])
        heads[words] = _greedy_tree(options[words], chances[words], root_chances[words])
    return heads


def _greedy_tree(options: NDArray[np.int64], chances: Floats, root_chances: Floats) -> list[int]:
    """The likeliest root, then the surest words first, each to its best head that is free."""
    root, heads, ranked = int(root_chances.argmax()), [ROOT] * len(options), options.tolist()
    for word in np.argsort(-chances[:, 0], kind="stable").tolist():
        if word != root:
            heads[word] = root
            for head in ranked[word]:
                if head != ROOT and not is_below(head, word, heads):
                    heads[word] = head
                    break
    heads[root] = root
    return heads


def extents(heads: Sequence[int]) -> tuple[list[int], list[int]]:
    """The first and the last word under each word."""
    words = range(len(heads))
    return _first_to_reach(words, heads), _first_to_reach(words[::-1], heads)


def _first_to_reach(order: range, heads: Sequence[int]) -> list[int]:
    reached = [ROOT] * len(heads)
    for word in order:
        above = word
        while above != ROOT and reached[above] == ROOT:
            reached[above], above = word, heads[above]
    return reached
