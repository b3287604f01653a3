"""An index that `ppattach index` has built: see docs/architecture.md."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

import numpy as np

from ppattach.errors import PpattachError
from ppattach.evidence.parts import Part
from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.evidence.phrases.shard import Shard, word_hashes
from ppattach.evidence.phrases.short import PhraseTable, middles_in
from ppattach.evidence.relations.table import RelationCounts
from ppattach.evidence.triples import Ints, Triples
from ppattach.packs.manifest import damaged, read_manifest
from ppattach.packs.profile import Profile
from ppattach.streams import distinct
from ppattach.text.counted import CountedWords

RELATIONS, PHRASES = "relations", "phrases"
PARTS = "parts"
SHARD_WORDS = 3_500_000


class Index:
    def __init__(self, folder: Path, profile: Profile) -> None:
        self.folder, self.profile, self.name = folder, profile, folder.resolve().name
        self.manifest = read_manifest(folder, "index", profile.code)
        try:
            self.shards = [self._part(name) for name in self.manifest["shards"]]
            self.totals = self._part(self.manifest["totals"])
            self.seen = self._part(self.manifest["seen"]) if self.manifest["seen"] else None
            self.words = CountedWords(profile, self.manifest.get("counted"))
        except (KeyError, TypeError, AttributeError):
            raise damaged(folder, "index", "index.json is malformed") from None

    def phrases(self) -> CountSource:
        if f"{PARTS}/{self.totals.folder.name}/{PHRASES}/keys.bin" in self.manifest["files"]:
            return PhraseTable(self.table(PHRASES), self.name, self.words)
        return PhraseIndex(self.shards, self.name, self.words)

    def relations(self) -> RelationCounts | None:
        if f"{PARTS}/{self.totals.folder.name}/{RELATIONS}/keys.bin" in self.manifest["files"]:
            return RelationCounts(self.table(RELATIONS), self.name)
        return None

    def required_relations(self) -> RelationCounts:
        if (relations := self.relations()) is None:
            raise PpattachError(
                f"{self.folder}: this index has no relation counts; build it without --phrases-only"
            )
        return relations

    def parts(self) -> list[Part]:
        parts = (*self.shards, self.totals, self.seen)
        return list({part.folder: part for part in parts if part}.values())

    def middles(self) -> list[str]:
        """What the short phrases of an index without text may have between their two words."""
        return middles_in(self.table(PHRASES))

    def table(self, name: str) -> Triples:
        try:
            return Triples.load(self.totals, name)
        except (ValueError, KeyError, TypeError):
            raise damaged(self.folder, "index", f"its table of {name} is malformed") from None

    def _part(self, name: str) -> Part:
        if not name.isalnum():  # so that it cannot lead out of the folder
            raise TypeError(name)
        return Part(self.folder / PARTS / name)


class PhraseIndex(CountSource):
    """Exact counts of any phrase and of NEAR, summed over the shards."""

    max_terms = 3
    keeps_text = True

    def __init__(self, shards: list[Part], name: str, words: CountedWords) -> None:
        self._parts, self.name, self._words = shards, name, words

    def counts(self, queries: Sequence[Query]) -> list[int]:
        exact = [index for index, query in enumerate(queries) if len(query.terms) == 1]
        near = {
            index: self._terms(query) for index, query in enumerate(queries) if len(query.terms) > 1
        }
        phrases = [self._words(queries[index].terms[0]) for index in exact]
        hashes, words, lengths = _as_arrays(phrases)
        totals, rows = np.zeros(len(queries), np.int64), np.array(exact, np.int64)
        for shard in self._shards() if queries else ():
            starts, ends = shard.ranges(shard.ids(hashes)[words], lengths)
            totals[rows] += ends - starts
            matches = shard.near([(terms, queries[index].window) for index, terms in near.items()])
            totals[list(near)] += np.array([len(found) for found in matches], np.int64)
        return list(totals.tolist())

    def examples(self, query: Query, limit: int) -> list[str]:
        search = [(self._terms(query), query.window)]
        found = (shard.sentences(next(shard.near(search))) for shard in self._shards())
        return list(islice(chain.from_iterable(found), limit))

    def _terms(self, query: Query) -> list[tuple[int, ...]]:
        return [tuple(word_hashes(self._words(term)).tolist()) for term in query.terms]

    def _shards(self) -> Iterator[Shard]:
        # Opened for each batch: a large index has more files than a process may hold open.
        return map(Shard, self._parts)


def _as_arrays(phrases: list[list[str]]) -> tuple[Ints, Ints, Ints]:
    """The different words' hashes, each word's place among them, and each phrase's length."""
    words, places = distinct(chain.from_iterable(phrases))
    lengths = np.fromiter(map(len, phrases), np.int64, len(phrases))
    return word_hashes(words), np.array(places, np.int64), lengths
