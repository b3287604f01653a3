"""Trees, as the head of each word."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ppattach.sentence import ROOT

Floats = NDArray[np.float32]


def is_below(word: int, top: int, heads: Sequence[int]) -> bool:
    """Whether `top` is the word itself or one of its ancestors."""
    for _ in heads:
        if word in (top, ROOT):
            break
        word = heads[word]
    return word == top


def best_tree(chances: Floats, sizes: NDArray[np.int64]) -> NDArray[np.int64]:
    """Each word's likeliest head, changed only where that would not make one tree."""
    heads: NDArray[np.int64] = chances.argmax(2)
    tops = heads
    for _ in range(chances.shape[1].bit_length()):
        tops = np.take_along_axis(tops, tops, 1)
    padding = np.arange(chances.shape[1]) >= sizes[:, None]
    sound = ((tops == tops[:, :1]) & (heads < sizes[:, None]) | padding).all(1)
    for index in np.flatnonzero(~sound):
        size = sizes[index]
        heads[index, :size] = _greedy_tree(chances[index, :size, :size])
    return heads


def _greedy_tree(chances: Floats) -> list[int]:
    """The likeliest root, then the surest words first, each to its best head that is free."""
    root, heads = int(chances.diagonal().argmax()), [ROOT] * len(chances)
    for word in np.argsort(-chances.max(1), kind="stable").tolist():
        if word != root:
            ranked = np.argsort(-chances[word], kind="stable").tolist()
            heads[word] = next(head for head in ranked if not is_below(head, word, heads))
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
