"""From each word's likely heads to one tree for each sentence."""

import numpy as np
from numpy.typing import NDArray

from ppattach.records.parse import ROOT
from ppattach.trees.walking import is_below

Floats = NDArray[np.float32]


def best_trees(
    options: NDArray[np.int64], chances: Floats, root_chances: Floats, sizes: NDArray[np.int64]
) -> NDArray[np.int64]:
    """Each word's likeliest head, changed only where that would not make one tree.

    The rows are the words of several trees of the given sizes. A root is its own head.
    """
    firsts, heads = sizes.cumsum() - sizes, options[:, 0].copy()
    offsets = firsts.repeat(sizes)
    tops = heads + offsets
    for _ in range(int(sizes.max()).bit_length()):
        tops = tops[tops]
    for tree in np.logical_or.reduceat(tops != tops[offsets], firsts).nonzero()[0]:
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
