"""The signals that `combined` weighs, worked out for all the candidates of a batch at once."""

from collections.abc import Callable, Collection, Iterator, Sequence

import numpy as np

from ppattach.analysis.network import Network
from ppattach.attachment import Count
from ppattach.evidence.dictionary import Dictionary
from ppattach.evidence.relations import CLASSES, NOUN, VERB, Relations
from ppattach.evidence.similar import Similar
from ppattach.evidence.sources import Evidence
from ppattach.evidence.triples import UNKNOWN, Ints
from ppattach.methods.adaptation import own_counts
from ppattach.methods.association import Association
from ppattach.methods.rows import Counted, Finding, Rows
from ppattach.methods.verdict import Question

PRIORS = ("verb", "marker")  # only `choose` needs these: in a sentence the network knows them
COUNTS = ("pair", "triple", "class")
SIMILAR = (
    "similar_nouns",
    "similar_nouns_class",
    "similar_heads",
    "similar_heads_pair",
    "likeness",
)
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
        priors = dict(zip(PRIORS, (rows.are(VERB), np.log(found.base_rate() + 1e-5)), strict=True))
        lifts = (found.pair_lift(), found.triple_lift(), found.class_lift(counted.every_link))
        yield Finding(dict(zip(COUNTS, lifts, strict=True)) | priors, counted.counts())


def _backed_off(
    rows: Rows, evidence: Evidence, network: Network | None, names: Collection[str]
) -> Iterator[Finding]:
    """These cost more, so they are worked out only for open cases, and only if they are weighed."""
    if set(names) & set(SIMILAR) and evidence.pack_relations and evidence.similar and network:
        yield _similar(rows, evidence.pack_relations, evidence.similar, network)
    if set(names) & set(ENGLISH) and evidence.dictionary:
        yield _english(rows, evidence.english, evidence.dictionary, evidence.profile.english)


def _similar(rows: Rows, relations: Relations, similar: Similar, network: Network) -> Finding:
    counted, table = Counted(rows, relations), relations.table
    nouns = counted.pooled(nouns=similar.ids(table, [NOUN] * len(rows.nouns), rows.nouns))
    heads = counted.pooled(heads=similar.ids(table, rows.classes, rows.heads)[:, :SIMILAR_HEADS])
    # Nouns that belong together are alike: pizza and anchovies, more than pizza and fork.
    cosines = (network.meanings(rows.heads) * network.meanings(rows.nouns)).sum(1)
    values = (
        nouns.triple_lift(),
        nouns.class_lift(counted.every_link),
        heads.triple_lift(),
        heads.pair_lift(),
        rows.are(NOUN) * (cosines - _USUAL_LIKENESS),
    )
    shown = zip(nouns.commonest("similar", SHOWN), heads.commonest("similar", SHOWN), strict=True)
    return Finding(dict(zip(SIMILAR, values, strict=True)), [first + more for first, more in shown])


def _english(
    rows: Rows, english: Relations, dictionary: Dictionary, senses: dict[str, list[str]]
) -> Finding:
    table, markers = (
        english.table,
        [senses.get(marker, [])[:TRANSLATIONS] for marker in rows.markers],
    )
    heads = list(map(dictionary.translations, rows.heads, rows.classes))
    nouns = [dictionary.translations(noun, NOUN) for noun in rows.nouns]
    links = [
        [f"{kind} {m}" for m in found] for kind, found in zip(rows.classes, markers, strict=True)
    ]
    every_link = [[f"{kind} {m}" for m in found for kind in CLASSES] for found in markers]
    ids = (
        _padded(table.word_ids, heads),
        _padded(table.link_ids, links),
        _padded(table.word_ids, nouns),
    )
    found = Association(english, table.link_ids(rows.classes), *ids)
    leaning = found.class_lift(_padded(table.link_ids, every_link, TRANSLATIONS * len(CLASSES)))
    values = dict(zip(ENGLISH, (found.pair_lift(), found.triple_lift(), leaning), strict=True))
    return Finding(values, found.commonest("english", SHOWN))


def _padded(
    ids_of: Callable[[list[str]], Ints], rows: list[list[str]], width: int = TRANSLATIONS
) -> Ints:
    ids = np.full((len(rows), width), UNKNOWN)
    ids[np.arange(width) < np.array([len(row) for row in rows])[:, None]] = ids_of(
        [name for row in rows for name in row[:width]]
    )
    return ids
