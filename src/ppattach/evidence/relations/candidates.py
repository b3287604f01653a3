"""Sentences of an index that have a relation's words close together, and so may show it."""

from collections.abc import Iterator
from functools import cache, lru_cache
from heapq import nsmallest
from typing import NamedTuple

import numpy as np

from ppattach.evidence.index import Index
from ppattach.evidence.phrases.shard import END, Shard, word_hashes
from ppattach.evidence.relations.counting import ROLES
from ppattach.evidence.relations.database import Database, Relation
from ppattach.evidence.relations.lemmas import Lemmas
from ppattach.evidence.relations.scores import Floats
from ppattach.evidence.triples import UNKNOWN, Ints

_OPEN_SHARDS = 16  # each holds several files open
_STRIDE = 1000  # occurrences of the rarest word that are looked at in one step
# A sentence's cost is about the number of words between the parts of the relation.
_APART = 10**6  # they are not in one sentence
_CLOSE = 9  # worth parsing before the rest of the index has been seen
_LENGTH = 1 / 12  # for each word of the sentence, as a short one makes a better example


class _Words(NamedTuple):
    """The forms to look for, as hashes or as a shard's ids."""

    nouns: Ints
    markers: Ints | None  # None: a case or a role, which is no word of its own
    heads: Ints


class Candidates:
    def __init__(self, database: Database, index: Index, lemmas: Lemmas) -> None:
        self._database, self._index = database, index
        self._shard = lru_cache(_OPEN_SHARDS)(Shard)
        self._forms_of = cache(lambda lemma: self._hashes(lemmas.forms(lemma)))

    def __call__(self, relation: Relation, breadth: int, limit: int) -> Iterator[str]:
        """Close matches as soon as they are found, and then the best `limit` of the others."""
        hashes, parts = self._wanted(relation, breadth), self._index.shards
        others: list[tuple[float, int, int]] = []
        for place, part in enumerate(parts):
            for found in _costs(self._shard(part), hashes):
                for number, cost in found.items():
                    if cost <= _CLOSE:
                        yield self._shard(part).sentence(number)
                    else:
                        others.append((cost, place, number))
                others = nsmallest(limit, others)
        for _, place, number in others:
            yield self._shard(parts[place]).sentence(number)

    def _wanted(self, relation: Relation, breadth: int) -> _Words:
        """What a relation leaves open is filled with the words that the table has most often."""
        database, (head, link, noun) = self._database, relation
        heads = [head] if head else [r.head for r in database.with_heads(link, noun, breadth)]
        nouns = [noun] if noun else [r.noun for r in database.with_nouns(head, link, breadth)]
        return _Words(self._any_form(nouns), self._marker(relation.marker), self._any_form(heads))

    def _any_form(self, lemmas: list[str]) -> Ints:
        return np.concatenate([self._hashes([]), *map(self._forms_of, lemmas)])

    def _marker(self, marker: str) -> Ints | None:
        """Its longest word, alone or in a contraction."""
        profile = self._index.profile
        if profile.head_final or marker in ROLES.values():
            return None
        word = max(marker.split(), key=len)
        short = [form for form, long in profile.expansions.items() if word in long.split()]
        return self._hashes([word, *(form for form in short if " " not in form)])

    def _hashes(self, forms: list[str]) -> Ints:
        """A form that the index cuts into several words is sought by the longest."""
        cut = self._index.words
        return word_hashes([f if f.isalnum() else max(cut(f) or [f], key=len) for f in forms])


def _costs(shard: Shard, hashes: _Words) -> Iterator[dict[int, float]]:
    """Sentences by their numbers, cheapest first, for a stretch of the shard at a time."""
    ids = _Words(
        _known(shard, hashes.nouns),
        None if hashes.markers is None else _known(shard, hashes.markers),
        _known(shard, hashes.heads),
    )
    rarest = shard.places(min((words for words in ids if words is not None), key=shard.frequency))
    for start in range(0, len(rarest), _STRIDE):
        numbers = np.unique(shard.sentence_ends.searchsorted(rarest[start : start + _STRIDE]))
        places, costs = _closest(shard.tokens_of(numbers), ids)
        best: dict[int, float] = {}
        for number, cost in zip(numbers[places].tolist(), costs.tolist(), strict=True):
            best.setdefault(number, cost)
        yield best


def _known(shard: Shard, hashes: Ints) -> Ints:
    ids = np.unique(shard.ids(hashes))
    known: Ints = ids[ids != UNKNOWN]
    return known


def _closest(tokens: Ints, ids: _Words) -> tuple[Ints, Floats]:
    """For each noun that has the other words in its sentence: which sentence, and the cost."""
    ends, places = np.flatnonzero(tokens == END), np.flatnonzero(np.isin(tokens, ids.nouns))
    sentences = ends.searchsorted(places)
    costs = np.diff(ends, prepend=-1)[sentences] * _LENGTH
    if ids.markers is not None:  # a preposition stands before its noun, and close to it
        back, _ = _distances(tokens, places, ids.markers)
        costs += 2 * back
        places = np.where(back < _APART, places - back, places)
    back, ahead = _distances(tokens, places, ids.heads)
    costs += np.minimum(back, ahead if ids.markers is None else 2 * ahead)
    order = np.argsort(costs, kind="stable")[: np.count_nonzero(costs < _APART)]
    return sentences[order], costs[order]


def _distances(tokens: Ints, places: Ints, ids: Ints) -> tuple[Ints, Ints]:
    """How far back, and how far ahead, the next of these words is in the same sentence."""
    # The -1 stands for the end of the sentence before the first; there, too, the token is END.
    stops = np.append(-1, np.flatnonzero(np.isin(tokens, np.append(ids, END))))
    before, after = (
        stops[stops.searchsorted(places) - 1],
        stops[stops.searchsorted(places, "right")],
    )
    return (
        np.where(tokens[before] == END, _APART, places - before),
        np.where(tokens[after] == END, _APART, after - places),
    )
