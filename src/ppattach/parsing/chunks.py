"""A shallow tree from tags alone, for a language that has no network."""

from typing import Any

from ppattach.phrases.order import NOMINAL
from ppattach.records.parse import ROOT, Analysis

_BEFORE_NOUN = frozenset({"DET", "ADJ", "NUM", "ADV", "SYM"})
_OPENERS = frozenset("\"'«“([")
_STAND_INS = ("NUM", "SYM", "ADJ", "DET", "ADV")  # in "em 1994" and "por aí" there is no noun


def chunked(columns: dict[str, Any], head_final: bool) -> Analysis:
    """One sentence with markers and modifiers joined to their nouns. Every other word is a root."""
    size = len(columns["forms"])
    sentence = Analysis(**columns, heads=[ROOT] * size, relations=["dep"] * size)
    for word, tag in enumerate(sentence.tags):
        if head_final:
            _join_backwards(sentence, word)
        elif tag == "ADP":
            _join_forwards(sentence, word)
        elif tag == "PROPN" and word and sentence.tags[word - 1] == "PROPN":
            _attach(sentence, word, _top(sentence, word - 1), "flat")
    if not head_final:
        _add_arguments(sentence)
    return sentence


def _attach(sentence: Analysis, word: int, head: int, relation: str) -> None:
    sentence.heads[word], sentence.relations[word] = head, relation


def _top(sentence: Analysis, word: int) -> int:
    return word if sentence.heads[word] == ROOT else sentence.heads[word]


def _join_forwards(sentence: Analysis, marker: int) -> None:
    tags, end = sentence.tags, marker + 1
    while end < min(len(tags), marker + 8) and (
        tags[end] in _BEFORE_NOUN or sentence.forms[end] in _OPENERS
    ):
        end += 1
    inner = range(marker + 1, end)
    if end < len(tags) and tags[end] in (*NOMINAL, "X"):
        noun = end
    else:
        noun = next((word for tag in _STAND_INS for word in inner if tags[word] == tag), ROOT)
    if noun != ROOT:
        sentence.relations[noun] = "nmod"
        for word in range(marker, noun):
            _attach(sentence, word, noun, "case" if word == marker else "det")


def _join_backwards(sentence: Analysis, word: int) -> None:
    tag = sentence.tags[word]
    noun = _top(sentence, word - 1) if word else ROOT
    after_noun = noun != ROOT and sentence.tags[noun] in NOMINAL
    is_open = after_noun and not sentence.cases[word - 1] and sentence.tags[word - 1] != "ADP"
    if tag == "ADP" and after_noun:
        _attach(sentence, word, noun, "case")
    elif is_open and (tag in ("ADJ", "DET", "NUM") or tag == sentence.tags[noun] == "PROPN"):
        _attach(sentence, word, noun, "flat" if tag == "PROPN" else "amod")
    elif tag in NOMINAL:
        sentence.relations[word] = "nmod"


def _add_arguments(sentence: Analysis) -> None:
    """The unmarked noun just before a verb is its subject, and the one just after its object."""
    for verb in (word for word, tag in enumerate(sentence.tags) if tag == "VERB"):
        before, after = (
            range(verb - 1, max(verb - 6, -1), -1),
            range(verb + 1, min(verb + 6, len(sentence))),
        )
        for relation, words in (("nsubj", before), ("obj", after)):
            found = (
                w
                for w in words
                if sentence.tags[w] not in (*_BEFORE_NOUN, "AUX")
                and sentence.relations[w] != "flat"
            )
            noun = next(found, verb)
            if sentence.tags[noun] in NOMINAL and sentence.relations[noun] == "dep":
                _attach(sentence, noun, verb, relation)
