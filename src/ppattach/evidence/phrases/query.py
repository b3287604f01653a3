"""What every source of phrase counts offers."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from ppattach.errors import PpattachError
from ppattach.normalise import fold

DEFAULT_WINDOW = 10
MAX_WINDOW = 1000
NEAR = "NEAR"


class Query(NamedTuple):
    """One folded term is an exact phrase. Of several, each must be near the next.

    Near means in either order and at most `window` words apart: neighbours are 1 apart.
    """

    terms: tuple[str, ...]
    window: int = DEFAULT_WINDOW

    def __str__(self) -> str:
        return f" {NEAR} ".join(self.terms)

    @classmethod
    def parse(cls, text: str, window: int = DEFAULT_WINDOW) -> "Query":
        terms = tuple(fold(term) for term in " ".join(text.split()).split(f" {NEAR} "))
        if not all(terms):
            raise PpattachError("a query is empty; give a phrase, or terms joined by NEAR")
        return cls(terms, window)


class CountSource(ABC):
    name: str  # shown beside every count, so never a secret
    unit = "occurrences"  # or "documents"
    max_terms = 1  # more than 1: it can answer NEAR
    cutoff = 0  # a count of 0 means "rarer than this"
    remote = False
    keeps_text = False

    def can_answer(self, query: Query) -> bool:
        return len(query.terms) <= self.max_terms

    @abstractmethod
    def counts(self, queries: Sequence[Query]) -> list[int]:
        """A count for each query that it can answer. A failure raises; it is never a zero."""

    def examples(self, query: Query, limit: int) -> list[str]:
        """Sentences that match, where the source keeps its text."""
        return []
