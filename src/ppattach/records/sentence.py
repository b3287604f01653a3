"""A sentence and its phrases, as every stage passes them on."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

ROOT = -1
OPTIONS = 6
MAX_SENTENCE_WORDS = 10_000
MAX_SENTENCE_CHARACTERS = 2_000_000


@dataclass(slots=True)
class Sentence:
    """One list for each property of the words. The analysis fills the lists that are empty.

    Words count from 0, and `starts` and `ends` are character positions in `text`.
    """

    text: str
    forms: list[str]
    starts: list[int]
    ends: list[int]
    number: int = 0
    offset: int = 0
    file: str | None = None
    lemmas: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    genders: list[str] = field(default_factory=list)
    numbers: list[str] = field(default_factory=list)
    cases: list[str] = field(default_factory=list)
    heads: list[int] = field(default_factory=list)
    relations: list[str] = field(default_factory=list)
    # For each word, its OPTIONS likeliest heads and their probabilities, best first.
    options: NDArray[np.int64] | None = None
    chances: NDArray[np.float32] | None = None

    def __len__(self) -> int:
        return len(self.forms)


@dataclass(slots=True)
class Phrase:
    """A noun with its marker: a preposition, a postposition or a case."""

    noun: int
    marker: str  # as counted: "de" for "del", "due to", "erg"
    marker_first: int
    marker_last: int
    anchor: int  # the word whose head is the phrase's: the noun, or a first conjunct, say
    # Structural probability of each candidate head, likeliest first.
    candidates: dict[int, float] = field(default_factory=dict)

    @property
    def first(self) -> int:
        """With `last`, the words from marker to noun, whichever of the two comes first."""
        return min(self.marker_first, self.noun)

    @property
    def last(self) -> int:
        return max(self.marker_last, self.noun)
