"""A sentence cut into words, before any analysis of ours."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

Id = str | int | float | None


class Origin(NamedTuple):
    """Where a sentence stands in the input."""

    number: int = 0
    document: Id = None
    file: str | None = None
    opens_document: bool = False
    piece: int = 0  # a line or a given sentence that is too long keeps one number for its pieces


class Given(NamedTuple):
    """What the input said about a sentence's words."""

    # By the name of a column of `Analysis`, with None for a word that the input left open.
    labels: Mapping[str, Sequence[str | None]]
    heads: Sequence[int] | None = None  # a tree, which only counting and scoring read
    rows: Sequence[Sequence[str]] = ()  # CoNLL-U's own cells and comments, to write them back
    comments: Sequence[str] = ()


@dataclass(frozen=True, slots=True)
class Sentence:
    """`starts` and `ends` count characters of `text`, which starts at `offset` in its document."""

    text: str
    forms: list[str]
    starts: list[int]
    ends: list[int]
    offset: int = 0
    origin: Origin = Origin()  # noqa: RUF009
    given: Given | None = None

    def __len__(self) -> int:
        return len(self.forms)

    def at(self, origin: Origin) -> "Sentence":
        return Sentence(
            self.text, self.forms, self.starts, self.ends, self.offset, origin, self.given
        )

    def piece(self, first: int, end: int) -> "Sentence":
        """Some of the words, as a sentence of their own with no tree."""
        shift, words = self.starts[first], slice(first, end)
        given = self.given or Given({})
        labels = {name: column[words] for name, column in given.labels.items()}
        return Sentence(
            self.text[shift : self.ends[end - 1]],
            self.forms[words],
            [start - shift for start in self.starts[words]],
            [end - shift for end in self.ends[words]],
            self.offset + shift,
            self.origin,
            Given(labels, rows=given.rows[words], comments=() if first else given.comments),
        )
