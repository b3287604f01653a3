"""Which relations a question asks for, and what their counts are set against."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ppattach.evidence.relations.database import ALL, Database, Relation, link_of
from ppattach.evidence.relations.scores import Floats, log_dice, ratio
from ppattach.evidence.relations.table import CLASSES
from ppattach.evidence.triples import Ints


@dataclass(frozen=True)
class Question:
    """A head, a marker or a noun that is left open is ALL."""

    head: str
    marker: str
    noun: str
    classes: Sequence[str]
    markers: Sequence[str]  # the one that was given, or all that can be listed

    def __str__(self) -> str:
        return " ".join(word or "*" for word in (self.head, self.marker, self.noun))

    def links(self, classes: Sequence[str]) -> list[str]:
        return [link_of(code, marker) for code in classes for marker in self.markers]

    def relations(self, database: Database) -> list[Relation]:
        links = self.links(self.classes)
        if self.marker and not self.head:
            return [found for link in links for found in database.with_heads(link, self.noun)]
        if self.marker and not self.noun:
            return [found for link in links for found in database.with_nouns(self.head, link)]
        return database.with_links(self.head, links, self.noun)

    def total(self, database: Database, head_class: str) -> int:
        """What a row of this class is a share of. The classes of one lemma are never added up."""
        if self.head and not self.marker and not self.noun:
            links = [head_class]
        else:
            links = self.links([head_class] if self.head else self.classes)
        noun = ALL if self.head and self.marker else self.noun
        return int(database.counts([self.head], links, [noun]).sum())


class Figures:
    """One database's figures for some relations, all of which answer one question."""

    def __init__(self, database: Database, question: Question, relations: list[Relation]) -> None:
        self.database = database
        self._heads, self._links, self._nouns = zip(*relations, strict=True)
        self._classes = [relation.head_class for relation in relations]
        totals = {code: question.total(database, code) for code in question.classes}
        self.counts = database.counts(self._heads, self._links, self._nouns)
        self.totals: Ints = np.array([totals[code] for code in self._classes])
        self.shares = ratio(self.counts, self.totals)

    def log_dice(self) -> Floats:
        """A relation has one score, whichever question it answers."""
        counts, heads, links, nouns = self.database.counts, self._heads, self._links, self._nouns
        if heads[0] and nouns[0]:
            return log_dice(self.counts, counts(heads, links, [ALL]), counts([ALL], links, nouns))
        with_marker = counts([ALL], links, [ALL])
        if heads[0]:
            return log_dice(self.counts, counts(heads, self._classes, [ALL]), with_marker)
        if nouns[0]:
            every = [link_of(code, marker) for code in CLASSES for marker in self.database.markers]
            return log_dice(self.counts, with_marker, counts([ALL], every, nouns[:1]).sum())
        return np.full(len(links), np.nan)

    def closest_to(self, other: "Figures") -> Floats:
        """The counts, with a 0 that only means "under the cut-off" read as the least surprising."""
        expected = np.nan_to_num(other.shares * self.totals)
        most = max(self.database.cutoff - 1, 0)
        return np.where(self.counts, self.counts, np.minimum(expected, most))
