"""The signals that `combined` weighs, worked out for all the candidates of a batch at once."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Sequence
from itertools import repeat

import numpy as np

from ppattach.evidence.dictionary import Dictionary
from ppattach.evidence.opening import Evidence
from ppattach.evidence.relations.table import CLASSES, NOUN, VERB, RelationCounts
from ppattach.evidence.similar import Similar
from ppattach.evidence.triples import UNKNOWN, Ints
from ppattach.methods.adaptation import own_counts
from ppattach.methods.association import Association
from ppattach.methods.rows import Counted, Finding, Rows
from ppattach.methods.verdict import Question
from ppattach.parsing.fast import Network
from ppattach.records.attachment import Count
from ppattach.streams import distinct

COUNTS = ("verb", "marker", "pair", "triple", "class")
BY_NOUNS = ("similar_nouns", "similar_nouns_class", "likeness")
BY_HEADS = ("similar_heads", "similar_heads_pair")
SIMILAR = BY_NOUNS + BY_HEADS
ENGLISH = ("english_pair", "english_triple", "english_class")

HOPELESS, SURE = 0.004, 0.98  # structural probabilities that evidence will not overturn
SIMILAR_HEADS = 10
TRANSLATIONS = 3
SHOWN = 2  # counts from similar or English words, for each candidate
_USUAL_LIKENESS = 0.15


def signals(
    questions: Sequence[Question],
    evidence: Evidence,
    network: Network | None,
    names: Collection[str],
) -> Finding:
    """A row for each candidate of each question. A signal is 0 where it has nothing to say."""
    candidates = [(question, word) for question in questions for word in question.phrase.candidates]
    chances = np.array([question.phrase.candidates[word] for question, word in candidates])
    values = {"structure": np.log(chances)}
    counts: list[list[Count]] = [[] for _ in candidates]
    ranks = np.array([rank for _, phrase in questions for rank in range(len(phrase.candidates))])
    # The runner-up's counts are always given, however far behind it is.
    shown, is_open = (chances > HOPELESS) | (ranks < 2), (chances > HOPELESS) & (chances < SURE)
    for chosen, find in ((shown, _exact), (is_open, _backed_off)):
        places = np.flatnonzero(chosen).tolist()
        for finding in find(
            Rows([candidates[place] for place in places]), evidence, network, names
        ):
            for name, found in finding.values.items():
                values[name] = np.zeros(len(candidates))
                values[name][places] = found
            for place, more in zip(places, finding.counts, strict=True):
                counts[place] += more
    return Finding(values, counts)


def _exact(
    rows: Rows, evidence: Evidence, _: Network | None, __: Collection[str]
) -> Iterator[Finding]:
    if evidence.named_relations:
        yield own_counts(rows, evidence.named_relations, evidence.pack_relations)
    if evidence.pack_relations:
        counted = Counted(rows, evidence.pack_relations)
        found = counted.exact
        rates = (rows.are(VERB), np.log(found.base_rate() + 1e-5))
        lifts = (found.pair_lift(), found.triple_lift(), found.class_lift(counted.every_link))
        yield Finding(dict(zip(COUNTS, rates + lifts, strict=True)), counted.counts())


def _backed_off(
    rows: Rows, evidence: Evidence, network: Network | None, names: Collection[str]
) -> Iterator[Finding]:
    """These cost more, so they are worked out only for open cases, and only if they are weighed."""
    if set(names) & set(SIMILAR) and evidence.pack_relations and evidence.similar and network:
        counted = Counted(rows, evidence.pack_relations)
        if set(names) & set(BY_NOUNS):
            yield _by_nouns(counted, evidence.similar, network)
        if set(names) & set(BY_HEADS):
            yield _by_heads(counted, evidence.similar)
    if set(names) & set(ENGLISH) and evidence.dictionary:
        yield _english(rows, evidence.english, evidence.dictionary, evidence.profile.english)


def _by_nouns(counted: Counted, similar: Similar, network: Network) -> Finding:
    rows = counted.rows
    found = counted.pooled(nouns=similar.ids(counted.table, [NOUN] * len(rows.nouns), rows.nouns))
    # Nouns that belong together are alike: pizza and anchovies, more than pizza and fork.
    cosines = (network.meanings(rows.heads) * network.meanings(rows.nouns)).sum(1)
    likeness = rows.are(NOUN) * (cosines - _USUAL_LIKENESS)
    values = (found.triple_lift(), found.class_lift(counted.every_link), likeness)
    return Finding(dict(zip(BY_NOUNS, values, strict=True)), found.commonest("similar", SHOWN))


def _by_heads(counted: Counted, similar: Similar) -> Finding:
    heads = similar.ids(counted.table, counted.rows.classes, counted.rows.heads)
    found = counted.pooled(heads=heads[:, :SIMILAR_HEADS])
    values = (found.triple_lift(), found.pair_lift())
    return Finding(dict(zip(BY_HEADS, values, strict=True)), found.commonest("similar", SHOWN))


def _english(
    rows: Rows, english: RelationCounts, dictionary: Dictionary, senses: dict[str, list[str]]
) -> Finding:
    table = english.table

    def links(marker: str, kinds: Sequence[str]) -> list[str]:
        return [f"{kind} {m}" for m in senses.get(marker, [])[:TRANSLATIONS] for kind in kinds]

    ids = (
        _translated(table.word_ids, dictionary.translations, rows.heads, rows.classes),
        _translated(table.link_ids, lambda m, kind: links(m, [kind]), rows.markers, rows.classes),
        _translated(table.word_ids, dictionary.translations, rows.nouns, repeat(NOUN)),
    )
    found = Association(english, table.link_ids(rows.classes), *ids)
    every_link = _translated(
        table.link_ids, links, rows.markers, repeat(CLASSES), width=TRANSLATIONS * len(CLASSES)
    )
    values = (found.pair_lift(), found.triple_lift(), found.class_lift(every_link))
    return Finding(dict(zip(ENGLISH, values, strict=True)), found.commonest("english", SHOWN))


def _translated(
    ids_of: Callable[[list[str]], Ints],
    translate: Callable[..., list[str]],
    *columns: Iterable[Hashable],
    width: int = TRANSLATIONS,
) -> Ints:
    """[row, translation] ids. Each different row is translated once."""
    rows, places = distinct(zip(*columns, strict=False))
    found = [translate(*row)[:width] for row in rows]
    ids = np.full((len(found), width), UNKNOWN)
    filled = np.arange(width) < np.array([len(names) for names in found])[:, None]
    ids[filled] = ids_of([name for names in found for name in names])
    return ids[places]
