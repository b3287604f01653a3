"""The counts behind a decision."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

# A head, a marker and a noun; the counts of all three, of the first two and of the head alone; the
# source and its cutoff. The marker is None where the source never counted it.
Tally = tuple[str, str | None, str, int, int, int, str, int]


@dataclass
class Count:
    """A real count from a source. With a `cutoff`, 0 means "rarer than that"."""

    query: str
    count: int
    source: str
    kind: str  # "phrase", "parsed", "single-verb", "co-occurrence" or "english"
    cutoff: int = 0


class Tallies(Sequence[Count]):
    """Reads as a list of counts, which are built only if someone looks: most callers never do."""

    __slots__ = ("_tallies",)

    def __init__(self, tallies: tuple[Tally, ...]) -> None:
        self._tallies = tallies

    def records(self) -> list[dict[str, Any]]:
        """The counts as plain data, which is all that JSON needs."""
        found = []
        for head, marker, noun, triples, pairs, heads, source, cutoff in self._tallies:
            alone = {
                "query": head,
                "count": heads,
                "source": source,
                "kind": "parsed",
                "cutoff": cutoff,
            }
            if marker is not None:
                found.append({**alone, "query": f"{head} {marker} {noun}", "count": triples})
                found.append({**alone, "query": f"{head} {marker} *", "count": pairs})
            found.append(alone)
        return found

    def counts(self) -> list[Count]:
        return [Count(**record) for record in self.records()]

    def __iter__(self) -> Iterator[Count]:
        return iter(self.counts())

    def __len__(self) -> int:
        return len(self.records())

    def __getitem__(self, place: Any) -> Any:
        return self.counts()[place]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and self.counts() == list(other)

    def __repr__(self) -> str:
        return repr(self.counts())
