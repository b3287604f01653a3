"""Questions about a tree."""

from collections.abc import Sequence

from ppattach.records.parse import ROOT


def is_below(word: int, top: int, heads: Sequence[int]) -> bool:
    """Whether `top` is the word itself or one of its ancestors."""
    while word != top and word != ROOT:
        word = heads[word]
    return word == top


def ancestors(word: int, heads: Sequence[int]) -> list[int]:
    """From the word's head up to the root."""
    found = []
    while (word := heads[word]) != ROOT:
        found.append(word)
    return found


def has_cycle(heads: Sequence[int]) -> bool:
    reached = {ROOT}
    for word in range(len(heads)):
        path = set()
        while word not in reached:
            if word in path:
                return True
            path.add(word)
            word = heads[word]
        reached |= path
    return False


def first_words(heads: Sequence[int]) -> list[int]:
    """The first word under each word, or the word itself."""
    return _first_to_reach(range(len(heads)), heads)


def last_words(heads: Sequence[int]) -> list[int]:
    return _first_to_reach(range(len(heads))[::-1], heads)


def _first_to_reach(order: range, heads: Sequence[int]) -> list[int]:
    reached = [ROOT] * len(heads)
    for word in order:
        above = word
        while above != ROOT and reached[above] == ROOT:
            reached[above], above = word, heads[above]
    return reached
