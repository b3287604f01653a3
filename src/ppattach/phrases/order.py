"""What differs between languages that put a marker before its noun and those that put it after."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator

from ppattach.records.parse import ROOT, Analysis, Parse
from ppattach.records.phrases import Marked, Phrase

NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB",)
NOMINAL = frozenset({"NOUN", "PROPN", "PRON"})
ARGUMENTS = frozenset({"nsubj", "obj", "iobj", "obl", "nmod"})
REACH = 40  # words looked at on each side of a phrase


class WordOrder(ABC):
    def marked(self, words: Analysis, extent: range) -> list[Marked]:
        """A sentence's phrases. A predicate ("is in the garden") has no head, so is left out."""
        heads, relations = words.heads, words.relations
        predicates = {heads[word] for word in extent if relations[word] == "cop"}
        return [found for found in self._marked(words, extent) if found.anchor not in predicates]

    def may_have_phrases(self, forms: list[str]) -> bool:
        """False where the words alone rule them out, so that no parser need read the sentence."""
        return True

    @abstractmethod
    def _marked(self, words: Analysis, extent: range) -> Iterator[Marked]:
        """In the order of the text."""

    @abstractmethod
    def rivals(self, words: Analysis, before: range, after: range) -> list[int | None]:
        """The classic two heads of a phrase, among the words on each side of it."""

    @abstractmethod
    def nearest(self, words: Analysis, before: range, after: range) -> int | None:
        """The head that position alone suggests."""

    @abstractmethod
    def nearest_noun(self, words: Analysis, before: range, after: range) -> int | None:
        """The closest noun on the side where a noun's modifiers have their head."""


def sides(parse: Parse, phrase: Phrase) -> tuple[range, range]:
    """The words of the sentence before the phrase and after it, each from the closest outwards."""
    extent = parse.batch.extents[phrase.sentence]
    return range(phrase.first - 1, extent.start - 1, -1), range(phrase.last + 1, extent.stop)


def closest(words: Analysis, among: Iterable[int], tags: Collection[str]) -> int | None:
    for word in among:
        if words.tags[word] in tags:
            return word
    return None


def first_conjunct(words: Analysis, word: int) -> int:
    while words.relations[word] == "conj" and words.heads[word] != ROOT:
        word = words.heads[word]
    return word
