"""Signals from a user's own corpus, which is heard as far as a sentence resembles it."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from ppattach.evidence.relations.table import PARSED, RelationCounts, class_of, counted_lemma
from ppattach.evidence.triples import ANY
from ppattach.methods.association import Floats, lift
from ppattach.methods.rows import Counted, Finding, Rows
from ppattach.records.sentence import Sentence

OWN = ("own_pair", "own_triple")
_FEW_HEADS = 10_000  # a smaller corpus says little of how common a marker is
_CONTENT = frozenset({"NOUN", "VERB", "ADJ"})


def own_counts(
    rows: Rows, corpora: Sequence[RelationCounts], general: RelationCounts | None
) -> Finding:
    tables = [Counted(rows, corpus) for corpus in corpora]
    usual = Counted(rows, general) if general else None
    shares = np.array([_resemblance(rows.sentences, corpus, general) for corpus in corpora])
    signals = np.array([_signals(table, usual) for table in tables])
    values = (signals * shares[:, None]).sum(0) / np.maximum(shares.sum(0), 1)
    counts = zip(*(table.counts() for table in tables), strict=True)
    return Finding(dict(zip(OWN, values, strict=True)), [list(chain(*row)) for row in counts])


def _signals(own: Counted, usual: Counted | None) -> list[Floats]:
    """The network knows how much a head likes a marker in general: only a departure is news.

    A marker that is commoner with every head of a class is the genre's doing, not the head's.
    """
    found = own.exact
    if usual:
        rate = found.base_rate(usual.exact.base_rate(), _FEW_HEADS)
        rate = rate * np.exp(usual.exact.pair_lift())
    else:
        rate = found.base_rate()
    return [lift(found.pairs.ravel(), found.totals.ravel() * rate, 5), found.triple_lift()]


def _resemblance(
    sentences: list[Sentence], own: RelationCounts, general: RelationCounts | None
) -> Floats:
    """The probability that each sentence's words were drawn from `own` rather than `general`."""
    if general is None:
        return np.ones(len(sentences))
    different = {id(sentence): sentence for sentence in sentences}
    numbers = {key: number for number, key in enumerate(different)}
    words = [(s, w) for s in different.values() for w, tag in enumerate(s.tags) if tag in _CONTENT]
    lemmas, classes = (
        [counted_lemma(s, w) for s, w in words],
        [class_of(s.tags[w]) for s, w in words],
    )
    seen, usual = (
        table.lookup(PARSED, table.word_ids(lemmas), table.link_ids(classes), ANY)
        for table in (own.table, general.table)
    )
    gains = lift(seen, usual * ((own.size + 1) / (general.size + 1)))
    odds = np.bincount(np.array([numbers[id(s)] for s, _ in words], np.int64), gains, len(numbers))
    chances: Floats = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances[[numbers[id(sentence)] for sentence in sentences]]
