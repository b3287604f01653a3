"""The words that a phrase may belong to, with their structural probabilities."""

from collections.abc import Collection, Iterable

from ppattach.records.sentence import ROOT, Phrase, Sentence
from ppattach.trees.decoding import is_below

NOUNS = ("NOUN", "PROPN")
VERBS = ("VERB",)
FLOOR = 1e-4  # for a candidate that the network all but rules out
_LIKELY = 0.004
_FUNCTION_WORDS = frozenset({"PUNCT", "CCONJ", "SCONJ", "ADP", "PART"})
_REACH = 40


def closest(sentence: Sentence, words: Iterable[int], tags: Collection[str]) -> int | None:
    return next((word for word in words if sentence.tags[word] in tags), None)


def add_candidates(sentence: Sentence, phrase: Phrase, head_final: bool) -> None:
    """The network's likely heads and, so that counts can overrule it, the classic rivals.

    A phrase that is surely the root ("From the airport.") gets none.
    """
    assert sentence.options is not None and sentence.chances is not None
    heads, chances = (
        sentence.options[phrase.anchor].tolist(),
        sentence.chances[phrase.anchor].tolist(),
    )
    found = {
        head: chance
        for head, chance in zip(heads, chances, strict=True)
        if chance > _LIKELY
        and head != ROOT
        and (chance > 0.3 or sentence.tags[head] not in _FUNCTION_WORDS)
        and _is_outside(sentence, phrase, head)
    }
    if sentence.heads[phrase.anchor] == ROOT and sum(found.values()) < 0.15:
        return
    for rival in _rivals(sentence, phrase, head_final):
        if rival is not None and rival not in found and _is_outside(sentence, phrase, rival):
            found[rival] = max(chances[heads.index(rival)] if rival in heads else 0, FLOOR)
    phrase.candidates = ranked_shares(found)


def ranked_shares(chances: dict[int, float]) -> dict[int, float]:
    """Scaled to sum to 1, likeliest first."""
    total = sum(chances.values())
    return {head: chances[head] / total for head in sorted(chances, key=lambda h: -chances[h])}


def _rivals(sentence: Sentence, phrase: Phrase, head_final: bool) -> list[int | None]:
    start = phrase.first
    before = range(start - 1, max(start - _REACH, -1), -1)
    after = range(phrase.noun + 1, min(phrase.noun + _REACH, len(sentence)))
    if head_final:
        return [closest(sentence, after, VERBS), closest(sentence, before, VERBS)]
    return [closest(sentence, before, VERBS), closest(sentence, before, NOUNS)]


def _is_outside(sentence: Sentence, phrase: Phrase, word: int) -> bool:
    within = phrase.first <= word <= phrase.last
    return not within and not is_below(word, phrase.anchor, sentence.heads)
