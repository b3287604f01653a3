"""The relation counts of a pack or an index, asked for by their words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ppattach.errors import PpattachError
from ppattach.evidence.index import Index
from ppattach.evidence.opening import Evidence, Location
from ppattach.evidence.relations.counting import ROLES
from ppattach.evidence.relations.table import CLASSES, PARSED, RelationCounts
from ppattach.evidence.triples import ANY, Ints, ids_of, keys_of
from ppattach.normalise import unaccent
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import Profile

ALL = ""  # in place of a head or a noun: the sum over all of them
CLASS_NAMES = dict(zip(CLASSES, ("verb", "noun", "other"), strict=True))


class Relation(NamedTuple):
    head: str
    link: str  # the head's class and the marker, as in "V with"
    noun: str

    @property
    def head_class(self) -> str:
        return self.link.partition(" ")[0]

    @property
    def marker(self) -> str:
        return self.link.partition(" ")[2]

    def __str__(self) -> str:
        return f"{self.head or '*'} {self.marker} {self.noun or '*'}"


def link_of(head_class: str, marker: str) -> str:
    """With no marker, the link under which the head itself is counted."""
    return f"{head_class} {marker}" if marker else head_class


def classes_named(name: str | None) -> tuple[str, ...]:
    """The one class of head with this name, or all of them."""
    found = tuple(code for code in CLASSES if name is None or CLASS_NAMES[code] == name.lower())
    if not found:
        raise PpattachError(f"unknown class of head '{name}'; use verb, noun or other")
    return found


class Database:
    def __init__(self, relations: RelationCounts, index: Index | None = None) -> None:
        self.name, self.cutoff, self.index = relations.name, relations.cutoff, index
        self._table = relations.table
        self._heads = cache(self._possible_heads)

    @cached_property
    def markers(self) -> frozenset[str]:
        """Those that were counted. Any other has no count, which is not a count of zero."""
        seen = {link.partition(" ")[2] for link in self._table.links} - {""}
        if self.index is None:
            return frozenset(seen)
        listed = self.index.manifest.get("markers") or self.index.profile.counted.get("markers", [])
        return frozenset({*seen, *listed, *ROLES.values()})

    def has(self, lemma: str) -> bool:
        return bool(self._table.word_ids([lemma])[0] > ANY)

    def spellings(self, bare: str) -> list[str]:
        """The lemmas that are this one when typed without accents."""
        return [lemma for lemma in (bare, *self._accented.get(bare, ())) if self.has(lemma)]

    @cached_property
    def _accented(self) -> dict[str, list[str]]:
        found = defaultdict(list)
        for lemma in self._table.words:
            if not lemma.isascii():
                found[unaccent(lemma)].append(lemma)
        return found

    def frequency(self, lemma: str) -> int:
        """How often it occurred as a possible head, of any class."""
        return int(self.counts([lemma], CLASSES, [ALL]).sum())

    def counts(
        self, heads: Iterable[str], links: Iterable[str], nouns: Iterable[str], column: int = PARSED
    ) -> Ints:
        """A count for each place in the three lists. A list of one serves every place."""
        table = self._table
        return table.lookup(
            column, table.word_ids(heads), table.link_ids(links), table.word_ids(nouns)
        )

    def with_links(self, head: str, links: Sequence[str], noun: str) -> list[Relation]:
        counts = self.counts([head], links, [noun])
        return [Relation(head, link, noun) for link, n in zip(links, counts, strict=True) if n]

    def with_heads(self, link: str, noun: str, limit: int | None = None) -> list[Relation]:
        """Commonest first."""
        table, heads = self._table, self._heads(link.partition(" ")[0])
        counts = table.lookup(PARSED, heads, table.link_ids([link]), table.word_ids([noun]))
        return [Relation(head, link, noun) for head in self._commonest(heads, counts, limit)]

    def with_nouns(self, head: str, link: str, limit: int | None = None) -> list[Relation]:
        """Commonest first."""
        table = self._table
        head_id, link_id = table.word_ids([head])[0], table.link_ids([link])[0]
        if min(head_id, link_id) < ANY:
            return []
        keys, counts = table.rows(*keys_of(head_id, [link_id, link_id + 1], ANY).tolist())
        nouns = self._commonest(ids_of(keys)[2], counts[:, PARSED].astype(np.int64), limit)
        return [Relation(head, link, noun) for noun in nouns]

    def _possible_heads(self, head_class: str) -> Ints:
        """A pack may have left out a head's own count and kept one of its relations."""
        table, words = self._table, np.arange(len(self._table.words))
        if self.cutoff > 1:
            return words
        return np.flatnonzero(table.lookup(PARSED, words, table.link_ids([head_class]), ANY))

    def _commonest(self, ids: Ints, counts: Ints, limit: int | None) -> list[str]:
        seen = np.flatnonzero((counts > 0) & (ids != ANY))
        order = seen[np.argsort(-counts[seen], kind="stable")]
        return [self._table.words[word] for word in ids[order[:limit]].tolist()]


def open_database(profile: Profile, location: Location | None) -> Database:
    """The relations of the index at `location`, or else the pack's."""
    if location is None:
        relations = Evidence(profile, find_pack(profile)).pack_relations
        if relations is None:
            raise PpattachError(
                f"{profile.name} has no pack with relation counts; "
                "build an index with `ppattach index` and give it with -e"
            )
        return Database(relations)
    if not Path(location).is_dir():
        # An address is not repeated, as it may hold a password.
        shown = "a web service" if "://" in str(location) else location
        raise PpattachError(
            f"{shown} is not the folder of an index, and only an index or a pack has relation "
            "counts; check the path, or build one with `ppattach index`"
        )
    index = Index(Path(location), profile)
    return Database(index.required_relations(), index)
