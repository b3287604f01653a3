"""Whether a sentence is of the same kind as a user's corpus."""

from collections.abc import Sequence

import numpy as np

from ppattach.evidence.relations import CLASSES, PARSED, Relations, class_of, counted_lemma
from ppattach.evidence.triples import ANY
from ppattach.methods.association import Floats, lift
from ppattach.sentence import Sentence

_CONTENT = frozenset({"NOUN", "VERB", "ADJ"})


def resemblance(sentences: Sequence[Sentence], own: Relations, general: Relations) -> Floats:
    """The probability that each sentence's words were drawn from `own` rather than `general`."""
    places = {id(sentence): sentence for sentence in sentences}
    numbers = {key: number for number, key in enumerate(places)}
    words = [
        (numbers[key], s, word)
        for key, s in places.items()
        for word, tag in enumerate(s.tags)
        if tag in _CONTENT
    ]
    lemmas, classes = (
        [counted_lemma(s, w) for _, s, w in words],
        [class_of(s.tags[w]) for _, s, w in words],
    )
    seen, usual = (
        r.table.lookup(PARSED, r.table.word_ids(lemmas), r.table.link_ids(classes), ANY)
        for r in (own, general)
    )
    gains = lift(seen, usual * (_size(own) / _size(general)))
    odds = np.bincount(np.array([number for number, _, _ in words], np.int64), gains, len(places))
    chances: Floats = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
    return chances[[numbers[id(sentence)] for sentence in sentences]]


def _size(relations: Relations) -> float:
    return (
        float(relations.table.lookup(PARSED, ANY, relations.table.link_ids(CLASSES), ANY).sum()) + 1
    )
