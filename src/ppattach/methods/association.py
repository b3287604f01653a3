"""How much more often than by chance a table has seen heads with markers and nouns."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppattach.evidence.relations.table import PARSED, RelationCounts
from ppattach.evidence.triples import ANY, Ints
from ppattach.records.counts import Count

Floats = NDArray[np.floating[Any]]


def lift(seen: Ints | Floats, expected: Floats, prior: float = 1.0) -> Floats:
    """A log ratio that stays near 0 until either count is well past the prior."""
    ratio: Floats = np.log((seen + prior) / (expected + prior))
    return ratio


class Association:
    """For each row, several heads, links and nouns, whose counts are pooled.

    `heads`, `links` and `nouns` are [row, alternative] ids; `classes` has one id for a row.
    """

    def __init__(
        self, relations: RelationCounts, classes: Ints, heads: Ints, links: Ints, nouns: Ints
    ) -> None:
        self.relations, self._table, self._classes = relations, relations.table, classes
        self._heads, self._links, self._nouns = heads, links, nouns

    @cached_property
    def totals(self) -> Ints:
        """[row, head]"""
        return self._count(self._heads, self._classes[:, None], ANY)

    @cached_property
    def pairs(self) -> Ints:
        """[row, head, link]"""
        return self._count(self._heads[:, :, None], self._links[:, None], ANY)

    @cached_property
    def triples(self) -> Ints:
        """[row, head, link, noun]"""
        heads, nouns = self._heads[:, :, None, None], self._nouns[:, None, None]
        return self._count(heads, self._links[:, None, :, None], nouns)

    @cached_property
    def link_totals(self) -> Ints:
        """[row, link]"""
        return self._count(ANY, self._links, ANY)

    @cached_property
    def noun_totals(self) -> Ints:
        """[row, link, noun]"""
        return self._count(ANY, self._links[:, :, None], self._nouns[:, None])

    @cached_property
    def class_totals(self) -> Ints:
        return self._count(ANY, self._classes, ANY)

    def base_rate(self, usual: Floats | float = 0.0, weight: int = 1) -> Floats:
        """How often any head of the class takes the marker, as if `weight` more did as `usual`."""
        rate: Floats = (self.link_totals.sum(1) + usual * weight) / (self.class_totals + weight)
        return rate

    def pair_lift(self) -> Floats:
        return lift(self.pairs.sum((1, 2)), self.totals.sum(1) * self.base_rate())

    def triple_lift(self) -> Floats:
        shares = self.noun_totals.sum(2) / (self.link_totals + 1)
        return lift(self.triples.sum((1, 2, 3)), (self.pairs.sum(1) * shares).sum(1), 0.5)

    def class_lift(self, every_link: Ints) -> Floats:
        """Whether the phrase leans to this class of head: "with a fork" goes to verbs."""
        everywhere = self._count(ANY, every_link[:, :, None], self._nouns[:, None]).sum((1, 2))
        share = self.link_totals.sum(1) / (self._count(ANY, every_link, ANY).sum(1) + 1)
        return lift(self.noun_totals.sum((1, 2)), everywhere * share)

    def commonest(self, kind: str, limit: int) -> list[list[Count]]:
        """Each row's largest triple counts, under their own words."""
        relations, table = self.relations, self._table
        found: list[list[Count]] = [[] for _ in self._heads]
        places = np.nonzero(self.triples)
        counts = self.triples[places]
        order = np.argsort(-counts, kind="stable")
        rows, heads, links, nouns = (axis[order] for axis in places)
        columns = (
            rows,
            self._heads[rows, heads],
            self._links[rows, links],
            self._nouns[rows, nouns],
            counts[order],
        )
        for row, head, link, noun, count in zip(
            *(column.tolist() for column in columns), strict=True
        ):
            if len(found[row]) < limit:
                query = (
                    f"{table.words[head]} {table.links[link].partition(' ')[2]} {table.words[noun]}"
                )
                found[row].append(Count(query, count, relations.name, kind, relations.cutoff))
        return found

    def _count(self, heads: Ints | int, links: Ints, nouns: Ints | int) -> Ints:
        return self._table.lookup(PARSED, heads, links, nouns)
