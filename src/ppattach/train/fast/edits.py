"""Reads a word by the edits that lead from other words to their lemmas."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from ppattach.train.fast.endings import swap
from ppattach.train.fast.grammar import Grammar, Lexicon

Edits = dict[str, Counter[str]]  # ending removed -> endings put in its place
_LISTED_EDIT = 5  # an edit of the grammar counts as this many of the treebanks'


def count_edits(lexicon: Lexicon, grammar: Grammar) -> Edits:
    edits: Edits = defaultdict(Counter)
    for form, lemma in lexicon.items():
        removed, added = swap(form, lemma)
        if len(form) - len(removed) > 2:
            edits[removed][added] += 1
    for added, endings in grammar.endings.items():
        for removed in endings.split():
            edits[removed][added] += _LISTED_EDIT
    return edits


def readings(word: str, edits: Edits, grammar: Grammar) -> Iterator[tuple[str, float]]:
    """Possible lemmas, each with the support for its edit."""
    for cut in range(1, len(word) + 1):
        stem, ending = word[:cut], word[cut:]
        if ending not in edits:
            continue
        changed_stems = list(grammar.stems(stem)) if ending else []
        for added, uses in edits[ending].items():
            if uses > 1 or cut > 3:
                yield stem + added, uses
                for changed in changed_stems:
                    yield changed + added, uses / 4
