"""Counts the relations of parsed sentences into a table."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from itertools import count

import numpy as np

from ppattach.evidence.relations.table import (
    COOCCURRING,
    HEAD_TAGS,
    PARSED,
    SINGLE,
    VERB,
    VERB_REACH,
    class_of,
    counted_lemma,
)
from ppattach.evidence.triples import ANY, Triples
from ppattach.packs.profile import Profile
from ppattach.phrases.finding import word_order
from ppattach.phrases.order import NOMINAL, WordOrder
from ppattach.records.parse import Analysis
from ppattach.records.phrases import Marked

ROLES = {"nsubj": "subj", "nsubj:pass": "obj", "obj": "obj", "iobj": "iobj"}


class RelationCounter:
    def __init__(self, profile: Profile) -> None:
        self._markers, self._order = profile.markers, word_order(profile)
        self._words: dict[str, int] = defaultdict(count(1).__next__, {"": ANY})
        self._links: dict[str, int] = defaultdict(count(1).__next__, {"": ANY})
        self._rows: list[int] = []  # head, link, noun and kind, flat

    def add(self, words: Analysis, extents: Iterable[range]) -> None:
        for extent in extents:
            self._add_sentence(words, extent)

    def table(self) -> Triples:
        heads, links, nouns, kinds = np.array(self._rows, np.int64).reshape(-1, 4).T
        full, none = nouns != ANY, np.zeros_like(heads)
        ids = [
            np.concatenate([heads, none, heads[full], none[full]]),
            np.concatenate([links, links, links[full], links[full]]),
            np.concatenate([nouns, nouns, none[full], none[full]]),
        ]
        counts = np.eye(3, dtype=np.int64)[np.concatenate([kinds, kinds, kinds[full], kinds[full]])]
        return Triples.tally(list(self._words), list(self._links), ids, counts)

    def _add_sentence(self, words: Analysis, extent: range) -> None:
        tags, rows, links = words.tags, self._rows, self._links
        ids = {}
        for word in extent:
            if tags[word] in HEAD_TAGS:
                ids[word] = self._words[counted_lemma(words.lemmas[word])]
                rows += (ids[word], links[class_of(tags[word])], ANY, PARSED)
        verbs = [word for word in ids if tags[word] == "VERB"]
        for noun, marker, anchor, _ in dependents(words, extent, self._order, self._markers):
            head = words.heads[anchor]
            noun_id = ids.get(noun) or self._words[counted_lemma(words.lemmas[noun])]
            if head in ids:
                rows += (ids[head], links[f"{class_of(tags[head])} {marker}"], noun_id, PARSED)
            for verb in _verbs_near(verbs, noun):
                rows += (ids[verb], links[f"{VERB} {marker}"], noun_id, COOCCURRING)
            if len(verbs) == 1 and abs(verbs[0] - noun) <= VERB_REACH:
                rows += (ids[verbs[0]], links[f"{VERB} {marker}"], noun_id, SINGLE)


def dependents(
    words: Analysis, extent: range, order: WordOrder, markers: Container[str]
) -> Iterator[tuple[int, str, int, Marked | None]]:
    """Each noun with its marker, the word that carries its arc, and its phrase.

    Subjects and objects have the name of their role for a marker, and no phrase.
    """
    phrases = order.marked(words, extent)
    for phrase in phrases:
        # Listed markers alone: tagging errors would add others without end.
        if phrase.marker in markers:
            yield phrase.noun, phrase.marker, phrase.anchor, phrase
    marked = {phrase.noun for phrase in phrases}
    for word in extent:
        role = ROLES.get(words.relations[word])
        if role and word not in marked and words.tags[word] in NOMINAL:
            yield word, role, word, None


def _verbs_near(verbs: list[int], word: int) -> list[int]:
    return verbs[bisect_left(verbs, word - VERB_REACH) : bisect_right(verbs, word + VERB_REACH)]
