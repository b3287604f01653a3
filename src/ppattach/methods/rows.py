"""The candidates of a batch as columns, and their counts in a table."""

from collections.abc import Sequence
from itertools import repeat

import numpy as np

from ppattach.evidence.relations.table import CLASSES, RelationCounts, class_of, counted_lemma
from ppattach.evidence.triples import UNKNOWN
from ppattach.methods.association import Association
from ppattach.records.counts import Tally
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase
from ppattach.streams import distinct


class Rows:
    """A row for each candidate of each phrase."""

    def __init__(self, parse: Parse, phrases: Sequence[Phrase]) -> None:
        heads = [head for phrase in phrases for head in phrase.candidates]
        owners = [phrase for phrase in phrases for _ in phrase.candidates]
        self.parse = parse
        self.sentences = [phrase.sentence for phrase in owners]
        self.heads = [counted_lemma(parse.lemmas[head]) for head in heads]
        self.classes = [class_of(parse.tags[head]) for head in heads]
        self.markers = [phrase.marker for phrase in owners]
        self.nouns = [counted_lemma(parse.lemmas[phrase.noun]) for phrase in owners]


class Counted(Association):
    """The rows in one table of their own language."""

    def __init__(self, rows: Rows, relations: RelationCounts) -> None:
        self.rows, table = rows, relations.table
        markers, places = distinct(rows.markers)
        links = table.link_ids([f"{kind} {marker}" for marker in markers for kind in CLASSES])
        every_link = links.reshape(-1, len(CLASSES))[places]  # [row, class of head]
        kinds = np.fromiter(map(CLASSES.index, rows.classes), np.int64)
        super().__init__(
            relations,
            table.link_ids(CLASSES)[kinds],
            table.word_ids(rows.heads)[:, None],
            every_link[np.arange(len(kinds)), kinds, None],
            table.word_ids(rows.nouns)[:, None],
            every_link,
        )
        self._is_counted = every_link.max(1) != UNKNOWN

    def tallies(self) -> list[Tally]:
        """A marker that the table never counted has no count, which is not a count of zero."""
        rows, relations = self.rows, self.relations
        is_counted = self._is_counted.tolist()
        markers = [
            m if counted else None for m, counted in zip(rows.markers, is_counted, strict=True)
        ]
        counts = (found.ravel().tolist() for found in (self.triples, self.pairs, self.totals))
        source = repeat(relations.name), repeat(relations.cutoff)
        return list(zip(rows.heads, markers, rows.nouns, *counts, *source, strict=False))
