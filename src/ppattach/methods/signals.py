"""The signals that `combined` weighs, worked out for all the candidates of a batch at once."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from ppattach.evidence.opening import Evidence
from ppattach.evidence.relations.table import VERB
from ppattach.methods.adaptation import own_signals
from ppattach.methods.association import Floats
from ppattach.methods.english import ENGLISH, english_signals
from ppattach.methods.lists import AGAINST, LISTS, list_signals
from ppattach.methods.rows import Counted, Rows
from ppattach.methods.shape import SHAPE, shape_signals
from ppattach.records.counts import Count, Tallies
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase

COUNTS = ("verb", "marker", "pair", "triple", "class")
UNCOUNTED = ("structure", *SHAPE, *AGAINST, "verb_number")  # the signals that no count goes into


class Signals(NamedTuple):
    """For each candidate of each phrase: named values, and the counts behind them."""

    values: dict[str, Floats]
    evidence: list[Sequence[Count]]


def signals(
    parse: Parse, phrases: Sequence[Phrase], evidence: Evidence, names: Collection[str]
) -> Signals:
    """The signals that cost more are worked out only if `names` has them."""
    rows = Rows(parse, phrases)
    values = {"structure": np.log([p for phrase in phrases for p in phrase.candidates.values()])}
    values |= shape_signals(parse, phrases, names)
    tables = [Counted(rows, corpus) for corpus in evidence.named_relations]
    usual = Counted(rows, evidence.pack_relations) if evidence.pack_relations else None
    if tables:
        values |= own_signals(tables, usual)
    if usual:
        values |= _count_signals(usual)
        if any(name in names for name in LISTS):
            values |= list_signals(phrases, usual)
        tables.append(usual)
    tallies = zip(*(table.tallies() for table in tables), strict=True)
    counts: list[Sequence[Count]] = list(map(Tallies, tallies)) or [()] * len(rows.heads)
    if any(name in names for name in ENGLISH) and evidence.dictionary:
        more, found = english_signals(
            rows, evidence.english, evidence.dictionary, evidence.profile.english
        )
        values |= more
        counts = [[*own, *english] for own, english in zip(counts, found, strict=True)]
    return Signals(values, counts)


def _count_signals(counted: Counted) -> dict[str, Floats]:
    return {
        "verb": np.array([kind == VERB for kind in counted.rows.classes], float),
        "marker": np.log(counted.base_rate() + 1e-5),
        "pair": counted.pair_lift(),
        "triple": counted.triple_lift(),
        "class": counted.class_lift(),
    }
