"""How much more often than by chance a table has seen heads with markers and nouns."""

from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppattach.evidence.relations.table import PARSED, RelationCounts
from ppattach.evidence.triples import ANY, Ints, keys_of
from ppattach.records.counts import Count

Floats = NDArray[np.floating[Any]]


def lift(seen: Ints | Floats, expected: Floats, prior: float = 1.0) -> Floats:
    """A log ratio that stays near 0 until either count is well past the prior."""
    ratio: Floats = np.log((seen + prior) / (expected + prior))
    return ratio


class Association:
    """For each row, several heads, links and nouns, whose counts are pooled.

    `heads`, `links` and `nouns` are [row, alternative] ids, and `classes` has one id for a row.
    `every_link` has the row's markers under every class of head.
    """

    def __init__(
        self,
        relations: RelationCounts,
        classes: Ints,
        heads: Ints,
        links: Ints,
        nouns: Ints,
        every_link: Ints,
    ) -> None:
        self.relations = relations
        self._heads, self._links, self._nouns = heads, links, nouns
        # A key is its three parts side by side, and ANY is 0.
        head, kind = keys_of(heads, ANY, ANY), keys_of(ANY, classes, ANY)
        link, anywhere = keys_of(ANY, links, ANY), keys_of(ANY, every_link, ANY)
        pair = head[:, :, None] | link[:, None]
        (
            self.totals,  # [row, head]
            self.pairs,  # [row, head, link]
            self.triples,  # [row, head, link, noun]
            self.class_totals,  # [row]
            self.link_totals,  # [row, link]
            self.noun_totals,  # [row, link, noun]
            self._marker_totals,  # these two are over every class of head
            self.phrase_totals,
        ) = self._counts(
            head | kind[:, None],
            pair,
            pair[..., None] | nouns[:, None, None],
            kind,
            link,
            link[:, :, None] | nouns[:, None],
            anywhere,
            anywhere[:, :, None] | nouns[:, None],
        )

    def base_rate(self, usual: Floats | float = 0.0, weight: int = 1) -> Floats:
        """How often any head of the class takes the marker, as if `weight` more did as `usual`."""
        rate: Floats = (self.link_totals.sum(1) + usual * weight) / (self.class_totals + weight)
        return rate

    def pair_lift(self) -> Floats:
        return lift(self.pairs.sum((1, 2)), self.totals.sum(1) * self.base_rate())

    def triple_lift(self) -> Floats:
        shares = self.noun_totals.sum(2) / (self.link_totals + 1)
        return lift(self.triples.sum((1, 2, 3)), (self.pairs.sum(1) * shares).sum(1), 0.5)

    def class_lift(self) -> Floats:
        """Whether the phrase leans to this class of head: "with a fork" goes to verbs."""
        share = self.link_totals.sum(1) / (self._marker_totals.sum(1) + 1)
        return lift(self.noun_totals.sum((1, 2)), self.phrase_totals.sum((1, 2)) * share)

    def commonest(self, kind: str, limit: int) -> list[list[Count]]:
        """Each row's largest triple counts, under their own words."""
        relations, table = self.relations, self.relations.table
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

    def _counts(self, *keys: Ints) -> list[Ints]:
        """In one search, as a short text's time goes on the number of searches."""
        found = self.relations.table.counts_of(
            PARSED, np.concatenate([some.ravel() for some in keys])
        )
        ends = accumulate(some.size for some in keys)
        return [
            found[end - some.size : end].reshape(some.shape)
            for some, end in zip(keys, ends, strict=True)
        ]
