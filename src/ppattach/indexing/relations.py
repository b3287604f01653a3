"""Parses sentences for an index, and counts their relations."""

from collections.abc import Iterable
from functools import lru_cache

from ppattach.evidence.relations.table import RelationCounter
from ppattach.evidence.triples import Triples
from ppattach.packs.profile import load_profile
from ppattach.parsing.analyser import Analyser
from ppattach.records.sentence import Sentence
from ppattach.streams import batched


@lru_cache(4)
def _analyser(language: str) -> Analyser:
    return Analyser(load_profile(language))


def count_relations(sentences: Iterable[Sentence], language: str) -> Triples:
    analyser = _analyser(language)
    counter = RelationCounter(analyser.profile)
    for batch in batched(sentences, len, 12_000):
        _count_relations(batch, analyser, counter)
    return counter.table()


def _count_relations(
    sentences: list[Sentence], analyser: Analyser, counter: RelationCounter
) -> None:
    """A sentence that comes with tags and a tree is counted as it stands."""
    unparsed = [sentence for sentence in sentences if not (sentence.heads and sentence.tags)]
    analyser.parse(unparsed)
    for sentence in unparsed if analyser.pack is None else ():
        analyser.phrases(sentence)  # without a network, this is what attaches them
    for sentence in sentences:
        analyser.complete(sentence)
        counter.add(sentence)
