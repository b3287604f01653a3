"""What comes out: one record for each phrase. Positions count characters of the sentence."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import orjson

from ppattach.records.counts import Count, Tallies
from ppattach.records.sentence import Id

# The methods whose confidence is a probability. That of the others is only a share of the scores.
PROBABILISTIC = ("combined", "structure")
COLUMNS = (
    "sentence offset marker noun phrase phrase_start phrase_end head head_lemma head_upos "
    "head_start head_end confidence method runner_up runner_up_probability text file "
    "document relation marker_lemma noun_lemma noun_start noun_end conjuncts conjunct_lemmas model"
).split()


def as_json(records: object) -> bytes:
    """Plain data, with any of these records in it."""
    return orjson.dumps(records, Tallies.records)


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
class Candidate:
    head: Word
    score: float | None  # in the method's own terms; None where it has none
    probability: float
    structure: float  # the parser's probability, before any counts; `combined` calibrates it
    evidence: Sequence[Count]
    note: str | None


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
    reason: str | None  # why the method abstained, or which rule decided
    file: str | None
    document: Id
    relation: str | None
    conjuncts: list[Word]
    model: str

    def to_dict(self) -> dict[str, Any]:
        """The JSON Lines record, as plain data."""
        record: dict[str, Any] = orjson.loads(as_json(self))
        return record

    def row(self) -> dict[str, Any]:
        """The main fields, flat, under the names of the TSV columns. What is missing is None."""
        head, noun, phrase = self.head, self.noun, self.phrase
        second = self.candidates[1] if head and len(self.candidates) > 1 else None
        return {
            "sentence": self.sentence,
            "offset": self.offset,
            "marker": self.marker.text,
            "noun": noun.text,
            "phrase": phrase.text,
            "phrase_start": phrase.start,
            "phrase_end": phrase.end,
            "head": head and head.text,
            "head_lemma": head and head.lemma,
            "head_upos": head and head.upos,
            "head_start": head and head.start,
            "head_end": head and head.end,
            "confidence": self.confidence,
            "method": self.method,
            "runner_up": second and second.head.text,
            "runner_up_probability": second and second.probability,
            "text": self.text,
            "file": self.file,
            "document": self.document,
            "relation": self.relation,
            "marker_lemma": self.marker.lemma,
            "noun_lemma": noun.lemma,
            "noun_start": noun.start,
            "noun_end": noun.end,
            "conjuncts": "|".join([word.text for word in self.conjuncts]) or None,
            "conjunct_lemmas": "|".join([word.lemma for word in self.conjuncts]) or None,
            "model": self.model,
        }

    def _repr_html_(self) -> str:
        return Attachments([self])._repr_html_()


class Attachments(list[Attachment]):
    """The attachments of one text. A notebook draws them as arcs."""

    def rows(self) -> list[dict[str, Any]]:
        """Flat rows, as a DataFrame takes them."""
        return [attachment.row() for attachment in self]

    def _repr_html_(self) -> str:
        from ppattach.render.arcs import arcs_html

        return arcs_html(self)
