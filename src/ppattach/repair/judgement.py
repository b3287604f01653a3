"""Weighs a parser's own choice against ours."""

from ppattach.records.attachment import Attachment

SURE = 0.55
WORTH_A_LOOK = 0.3  # for a person, though not worth a move
# The parser's choice multiplies the odds of its head. A file may be a treebank, which should be
# left almost alone; spaCy's small and medium parsers are known to err more than we do.
FILE_TRUST, SPACY_TRUST = 6.0, 2.0


def doubt(attachment: Attachment, current: int, trust: float) -> float:
    """The probability that our head is right and the parser's, word `current`, is not."""
    if attachment.head is None or attachment.confidence is None or attachment.head.index == current:
        return 0.0
    theirs = sum(c.probability for c in attachment.candidates if c.head.index == current)
    return attachment.confidence / (1 + (trust - 1) * theirs)
