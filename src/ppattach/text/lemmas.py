"""Lemmas, by the longest ending that the pack has a rule for."""

from ppattach.packs.lexicon import Endings

START = "^"  # a rule whose ending begins with this is for one whole word
LONGEST = 40


def apply_rules(word: str, endings: Endings) -> str:
    marked = START + word
    for start in range(max(len(marked) - LONGEST, 0), len(marked)):
        if rule := endings.get(marked[start:]):
            cut, added = rule
            return word[: len(word) - cut] + added or word
    return word
