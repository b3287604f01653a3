"""Counts of (head, marker, noun) by lemma, in the three kinds that Agirre et al. use.

A link is the head's class and the marker, as in "V with". A link that is only a class counts
the head itself. Sums over all heads or all nouns are stored too.
"""

from functools import cached_property, lru_cache

import numpy as np

from ppattach.evidence.triples import ANY, Triples, ids_of, keys_of

SINGLE, COOCCURRING, PARSED = range(3)
CLASSES = VERB, NOUN, OTHER = "V", "N", "A"
VERB_REACH = 100  # words; keeps co-occurrence linear in a run-on "sentence"
HEAD_TAGS = frozenset({"VERB", "NOUN", "PROPN", "PRON", "NUM", "ADJ", "ADV"})
_CLASS_OF_TAG = {"VERB": VERB, "NOUN": NOUN, "PROPN": NOUN, "PRON": NOUN, "NUM": NOUN}


def class_of(tag: str) -> str:
    return _CLASS_OF_TAG.get(tag, OTHER)


@lru_cache(50_000)
def counted_lemma(lemma: str) -> str:
    """All numbers of one length count as one word, so that years pool their evidence."""
    lemma = lemma or "_"
    return "0" * min(len(lemma), 5) if lemma[0].isdigit() and lemma[-1].isdigit() else lemma


class RelationCounts:
    """A named table of relation counts. A pack's leaves out triples rarer than `cutoff`."""

    def __init__(self, table: Triples, name: str, cutoff: int = 0) -> None:
        self.table, self.name, self.cutoff = table, name, cutoff

    @cached_property
    def size(self) -> int:
        """How many words were counted as possible heads."""
        return int(self.table.lookup(PARSED, ANY, self.table.link_ids(CLASSES), ANY).sum())

    @cached_property
    def variety(self) -> tuple[int, int]:
        """How many different markers, and how many different nouns, occur with verbs."""
        keys, _ = self.table.rows(0, int(keys_of(1, ANY, ANY)))
        links, (_, link_ids, nouns) = self.table.links, ids_of(keys)
        of_verbs = np.array([link.startswith(f"{VERB} ") for link in links])
        return int(of_verbs.sum()), len(np.unique(nouns[of_verbs[link_ids] & (nouns != ANY)]))
