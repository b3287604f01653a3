"""Answers `ppattach count`: each query as an exact phrase or as a relation."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import Any

from ppattach.errors import PpattachError
from ppattach.evidence.opening import Evidence
from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.evidence.relations.database import ALL, Database, classes_named
from ppattach.evidence.relations.examples import Example, Examples
from ppattach.evidence.relations.lemmas import Lemmas
from ppattach.evidence.relations.lookup import COLUMNS, Answer, Lookup
from ppattach.evidence.relations.table import CLASSES, PARSED
from ppattach.normalise import fold
from ppattach.packs.pack import find_pack
from ppattach.packs.profile import Profile

Record = dict[str, Any]


class Counter:
    """With several sources, the first that has a count answers."""

    def __init__(self, profile: Profile, locations: Sequence[str], window: int) -> None:
        self._profile, self._locations, self._window = profile, locations, window
        self._evidence = Evidence(profile, find_pack(profile), locations)
        self._lemmas = Lemmas(profile)
        self._finder = cache(lambda lookup: Examples(lookup.database, self._lemmas))

    def __call__(
        self, texts: Sequence[str], kind: str | None, head_class: str | None, examples: int
    ) -> list[Record]:
        queries = {text: Query.parse(text, self._window) for text in texts}
        kinds = {text: kind or self._kind_of(text, head_class) for text in queries}
        if head_class and kind == "phrase":
            raise PpattachError("an exact phrase has no head; leave out --class or --kind phrase")
        records = {
            text: self._relation(text, kinds[text], classes_named(head_class), examples)
            for text in queries
            if kinds[text] != "phrase"
        }
        phrases = {text: query for text, query in queries.items() if text not in records}
        records |= self._phrases(phrases, examples, stars_are_text=kind == "phrase")
        return [records[text] for text in texts]

    def lookalikes(self, records: Sequence[Record]) -> list[str]:
        """A note for each exact phrase that is also a relation with another count."""
        notes = []
        for record in records:
            text = record["phrase"]
            # Without a marker in the middle, there is no need to read a table of relations.
            if "kind" in record or " ".join(fold(text).split()[1:-1]) not in self._profile.markers:
                continue
            count = self._able(text) and self._relation(text, "parsed", CLASSES, 0)["count"]
            if count and count != record["count"]:
                notes.append(
                    f'"{text}" was counted as an exact phrase; '
                    f"as a relation, with --kind parsed, it has {count:,}"
                )
        return notes

    def _kind_of(self, text: str, head_class: str | None) -> str:
        is_pattern = "*" in text.split() and self._able(text)
        return "parsed" if is_pattern or head_class else "phrase"

    @cached_property
    def _lookups(self) -> list[Lookup]:
        """One for each source that has relation counts."""
        indexes = self._evidence.indexes
        databases = [Database(table, indexes.get(table)) for table in self._evidence.relations()]
        return [Lookup(self._profile, database, self._lemmas) for database in databases]

    def _able(self, text: str) -> list[Lookup]:
        return [lookup for lookup in self._lookups if lookup.can_answer(text)]

    def _objection(self, text: str) -> str:
        """Why no source can count this as a relation."""
        if self._lookups:
            return self._lookups[0].objection(text)
        return (
            f'{_names(self._evidence.phrases())} has no relation counts, so cannot count "{text}"; '
            "build an index without --phrases-only and give it with -e"
        )

    def _relation(self, text: str, kind: str, classes: Sequence[str], examples: int) -> Record:
        if not (able := self._able(text)):
            raise PpattachError(self._objection(text))
        for lookup in able:
            if (answer := lookup(text, kind, classes)).count:
                break
        database = lookup.database
        record: Record = {"phrase": text, "count": answer.count, "kind": kind}
        record |= {"head_class": answer.head_class, "by_class": answer.by_class}
        record |= {"cutoff": database.cutoff} if not answer.count and database.cutoff > 1 else {}
        record |= {"source": database.name} if len(self._locations) > 1 else {}
        record |= {"note": answer.note} if answer.note else {}
        record |= {"examples": self._examples(lookup, answer, kind, examples)} if examples else {}
        return record

    def _examples(self, lookup: Lookup, answer: Answer, kind: str, limit: int) -> list[Example]:
        if COLUMNS[kind] != PARSED or answer.relation.marker == ALL:
            raise PpattachError(
                "only exact phrases, and parsed relations with a marker, have examples; "
                "leave out --examples"
            )
        found: list[Example] = self._finder(lookup)([answer.relation], [answer.count], limit)[0]
        return found

    def _phrases(
        self, queries: dict[str, Query], examples: int, stars_are_text: bool
    ) -> dict[str, Record]:
        """A phrase with a * in it is answered only if the text has that very character there."""
        sources = self._evidence.phrases() if queries else []
        if queries and examples and not any(source.keeps_text for source in sources):
            raise PpattachError(
                "examples come from an index that keeps its text; "
                "build one with `ppattach index` and give it with -e"
            )
        starred = [] if stars_are_text else [text for text in queries if "*" in text]
        for text in starred:
            query = queries[text]
            able = [source for source in sources if source.can_answer(query) and not source.remote]
            if not any(source.counts([query])[0] for source in able):
                raise PpattachError(
                    f"{self._objection(text)}. To count the character * itself, give --kind phrase"
                )
        answers, records = _answers(list(queries.values()), sources), {}
        for text, query in queries.items():
            source, found = answers[query]
            record: Record = {"phrase": text, "count": found}
            record |= {"cutoff": source.cutoff} if not found and source.cutoff > 1 else {}
            record |= {"source": source.name} if len(sources) > 1 else {}
            record |= {"examples": source.examples(query, examples)} if examples else {}
            records[text] = record
        return records


def _answers(
    queries: list[Query], sources: list[CountSource]
) -> dict[Query, tuple[CountSource, int]]:
    for query in queries:
        if not any(source.can_answer(query) for source in sources):
            raise PpattachError(
                f'{_names(sources)} cannot count "{query}"; an index can: build one with '
                "`ppattach index` and give it with -e. For a relation, give --kind parsed"
            )
    answers: dict[Query, tuple[CountSource, int]] = {}
    for source in sources:
        asked = [
            q
            for q in dict.fromkeys(queries)
            if source.can_answer(q) and not (q in answers and answers[q][1])
        ]
        answers |= {
            query: (source, found) for query, found in zip(asked, source.counts(asked), strict=True)
        }
    return answers


def _names(sources: list[CountSource]) -> str:
    return ", ".join(source.name for source in sources) or "a language with no pack"
