"""The one guarded way to change a Universal Dependencies tree."""

from dataclasses import replace
from typing import Generic, TypeVar

from ppattach.records.parse import ROOT, Analysis, base
from ppattach.trees.walking import is_below

Words = TypeVar("Words", bound=Analysis)

NOMINAL_HEADS = frozenset({"NOUN", "PROPN", "PRON", "NUM", "DET", "SYM", "X"})


class Edit(Generic[Words]):
    """Works on its own copy of the arcs, which no move can turn into anything but a tree."""

    def __init__(self, words: Words) -> None:
        self._words = words
        self.heads, self.relations = list(words.heads), list(words.relations)
        arcs = zip(words.heads, words.relations, strict=True)
        self._predicates = {head for head, relation in arcs if relation == "cop"}

    def result(self) -> Words:
        return replace(self._words, heads=self.heads, relations=self.relations)

    def move(self, word: int, head: int, relation: str) -> bool:
        """Refused if it would make a cycle or a second root."""
        if head == ROOT or is_below(head, word, self.heads):
            return False
        self.heads[word], self.relations[word] = head, relation
        return True

    def lift(self, word: int, top: int, relation: str) -> None:
        """A word takes the place of one of its ancestors, which then hangs from it."""
        assert word != top and is_below(word, top, self.heads)
        self.heads[word], self.relations[word] = self.heads[top], self.relations[top]
        self.heads[top], self.relations[top] = word, relation

    def modifier_relation(self, noun: int, head: int) -> str:
        """Under a noun a phrase is `nmod`, unless it stands before a predicate, for its clause."""
        is_clause = head in self._predicates and noun < head
        relation = "nmod" if self._words.tags[head] in NOMINAL_HEADS and not is_clause else "obl"
        return self.relations[noun] if base(self.relations[noun]) == relation else relation
