"""What comes out: one record for each phrase. Positions count characters of the sentence."""

from dataclasses import dataclass
from typing import Any

import orjson

# These have no slots, as orjson writes a plain dataclass several times faster.


@dataclass
class Span:
    text: str
    start: int
    end: int


@dataclass
class Marker(Span):
    """A preposition, a postposition or a case. `lemma` is the name that it is counted under."""

    lemma: str


@dataclass
class Word(Span):
    lemma: str
    upos: str
    index: int  # among the sentence's words, from 0


@dataclass
class Count:
    """A real count from a source. With a `cutoff`, 0 means "rarer than that"."""

    query: str
    count: int
    source: str
    kind: str  # "phrase", "parsed", "single-verb", "co-occurrence", "similar" or "english"
    cutoff: int = 0


@dataclass
class Candidate:
    head: Word
    score: float | None  # in the method's own terms; None where it has none
    probability: float
    evidence: list[Count]
    note: str | None = None


@dataclass
class Attachment:
    sentence: int
    offset: int
    text: str
    method: str  # the stage that decided
    marker: Marker
    noun: Word
    phrase: Span
    head: Word | None  # None when the method abstains
    confidence: float | None
    candidates: list[Candidate]  # best first
    reason: str | None = None  # why the method abstained, or which rule decided
    file: str | None = None

    def to_dict(self) -> dict[str, Any]:
        """The JSON Lines record, as plain data."""
        record: dict[str, Any] = orjson.loads(orjson.dumps(self))
        return record

    def _repr_html_(self) -> str:
        return Attachments([self])._repr_html_()


class Attachments(list[Attachment]):
    """The attachments of one text. A notebook draws them as arcs."""

    def _repr_html_(self) -> str:
        from ppattach.render.arcs import arcs_html

        return arcs_html([attachment.to_dict() for attachment in self])
