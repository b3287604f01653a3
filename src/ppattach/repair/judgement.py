"""Weighs a parser's own choice against ours."""

from ppattach.attachment import Attachment

TRUST = 6.0  # the parser's choice multiplies the odds of its head by this
SURE = 0.55
DOUBTFUL = 0.3  # worth a person's look, though not a move


def doubt(attachment: Attachment, current: int) -> float:
    """The probability that our head is right and the parser's, word `current`, is not."""
    if attachment.head is None or attachment.confidence is None or attachment.head.index == current:
        return 0.0
    theirs = sum(
        candidate.probability
        for candidate in attachment.candidates
        if candidate.head.index == current
    )
    return attachment.confidence / (1 + (TRUST - 1) * theirs)
