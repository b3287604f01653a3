"""Decisions that a user has made in advance."""

from collections.abc import Sequence

from ppattach.evidence.rules import Pins
from ppattach.methods.verdict import Verdict, certain
from ppattach.normalise import fold
from ppattach.phrases.order import REACH, sides
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase
from ppattach.trees.walking import is_below

RULE = "rule"


def rules(parse: Parse, phrases: Sequence[Phrase], pins: Pins) -> list[Verdict]:
    return [_ruled(parse, phrase, pins) for phrase in phrases]


def _ruled(parse: Parse, phrase: Phrase, pins: Pins) -> Verdict:
    """A rule that names the noun comes first; then the likelier head."""
    for noun in (parse.lemmas[phrase.noun], fold(parse.forms[phrase.noun]), ""):
        if heads := pins.get((phrase.marker, noun)):
            for word in _possible_heads(parse, phrase):
                if reason := heads.get(parse.lemmas[word]) or heads.get(fold(parse.forms[word])):
                    return certain(RULE, phrase, word, reason)
    return Verdict(RULE, [], decided=False)


def _possible_heads(parse: Parse, phrase: Phrase) -> list[int]:
    """The candidates, then the words back to the last verb, which the parser may have missed."""
    words, (before, _) = list(phrase.candidates), sides(parse, phrase)
    for word in before[:REACH]:
        if parse.tags[word] == "VERB":
            break
        if not is_below(word, phrase.noun, parse.heads):
            words.append(word)
    return words
