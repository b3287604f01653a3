"""Counts of (head, marker, noun) by lemma, in the three kinds that Agirre et al. use.

A link is the head's class and the marker, as in "V with". A link that is only a class counts
the head itself. Sums over all heads or all nouns are stored too.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import count

import numpy as np

from ppattach.evidence.triples import ANY, Triples, ids_of, keys_of
from ppattach.packs.profile import Profile
from ppattach.phrases.finding import NOMINAL, find_phrases
from ppattach.records.sentence import Sentence

SINGLE, COOCCURRING, PARSED = range(3)
CLASSES = VERB, NOUN, OTHER = "V", "N", "A"
VERB_REACH = 100  # words; keeps co-occurrence linear in a run-on "sentence"
_CLASS_OF_TAG = {"VERB": VERB, "NOUN": NOUN, "PROPN": NOUN, "PRON": NOUN, "NUM": NOUN}
_ROLES = {"nsubj": "subj", "nsubj:pass": "obj", "obj": "obj", "iobj": "iobj"}


def class_of(tag: str) -> str:
    return _CLASS_OF_TAG.get(tag, OTHER)


def _verbs_near(verbs: list[int], word: int) -> list[int]:
    return verbs[bisect_left(verbs, word - VERB_REACH) : bisect_right(verbs, word + VERB_REACH)]


def counted_lemma(sentence: Sentence, word: int) -> str:
    """All numbers of one length count as one word, so that years pool their evidence."""
    lemma = sentence.lemmas[word] or "_"
    return "0" * min(len(lemma), 5) if lemma[0].isdigit() and lemma[-1].isdigit() else lemma


class RelationCounts:
    """A named table of relation counts. A pack's leaves out triples rarer than `cutoff`."""

    def __init__(self, table: Triples, name: str, cutoff: int = 0) -> None:
        self.table, self.name, self.cutoff = table, name, cutoff

    @cached_property
    def size(self) -> int:
        """How many words were counted as possible heads."""
        return int(self.table.lookup(PARSED, ANY, self.table.link_ids(CLASSES), ANY).sum())

    @cached_property
    def variety(self) -> tuple[int, int]:
        """How many different markers, and how many different nouns, occur with verbs."""
        keys, links = self.table.keys, self.table.links
        _, link_ids, nouns = ids_of(keys[: np.searchsorted(keys, keys_of(1, ANY, ANY))])
        of_verbs = np.array([link.startswith(f"{VERB} ") for link in links])
        return int(of_verbs.sum()), len(np.unique(nouns[of_verbs[link_ids] & (nouns != ANY)]))


class RelationCounter:
    def __init__(self, profile: Profile) -> None:
        self._profile = profile
        self._words: dict[str, int] = defaultdict(count(1).__next__, {"": ANY})
        self._links: dict[str, int] = defaultdict(count(1).__next__, {"": ANY})
        self._rows: list[int] = []  # head, link, noun and kind, flat

    def add(self, sentence: Sentence) -> None:
        """Count a sentence that has a tree."""
        tags, rows, links = sentence.tags, self._rows, self._links
        ids = {}
        for word, tag in enumerate(tags):
            if tag in _CLASS_OF_TAG or tag in ("ADJ", "ADV"):
                ids[word] = self._words[counted_lemma(sentence, word)]
                rows += (ids[word], links[class_of(tag)], ANY, PARSED)
        verbs = [word for word, tag in enumerate(tags) if tag == "VERB"]
        for noun, marker, head in self._dependents(sentence):
            noun_id = ids.get(noun) or self._words[counted_lemma(sentence, noun)]
            if head in ids:
                rows += (ids[head], links[f"{class_of(tags[head])} {marker}"], noun_id, PARSED)
            for verb in _verbs_near(verbs, noun):
                rows += (ids[verb], links[f"{VERB} {marker}"], noun_id, COOCCURRING)
            if len(verbs) == 1 and abs(verbs[0] - noun) <= VERB_REACH:
                rows += (ids[verbs[0]], links[f"{VERB} {marker}"], noun_id, SINGLE)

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

    def _dependents(self, sentence: Sentence) -> Iterator[tuple[int, str, int]]:
        """Each phrase's noun, marker and head; and subjects and objects, which have no marker."""
        phrases = find_phrases(sentence, self._profile)
        for phrase in phrases:
            # Listed markers alone: tagging errors would add others without end.
            if phrase.marker in self._profile.markers:
                yield phrase.noun, phrase.marker, sentence.heads[phrase.anchor]
        marked = {phrase.noun for phrase in phrases}
        for word, relation in enumerate(sentence.relations):
            if relation in _ROLES and word not in marked and sentence.tags[word] in NOMINAL:
                yield word, _ROLES[relation], sentence.heads[word]
