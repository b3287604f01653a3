"""Phrases in a head-final language, whose nouns are marked by cases and postpositions."""

from collections.abc import Iterator
from itertools import chain

from ppattach.normalise import fold
from ppattach.phrases.order import (
    ARGUMENTS,
    NOMINAL,
    NOUNS,
    VERBS,
    WordOrder,
    closest,
    first_conjunct,
)
from ppattach.records.parse import Analysis, base
from ppattach.records.phrases import BARE, Marked

_NOT_PHRASES = frozenset({"flat", "fixed", "case", "root", "det", "punct", "goeswith"})
_CASE_BEARERS = frozenset({"amod", "det", "nummod", "flat", "compound"})


class Cases(WordOrder):
    def rivals(self, words: Analysis, before: range, after: range) -> list[int | None]:
        return [closest(words, after, VERBS), closest(words, before, VERBS)]

    def nearest(self, words: Analysis, before: range, after: range) -> int | None:
        return closest(words, chain(after, before), VERBS)

    def nearest_noun(self, words: Analysis, before: range, after: range) -> int | None:
        return closest(words, after, NOUNS)

    def _marked(self, words: Analysis, extent: range) -> Iterator[Marked]:
        for noun in extent:
            if is_phrase(words.tags[noun], base(words.relations[noun])):
                bearer, marker = case_of(words, noun)
                leader = first_conjunct(words, noun)
                yield Marked(noun, marker, bearer, bearer, leader, leader)


def is_phrase(tag: str, relation: str) -> bool:
    if tag in NOMINAL:
        return relation not in _NOT_PHRASES
    return relation in ARGUMENTS and tag not in ("VERB", "AUX", "PUNCT")


def case_of(words: Analysis, noun: int) -> tuple[int, str]:
    """The word that ends the noun phrase bears its case; a postposition outranks that."""
    bearer, own = noun, {noun}
    for word in range(noun + 1, min(noun + 6, len(words))):
        if words.heads[word] not in own:
            continue
        own.add(word)
        if words.relations[word] == "case":
            return word, fold(words.forms[word])
        if words.cases[word] and base(words.relations[word]) in _CASE_BEARERS:
            bearer = word
    return bearer, words.cases[bearer].lower() or BARE
