"""Opens the evidence that a user names, and the pack's own when it is first needed."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ppattach.errors import PpattachError
from ppattach.evidence.dictionary import Dictionary, read_dictionary
from ppattach.evidence.phrases.query import CountSource
from ppattach.evidence.phrases.short import PhraseTable
from ppattach.evidence.relations.table import RelationCounts
from ppattach.evidence.services import SCHEMES, open_service
from ppattach.evidence.triples import Triples
from ppattach.packs.pack import Pack
from ppattach.packs.profile import Profile, load_profile
from ppattach.text.counted import CountedWords

if TYPE_CHECKING:
    from ppattach.evidence.index import Index

Location = str | Path
PIVOT = "en"  # the language whose counts serve the others, through a dictionary


class Evidence:
    def __init__(
        self,
        profile: Profile,
        pack: Pack | None,
        named: Sequence[Location] = (),
        dictionary: Location | None = None,
        english: Location | None = None,
    ) -> None:
        self.profile, self.pack = profile, pack
        self.named_phrases: list[CountSource] = []
        self.named_relations: list[RelationCounts] = []
        self.indexes: dict[RelationCounts, Index] = {}  # where each of those came from
        self.without_relations: list[CountSource] = []
        for location in named:
            self._open(location)
        dictionary = dictionary or (profile.dictionary and profile.folder / profile.dictionary)
        self._dictionary = read_dictionary(Path(dictionary)) if dictionary else None
        self._english = _english_index(Path(english)) if english else None

    @property
    def remote(self) -> bool:
        return any(source.remote for source in self.named_phrases)

    def phrases(self) -> list[CountSource]:
        """What is named, or else the pack's table."""
        if self.named_phrases or not self.pack:
            return self.named_phrases
        return [self._pack_phrases]

    def relations(self) -> list[RelationCounts]:
        if self.named_phrases or not self.pack_relations:
            return self.named_relations
        return [self.pack_relations]

    @cached_property
    def pack_relations(self) -> RelationCounts | None:
        return _pack_relations(self.pack.folder, self.profile.code) if self.pack else None

    @cached_property
    def english(self) -> RelationCounts:
        return self._english or _pack_relations(load_profile(PIVOT).folder / "pack", PIVOT)

    @cached_property
    def dictionary(self) -> Dictionary | None:
        if self._dictionary is None and self.pack and self.pack.has("translations.json.gz"):
            return Dictionary(self.pack.record("translations.json.gz"))
        return self._dictionary

    @cached_property
    def _pack_phrases(self) -> PhraseTable:
        assert self.pack is not None
        table, cutoff = (
            Triples.load_packed(self.pack.path("phrases.npz")),
            self.pack.record("cutoffs.json")["phrases"],
        )
        return PhraseTable(table, self.pack.name, CountedWords(self.profile), cutoff)

    def _open(self, location: Location) -> None:
        # Most runs name no source, and start sooner without these.
        from ppattach.evidence.index import Index
        from ppattach.evidence.phrases.count_table import CountTable

        relations, path = None, Path(location)
        if isinstance(location, str) and location.partition(":")[0] in SCHEMES and ":" in location:
            source = open_service(location, self.profile)
        elif path.is_dir():
            index = Index(path, self.profile)
            source, relations = index.phrases(), index.relations()
            self.indexes |= {relations: index} if relations else {}
        elif path.exists():
            source = CountTable(path)
        else:
            shown = re.sub(r"(?<=/)[^/]*@", "", str(location))  # never repeat a password
            raise PpattachError(
                f"{shown}: no such index or table; give a path, or a service such as "
                "wikipedia:es, infinigram:INDEX or opensearch:URL"
            )
        self.named_phrases.append(source)
        if relations:
            self.named_relations.append(relations)
        else:
            self.without_relations.append(source)


@cache  # the English table also serves the other languages
def _pack_relations(folder: Path, code: str) -> RelationCounts:
    pack = Pack(folder, code)
    cutoff = pack.record("cutoffs.json")["relations"]
    return RelationCounts(Triples.load_packed(pack.path("relations.npz")), pack.name, cutoff)


def _english_index(folder: Path) -> RelationCounts:
    from ppattach.evidence.index import Index

    return Index(folder, load_profile(PIVOT)).required_relations()
