"""Repairs a spaCy Doc in its pipeline's own scheme.

spaCy's `head` setter checks nothing, so every move is checked here first.
"""

from collections.abc import Iterable

from spacy.tokens import Doc, Token

from ppattach.records.attachment import Attachment, Span
from ppattach.repair.guards import MOVABLE
from ppattach.repair.judgement import SPACY_TRUST, SURE, doubt
from ppattach.trees.edit import NOMINAL_HEADS

_LEAVES = frozenset(
    {"aux", "auxpass", "cop", "case", "mark", "cc", "fixed", "punct", "flat", "compound"}
)


def token_at(doc: Doc, start: int, end: int) -> Token:
    """The token for these characters; of several, as in "check-up", the highest."""
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span.root


def repair_doc(doc: Doc, attachments: Iterable[Attachment]) -> None:
    for attachment in attachments:
        if attachment.head is None:
            continue
        marker, head = (
            _token(doc, attachment, attachment.marker),
            _token(doc, attachment, attachment.head),
        )
        if marker.dep_ in ("prep", "dative", "agent") and marker.pos_ not in (
            "NOUN",
            "PROPN",
            "PRON",
        ):
            if _is_sure(attachment, _content_head(marker)):
                _move(marker, _clause_head(head) if marker.i < head.i else head, "prep")
        elif marker.dep_ == "case" and marker.head.dep_.partition(":")[0] in MOVABLE:
            noun = marker.head
            if noun == _token(doc, attachment, attachment.noun) and _is_sure(attachment, noun.head):
                _move(noun, head, "nmod" if head.pos_ in NOMINAL_HEADS else "obl")


def _token(doc: Doc, attachment: Attachment, span: Span) -> Token:
    return token_at(doc, attachment.offset + span.start, attachment.offset + span.end)


def _is_sure(attachment: Attachment, current: Token) -> bool:
    words = (
        c.head.index
        for c in attachment.candidates
        if _token(current.doc, attachment, c.head) == current
    )
    return doubt(attachment, next(words, -1), SPACY_TRUST) >= SURE


def _content_head(preposition: Token) -> Token:
    """In the English scheme "be" and prepositions are heads; ours is the word that they lead to."""
    head = preposition.head
    while head.dep_ == "prep" and head.head != head:
        head = head.head
    if any(child.dep_ == "expl" for child in head.children) or head.pos_ != "AUX":
        return head
    predicates = [child for child in head.rights if child.dep_ in ("attr", "acomp")]
    phrases = [child for child in head.rights if child.dep_ == "prep" and child != preposition]
    nouns = [noun for phrase in phrases for noun in phrase.children if noun.dep_ == "pobj"]
    return next(iter(predicates + nouns), head)


def _clause_head(word: Token) -> Token:
    """A phrase before a predicate hangs from the predicate's "be"."""
    above = word.head.head if word.dep_ == "pobj" else word.head
    return above if word.dep_ in ("attr", "acomp", "pobj") and above.pos_ == "AUX" else word


def _move(word: Token, head: Token, relation: str) -> None:
    if head == word or word.is_ancestor(head) or head.sent != word.sent or head.dep_ in _LEAVES:
        return
    word.head, word.dep_ = head, relation
