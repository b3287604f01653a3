"""A user's text, with where it came from."""

from dataclasses import dataclass

from ppattach.records.sentence import Id, Sentence


@dataclass(frozen=True, slots=True)
class Document:
    """A whole document or, as a file may be larger than memory, one part of it."""

    text: str
    id: Id = None
    file: str | None = None
    offset: int = 0  # where this part starts in its document
    sentence: Sentence | None = None  # from CoNLL-U: the text, already cut into words
