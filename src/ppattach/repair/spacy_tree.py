"""Repairs a spaCy Doc. Its `head` setter checks nothing, so each move is made on a copy first."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from spacy.tokens import Doc, Token
from spacy.tokens import Span as Tokens

from ppattach.errors import PpattachError
from ppattach.records.attachment import Attachment, Span
from ppattach.records.parse import ROOT, Analysis
from ppattach.repair.foreign import scheme_problem
from ppattach.repair.judgement import SPACY_TRUST, SURE, Claim, claim, doubts
from ppattach.trees.edit import Edit


class _Sentence(NamedTuple):
    tokens: list[Token]
    tree: Analysis
    claims: list[Claim]


def token_at(doc: Doc, start: int, end: int) -> Token:
    """The token for these characters; of several, as in "check-up", the highest."""
    return _tokens_at(doc, start, end).root


def repair_doc(doc: Doc, attachments: Iterable[Attachment]) -> None:
    by_sentence = defaultdict(list)
    for attachment in attachments:
        tokens = token_at(doc, *_characters(attachment, attachment.marker)).sent
        by_sentence[tokens.start, tokens.end].append(attachment)
    sentences = [_sentence(doc[start:end], found) for (start, end), found in by_sentence.items()]
    claims = [found for sentence in sentences for found in sentence.claims]
    if problem := scheme_problem((sentence.tree for sentence in sentences), claims):
        raise PpattachError(f"{problem}; set the component's repair to false")
    for sentence in sentences:
        _repair(sentence)


def _repair(sentence: _Sentence) -> None:
    edit, tokens = Edit(sentence.tree), sentence.tokens
    for doubt in doubts(sentence.claims, SPACY_TRUST):
        word = doubt.arc.word
        if doubt.confidence >= SURE and (place := doubt.place(edit)) and edit.move(word, *place):
            head, relation = place
            tokens[word].head, tokens[word].dep_ = tokens[head], relation


def _sentence(tokens: Tokens, attachments: list[Attachment]) -> _Sentence:
    tree = _tree(tokens)
    return _Sentence(list(tokens), tree, [_claim(tokens, tree, found) for found in attachments])


def _claim(sentence: Tokens, tree: Analysis, attachment: Attachment) -> Claim:
    doc, first = sentence.doc, sentence.start

    def word_at(span: Span) -> int:
        """A word of another sentence is no word of this tree."""
        word = token_at(doc, *_characters(attachment, span)).i - first
        return word if 0 <= word < len(tree) else ROOT

    marker = _tokens_at(doc, *_characters(attachment, attachment.marker))
    words = range(max(marker.start - first, 0), min(marker.end - first, len(tree)))
    return claim(tree, attachment, words, word_at)


def _tree(sentence: Tokens) -> Analysis:
    blanks = [""] * len(sentence)
    heads = [ROOT if t.head == t else t.head.i - sentence.start for t in sentence]
    return Analysis(
        forms=[token.text for token in sentence],
        starts=[token.idx for token in sentence],
        ends=[token.idx + len(token) for token in sentence],
        tags=[token.pos_ for token in sentence],
        heads=[head if 0 <= head < len(sentence) else ROOT for head in heads],
        relations=[token.dep_.lower() for token in sentence],
        **dict.fromkeys(("lemmas", "genders", "numbers", "cases"), blanks),
    )


def _characters(attachment: Attachment, span: Span) -> tuple[int, int]:
    return attachment.offset + span.start, attachment.offset + span.end


def _tokens_at(doc: Doc, start: int, end: int) -> Tokens:
    span = doc.char_span(start, end, alignment_mode="expand")
    assert span is not None
    return span
