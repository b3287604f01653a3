"""The candidates of a batch as columns, and their counts in a table."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ppattach.evidence.relations.table import CLASSES, RelationCounts, class_of, counted_lemma
from ppattach.evidence.triples import Ints
from ppattach.methods.association import Association, Floats
from ppattach.methods.verdict import Question
from ppattach.records.attachment import Count
from ppattach.streams import distinct


class Finding(NamedTuple):
    """What one kind of evidence says of each row: named signals, and the counts behind them."""

    values: dict[str, Floats]
    counts: list[list[Count]]


class Rows:
    def __init__(self, candidates: Sequence[tuple[Question, int]]) -> None:
        self.sentences = [sentence for (sentence, _), _ in candidates]
        self.heads = [counted_lemma(sentence, word) for (sentence, _), word in candidates]
        self.classes = [class_of(sentence.tags[word]) for (sentence, _), word in candidates]
        self.markers = [phrase.marker for (_, phrase), _ in candidates]
        self.nouns = [counted_lemma(sentence, p.noun) for (sentence, p), _ in candidates]

    def are(self, word_class: str) -> Floats:
        return np.array([found == word_class for found in self.classes], float)


class Counted:
    """The rows in one table of their own language."""

    def __init__(self, rows: Rows, relations: RelationCounts) -> None:
        self.rows, self._relations = rows, relations
        self.table = table = relations.table
        markers, places = distinct(rows.markers)
        links = table.link_ids(f"{kind} {marker}" for marker in markers for kind in CLASSES)
        self.every_link = links.reshape(-1, len(CLASSES))[places]  # [row, class of head]
        kinds = np.fromiter(map(CLASSES.index, rows.classes), np.int64)
        self._classes = table.link_ids(CLASSES)[kinds]
        self._links = np.take_along_axis(self.every_link, kinds[:, None], 1)
        self._heads = table.word_ids(rows.heads)[:, None]
        self._nouns = table.word_ids(rows.nouns)[:, None]
        self.exact = self.pooled()

    def pooled(self, heads: Ints | None = None, nouns: Ints | None = None) -> Association:
        """With other words standing in for the heads or the nouns."""
        heads = self._heads if heads is None else heads
        nouns = self._nouns if nouns is None else nouns
        return Association(self._relations, self._classes, heads, self._links, nouns)

    def counts(self) -> list[list[Count]]:
        rows, name, cutoff = self.rows, self._relations.name, self._relations.cutoff
        found = (self.exact.triples, self.exact.pairs, self.exact.totals)
        columns = (rows.heads, rows.markers, rows.nouns, *(n.ravel().tolist() for n in found))
        return [
            [
                Count(f"{head} {marker} {noun}", triple, name, "parsed", cutoff),
                Count(f"{head} {marker} *", pair, name, "parsed", cutoff),
                Count(head, total, name, "parsed", cutoff),
            ]
            for head, marker, noun, triple, pair, total in zip(*columns, strict=True)
        ]
