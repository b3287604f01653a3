"""Sentences that show a relation. An index keeps no parses, so likely ones are parsed again."""

import logging
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from itertools import islice
from typing import Any, NamedTuple

from ppattach.errors import PpattachError
from ppattach.evidence.relations.candidates import Candidates
from ppattach.evidence.relations.counting import dependents
from ppattach.evidence.relations.database import ALL, Database, Relation, link_of
from ppattach.evidence.relations.lemmas import Lemmas
from ppattach.evidence.relations.table import class_of, counted_lemma
from ppattach.packs.pack import find_pack
from ppattach.parsing.fast import FastParser
from ppattach.phrases.finding import word_order
from ppattach.records.attachment import Span
from ppattach.records.batch import Batch
from ppattach.records.parse import ROOT, Parse
from ppattach.streams import batched
from ppattach.text.tokens import Tokeniser

Example = dict[str, Any]  # the sentence's `text`, and the spans of its `head`, `marker` and `noun`

_SURE = 0.9  # a match that the parser doubts is shown only for want of a better one
_TRIES, _TRIES_EACH = 200, 3  # sentences parsed in all, at most, and so many more for each example
_SPARE_WORDS = 4  # nouns or heads looked for, beyond one for each example
_BATCH_CHARACTERS = 100_000


class _Match(NamedTuple):
    relation: Relation
    is_sure: bool
    text: str
    spans: dict[str, tuple[int, int] | None]

    def shows(self, wanted: Relation) -> bool:
        return all(word in (ALL, own) for word, own in zip(wanted, self.relation, strict=True))

    def example(self) -> Example:
        spans = {
            part: span and asdict(Span(self.text[slice(*span)], *span))
            for part, span in self.spans.items()
        }
        return {"text": self.text, **spans}


class _Search:
    """The matches of one relation so far, by their sentences."""

    def __init__(self, relation: Relation, wanted: int, candidates: Iterator[str]) -> None:
        self.relation, self.wanted, self._candidates = relation, wanted, candidates
        self.matches: dict[str, _Match] = {}
        self._tried: set[str] = set()

    def next_texts(self) -> list[str]:
        """As many as are missing, and more the longer it has tried."""
        is_patient = len(self._tried) < 2 * self.wanted
        missing = self.wanted - sum(m.is_sure or not is_patient for m in self.matches.values())
        fresh = (text for text in self._candidates if text not in self._tried)
        texts = list(islice(fresh, missing + len(self._tried) // 2 if missing > 0 else 0))
        self._tried.update(texts)
        return texts

    def best(self) -> list[Example]:
        ranked = sorted(self.matches.values(), key=lambda match: not match.is_sure)
        return [match.example() for match in ranked[: self.wanted]]


class Examples:
    def __init__(self, database: Database, lemmas: Lemmas) -> None:
        index = database.index
        if index is None or not index.phrases().keeps_text:
            raise PpattachError(
                f"{database.name} keeps no text, so it has no examples; "
                "build an index with `ppattach index`, without --counts-only, and give it with -e"
            )
        pack = find_pack(index.profile)
        if pack is None:
            raise PpattachError(
                f"{index.profile.name} has no pack to confirm examples with; for sentences that "
                'have the words close together, use `ppattach count "A NEAR B" --examples N`'
            )
        self._database, self._candidates = database, Candidates(database, index, lemmas)
        self._tokeniser, self._order = Tokeniser(index.profile), word_order(index.profile)
        self._parser = FastParser(index.profile, pack)

    def __call__(
        self, relations: Sequence[Relation], counts: Sequence[int], limit: int
    ) -> list[list[Example]]:
        """Up to `limit` different sentences for each relation, and no more than its count."""
        wanted = [min(count, limit) for count in counts]
        budget = _TRIES + _TRIES_EACH * sum(wanted)
        searches = [
            _Search(relation, size, self._candidates(relation, size + _SPARE_WORDS, budget))
            for relation, size in zip(relations, wanted, strict=True)
        ]
        while budget > 0 and (tries := [(s, text) for s in searches for text in s.next_texts()]):
            budget -= len(tries)
            for some in batched(tries, lambda pair: len(pair[1]), _BATCH_CHARACTERS):
                self._confirm(some)
        if bare := [search.relation for search in searches if search.wanted and not search.matches]:
            logging.getLogger("ppattach").warning(
                'no example of "%s"%s: no sentence that was parsed again showed the relation',
                bare[0],
                f" or of {len(bare) - 1} more" if bare[1:] else "",
            )
        return [search.best() for search in searches]

    def _confirm(self, tries: Sequence[tuple[_Search, str]]) -> None:
        parse = self._parser(Batch(self._tokeniser.sentence(text) for _, text in tries))
        for number, (search, text) in enumerate(tries):
            for match in self._matches(parse, number, search.relation.marker):
                # The index may have been counted from other trees, so it must agree too.
                if match.shows(search.relation) and self._is_counted(match.relation):
                    search.matches.setdefault(text, match)

    def _is_counted(self, relation: Relation) -> bool:
        return bool(self._database.counts([relation.head], [relation.link], [relation.noun])[0])

    def _matches(self, parse: Parse, number: int, marker: str) -> Iterator[_Match]:
        def span(first: int, last: int) -> tuple[int, int]:
            return parse.starts[first], parse.ends[last]

        extent = parse.batch.extents[number]
        for noun, name, anchor, phrase in dependents(parse, extent, self._order, {marker}):
            head = parse.heads[anchor]
            if name != marker or head == ROOT:
                continue
            link = link_of(class_of(parse.tags[head]), marker)
            head_lemma, noun_lemma = (counted_lemma(parse.lemmas[word]) for word in (head, noun))
            spans = {
                "head": span(head, head),
                "marker": phrase and span(phrase.marker_first, phrase.marker_last),
                "noun": span(noun, noun),
            }
            is_sure = bool(parse.options[anchor, 0] == head and parse.chances[anchor, 0] >= _SURE)
            text = parse.batch.sentences[number].text
            yield _Match(Relation(head_lemma, link, noun_lemma), is_sure, text, spans)
