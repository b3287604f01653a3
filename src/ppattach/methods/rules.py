"""Decisions that a user has pinned."""

from collections.abc import Sequence

from ppattach.evidence.rules import Pins
from ppattach.methods.verdict import Option, Question, Verdict
from ppattach.normalise import fold
from ppattach.trees.decoding import is_below

_REACH = 40  # words, for a head that is not among the candidates


def rules(questions: Sequence[Question], pins: Pins) -> list[Verdict]:
    return [_pinned(question, pins) for question in questions]


def _pinned(question: Question, pins: Pins) -> Verdict:
    """A rule that names the noun comes first; then the likelier head."""
    sentence, phrase = question
    for noun in (sentence.lemmas[phrase.noun], fold(sentence.forms[phrase.noun]), ""):
        if heads := pins.get((phrase.marker, noun)):
            for word in _possible_heads(question):
                if reason := heads.get(sentence.lemmas[word]) or heads.get(
                    fold(sentence.forms[word])
                ):
                    others = [Option(other, 0.0) for other in phrase.candidates if other != word]
                    return Verdict("rule", [Option(word, 1.0, 1.0), *others], reason=reason)
    return Verdict("rule", [], decided=False)


def _possible_heads(question: Question) -> list[int]:
    """The candidates, then the words back to the last verb, which the network may have missed."""
    sentence, phrase = question
    start, words = phrase.first, list(phrase.candidates)
    for word in range(start - 1, max(start - _REACH, -1), -1):
        if sentence.tags[word] == "VERB":
            break
        if not is_below(word, phrase.noun, sentence.heads):
            words.append(word)
    return words
