"""Weighs a parser's own choice against ours."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from ppattach.packs.model import LARGE
from ppattach.records.attachment import Attachment, Word
from ppattach.records.parse import ROOT, Analysis
from ppattach.repair.schemes import Arc, arc_of, whole_name
from ppattach.trees.edit import Edit

SURE = 0.55
WORTH_A_LOOK = 0.3  # for a person, though not worth a move
# The parser's choice multiplies the odds of its head. A file may be a treebank, which should be
# left almost alone; spaCy's small and medium parsers are known to err more than we do.
FILE_TRUST, SPACY_TRUST = 6.0, 2.0
LARGE_TRUST = 4.0  # in a file, for the large model, which is less often wrong where they differ


class Claim(NamedTuple):
    """An attachment of ours, over the words of another program's tree."""

    attachment: Attachment
    arc: Arc | None  # None if that tree has no such phrase
    heads: list[int]  # of the attachment's candidates


class Doubt(NamedTuple):
    attachment: Attachment
    arc: Arc
    head: int  # ours
    confidence: float  # that ours is the right one, given the parser's choice

    def place(self, edit: Edit[Analysis]) -> tuple[int, str] | None:
        """The head and relation that say ours in the tree's scheme, if the word can go there."""
        return self.arc.scheme.place(edit, self.arc.word, self.head)


def claim(
    tree: Analysis, attachment: Attachment, marker: range, word_at: Callable[[Word], int]
) -> Claim:
    heads = [whole_name(tree, word_at(candidate.head)) for candidate in attachment.candidates]
    noun = word_at(attachment.noun)
    return Claim(attachment, None if noun == ROOT else arc_of(tree, marker, noun), heads)


def doubts(claims: Iterable[Claim], trust: float | None) -> list[Doubt]:
    """The claims that the tree is at odds with, surest first. None is the trust in a file."""
    found = []
    for attachment, arc, heads in claims:
        if arc is None or attachment.confidence is None or heads[0] in (ROOT, arc.head):
            continue
        if heads[0] in (*arc.marker, *arc.equals) or (arc.is_governed and arc.head not in heads):
            continue  # the two trees differ only on where the marker starts, or on a convention
        pairs = zip(heads, attachment.candidates, strict=True)
        theirs = sum(candidate.probability for head, candidate in pairs if head == arc.head)
        odds = trust or (LARGE_TRUST if attachment.model == LARGE else FILE_TRUST)
        confidence = attachment.confidence / (1 + (odds - 1) * theirs)
        found.append(Doubt(attachment, arc, heads[0], round(confidence, 4)))
    return sorted(found, key=lambda doubt: -doubt.confidence)
