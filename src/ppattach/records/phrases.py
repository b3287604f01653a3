"""The phrases of a parse, each with the heads that it may have."""

from typing import NamedTuple

from ppattach.records.parse import Parse

BARE = "bare"  # the marker of a noun with no case ending


class Marked(NamedTuple):
    """A noun with its marker: a preposition, a postposition or a case."""

    noun: int
    marker: str  # as counted: "de" for "del", "due to", "erg"
    marker_first: int
    marker_last: int
    leader: int  # the noun that carries the arc: this one or, in "by X or by Y", the first
    anchor: int  # where the parser put that arc: on the leader, or on "debido" in its marker


class Phrase(NamedTuple):
    sentence: int
    noun: int
    marker: str
    marker_first: int
    marker_last: int
    leader: int
    candidates: dict[int, float]  # each possible head with the parser's probability, best first

    @property
    def first(self) -> int:
        """With `last`, the words from marker to noun, whichever of the two comes first."""
        return self.marker_first if self.marker_first < self.noun else self.noun

    @property
    def last(self) -> int:
        return self.marker_last if self.marker_last > self.noun else self.noun


class Phrases(NamedTuple):
    parse: Parse
    items: list[Phrase]  # in the order of the text
