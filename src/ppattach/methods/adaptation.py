"""Signals from a user's own corpus. They count as far as a sentence resembles that corpus."""

from collections.abc import Sequence

import numpy as np

from ppattach.evidence.relations.table import PARSED, RelationCounts, class_of, counted_lemma
from ppattach.evidence.triples import ANY
from ppattach.methods.association import Floats, lift
from ppattach.methods.rows import Counted
from ppattach.records.parse import Parse

OWN = ("own_pair", "own_triple")
_FEW_HEADS = 10_000  # a smaller corpus says little of how common a marker is
_CONTENT = frozenset({"NOUN", "VERB", "ADJ"})


def own_signals(corpora: Sequence[Counted], usual: Counted | None) -> dict[str, Floats]:
    """`usual` holds the same rows in the pack's table, if there is a pack."""
    rows, general = corpora[0].rows, usual.relations if usual else None
    shares = np.array([_resemblance(rows.parse, own.relations, general) for own in corpora])
    shares = shares[:, rows.sentences]
    signals = np.array([_signals(own, usual) for own in corpora])
    values = (signals * shares[:, None]).sum(0) / np.maximum(shares.sum(0), 1)
    return dict(zip(OWN, values, strict=True))


def _signals(own: Counted, usual: Counted | None) -> list[Floats]:
    """The network knows how much a head likes a marker in general: only a departure is news.

    A marker that is commoner with every head of a class is the genre's doing, not the head's.
    """
    if usual:
        rate = own.base_rate(usual.base_rate(), _FEW_HEADS) * np.exp(usual.pair_lift())
    else:
        rate = own.base_rate()
    return [lift(own.pairs.ravel(), own.totals.ravel() * rate, 5), own.triple_lift()]


def _resemblance(parse: Parse, own: RelationCounts, general: RelationCounts | None) -> Floats:
    """The probability that each sentence's words were drawn from `own` rather than `general`."""
    sizes = list(map(len, parse.batch.extents))
    if general is None:
        return np.ones(len(sizes))
    words = [word for word, tag in enumerate(parse.tags) if tag in _CONTENT]
    lemmas = [counted_lemma(parse.lemmas[word]) for word in words]
    classes = [class_of(parse.tags[word]) for word in words]
    seen, usual = (
        table.lookup(PARSED, table.word_ids(lemmas), table.link_ids(classes), ANY)
        for table in (own.table, general.table)
    )
    gains = lift(seen, usual * ((own.size + 1) / (general.size + 1)))
    odds = np.bincount(np.arange(len(sizes)).repeat(sizes)[words], gains, len(sizes))
    chances: Floats = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances
