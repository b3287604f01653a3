"""Signals from English counts, reached through a dictionary, for a language with no pack."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import repeat

import numpy as np

from ppattach.evidence.dictionary import Dictionary
from ppattach.evidence.relations.table import CLASSES, NOUN, RelationCounts
from ppattach.evidence.triples import UNKNOWN, Ints
from ppattach.methods.association import Association, Floats
from ppattach.methods.rows import Rows
from ppattach.records.counts import Count
from ppattach.streams import distinct

ENGLISH = ("english_pair", "english_triple", "english_class")
_TRANSLATIONS = 3
_SHOWN = 2  # counts, for each candidate


def english_signals(
    rows: Rows, english: RelationCounts, dictionary: Dictionary, senses: dict[str, list[str]]
) -> tuple[dict[str, Floats], list[list[Count]]]:
    """The signals, and each row's largest counts."""
    table = english.table

    def links(marker: str, kinds: Sequence[str]) -> list[str]:
        return [f"{kind} {m}" for m in senses.get(marker, [])[:_TRANSLATIONS] for kind in kinds]

    found = Association(
        english,
        table.link_ids(rows.classes),
        _translated(table.word_ids, dictionary.translations, rows.heads, rows.classes),
        _translated(table.link_ids, lambda m, kind: links(m, [kind]), rows.markers, rows.classes),
        _translated(table.word_ids, dictionary.translations, rows.nouns, repeat(NOUN)),
        _translated(
            table.link_ids, links, rows.markers, repeat(CLASSES), width=_TRANSLATIONS * len(CLASSES)
        ),
    )
    values = (found.pair_lift(), found.triple_lift(), found.class_lift())
    return dict(zip(ENGLISH, values, strict=True)), found.commonest("english", _SHOWN)


def _translated(
    ids_of: Callable[[list[str]], Ints],
    translate: Callable[..., list[str]],
    *columns: Iterable[Hashable],
    width: int = _TRANSLATIONS,
) -> Ints:
    """[row, translation] ids. Each different row is translated once."""
    rows, places = distinct(zip(*columns, strict=False))
    found = [translate(*row)[:width] for row in rows]
    ids = np.full((len(found), width), UNKNOWN)
    filled = np.arange(width) < np.array([len(names) for names in found])[:, None]
    ids[filled] = ids_of([name for names in found for name in names])
    return ids[places]
