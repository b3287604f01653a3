"""Parses sentences for an index, and counts their relations."""

from collections.abc import Iterable
from functools import lru_cache

from ppattach.evidence.relations.counting import RelationCounter
from ppattach.evidence.triples import Triples
from ppattach.packs.model import find_model
from ppattach.packs.profile import Profile, load_profile
from ppattach.parsing.choosing import parser_for
from ppattach.parsing.parser import Parser
from ppattach.records.batch import Batch
from ppattach.records.sentence import Sentence
from ppattach.streams import batched

_BATCH_WORDS = 12_000


@lru_cache(4)
def _tools(language: str, model: str, version: str) -> tuple[Profile, Parser]:
    profile = load_profile(language)
    return profile, parser_for(find_model(profile, model))


def count_relations(
    sentences: Iterable[Sentence], language: str, model: str, version: str
) -> Triples:
    """A sentence that comes with tags and a tree is counted as it stands."""
    profile, parser = _tools(language, model, version)
    counter = RelationCounter(profile)
    for some in batched(sentences, len, _BATCH_WORDS):
        whole = Batch(sentence for sentence in some if _is_whole(sentence))
        counter.add(parser.as_given(whole), whole.extents)
        unparsed = Batch(sentence for sentence in some if not _is_whole(sentence))
        counter.add(parser(unparsed), unparsed.extents)
    return counter.table()


def _is_whole(sentence: Sentence) -> bool:
    given = sentence.given
    return given is not None and given.heads is not None and "tags" in given.labels
