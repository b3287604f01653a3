"""The signals that `combined` weighs, worked out for all the candidates of a batch at once."""

from collections.abc import Callable, Collection, Sequence
from functools import cached_property

import numpy as np

from ppattach.analysis.network import Network
from ppattach.attachment import Count
from ppattach.evidence.relations import CLASSES, NOUN, VERB, Relations, class_of, counted_lemma
from ppattach.evidence.sources import Evidence
from ppattach.evidence.triples import Ints
from ppattach.methods.association import Association, Floats, lift
from ppattach.methods.resemblance import resemblance
from ppattach.methods.verdict import Question

SIMILAR_HEADS = 10
TRANSLATIONS = 3
SHOWN = 2  # counts from similar or English words, for each candidate


class Rows:
    """A row for each candidate of each question."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions
        self.sizes = np.array([len(phrase.candidates) for _, phrase in questions], np.int64)
        rows = [(s, phrase, word) for s, phrase in questions for word in phrase.candidates]
        self.chances = np.array([phrase.candidates[word] for _, phrase, word in rows])
        self.heads = [counted_lemma(s, word) for s, _, word in rows]
        self.classes = [class_of(s.tags[word]) for s, _, word in rows]
        self.markers = [phrase.marker for _, phrase, _ in rows]
        self.nouns = [counted_lemma(s, phrase.noun) for s, phrase, _ in rows]


class Counted:
    """The rows' counts in one table of their own language."""

    def __init__(self, rows: Rows, relations: Relations) -> None:
        self.rows, self.relations, table = rows, relations, relations.table
        self.classes = table.link_ids(rows.classes)
        self.heads, self.nouns = (
            table.word_ids(rows.heads)[:, None],
            table.word_ids(rows.nouns)[:, None],
        )
        self.links = table.link_ids(map(" ".join, zip(rows.classes, rows.markers, strict=True)))[
            :, None
        ]
        self.exact = Association(table, self.classes, self.heads, self.links, self.nouns)

    @cached_property
    def every_link(self) -> Ints:
        links = (f"{word_class} {marker}" for marker in self.rows.markers for word_class in CLASSES)
        return self.relations.table.link_ids(links).reshape(-1, len(CLASSES))

    def evidence(self) -> list[list[Count]]:
        rows, name, cutoff = self.rows, self.relations.name, self.relations.cutoff
        counts = (
            found.ravel().tolist()
            for found in (self.exact.triples, self.exact.pairs, self.exact.totals)
        )
        return [
            [
                Count(f"{head} {marker} {noun}", triple, name, "parsed", cutoff),
                Count(f"{head} {marker} *", pair, name, "parsed", cutoff),
                Count(head, total, name, "parsed", cutoff),
            ]
            for head, marker, noun, triple, pair, total in zip(
                rows.heads, rows.markers, rows.nouns, *counts, strict=True
            )
        ]

    def pooled(
        self, chosen: Ints, heads: Ints | None = None, nouns: Ints | None = None
    ) -> Association:
        """The chosen rows, with other words standing in for their heads or nouns."""
        heads = self.heads[chosen] if heads is None else heads
        nouns = self.nouns[chosen] if nouns is None else nouns
        return Association(
            self.relations.table, self.classes[chosen], heads, self.links[chosen], nouns
        )


class Signals:
    """Each signal is a number for each row, and 0 where it has nothing to say."""

    def __init__(
        self, questions: Sequence[Question], evidence: Evidence, network: Network | None
    ) -> None:
        self.rows = rows = Rows(questions)
        self._evidence, self._network = evidence, network
        # The costly signals are worked out only where they could change the outcome.
        self._open = np.flatnonzero((rows.chances > 0.002) & (rows.chances < 0.995))
        self._pack = Counted(rows, evidence.pack_relations) if evidence.pack_relations else None
        self._own = [Counted(rows, relations) for relations in evidence.named_relations]

    def value(self, name: str) -> Floats:
        found: Floats = getattr(self, f"_{name}")()
        if name in _COSTLY:
            found, values = np.zeros(len(self.rows.heads)), found
            found[self._open] = values
        return found

    def evidence(self, names: Collection[str]) -> list[list[Count]]:
        """The real counts behind the named signals, for each row."""
        tables = [*self._own, *([self._pack] if self._pack else [])]
        found: list[list[Count]] = tables[0].evidence() if tables else [[] for _ in self.rows.heads]
        for counted in tables[1:]:
            found = [first + more for first, more in zip(found, counted.evidence(), strict=True)]
        for name, pool, kind in _SHOWN:
            if name in names:
                relations = self._evidence.english if kind == "english" else self._counted.relations
                for row, counts in zip(
                    self._open.tolist(),
                    getattr(self, pool).commonest(relations, kind, SHOWN),
                    strict=True,
                ):
                    found[row] += counts
        return found

    def _structure(self) -> Floats:
        return np.log(self.rows.chances)

    def _verb(self) -> Floats:
        return np.array([word_class == VERB for word_class in self.rows.classes], float)

    def _pair(self) -> Floats:
        return self._counted.exact.pair_lift()

    def _triple(self) -> Floats:
        return self._counted.exact.triple_lift()

    def _class(self) -> Floats:
        return self._counted.exact.class_lift(self._counted.every_link)

    def _similar_nouns(self) -> Floats:
        return self._like_nouns.triple_lift()

    def _similar_nouns_class(self) -> Floats:
        return self._like_nouns.class_lift(self._counted.every_link[self._open])

    def _similar_heads(self) -> Floats:
        return self._like_heads.triple_lift()

    def _similar_heads_pair(self) -> Floats:
        return self._like_heads.pair_lift()

    def _likeness(self) -> Floats:
        """Nouns that belong together are alike: pizza and anchovies, more than pizza and fork."""
        assert self._network is not None
        heads, nouns = (
            self._network.meanings(self._chosen(words))
            for words in (self.rows.heads, self.rows.nouns)
        )
        is_noun = np.array(
            [word_class == NOUN for word_class in self._chosen(self.rows.classes)], float
        )
        return is_noun * ((heads * nouns).sum(1) - _USUAL_LIKENESS)

    def _english_pair(self) -> Floats:
        return self._translated.pair_lift()

    def _english_triple(self) -> Floats:
        return self._translated.triple_lift()

    def _english_class(self) -> Floats:
        links = [
            [f"{c} {m}" for m in markers for c in CLASSES] for markers in self._english_markers
        ]
        return self._translated.class_lift(
            _padded(self._evidence.english.table.link_ids, links, TRANSLATIONS * len(CLASSES))
        )

    def _own_pair(self) -> Floats:
        """How far the user's corpus departs from the general rate, which the network knows."""
        return self._from_own(
            lambda own: lift(
                own.exact.pairs.ravel(), own.exact.totals.ravel() * self._general_rate(own), 2
            )
        )

    def _own_triple(self) -> Floats:
        return self._from_own(lambda own: own.exact.triple_lift())

    def _own_class(self) -> Floats:
        return self._from_own(lambda own: own.exact.class_lift(own.every_link))

    def _general_rate(self, own: Counted) -> Floats:
        if self._pack is None:
            return own.exact.base_rate()
        return self._pack.exact.base_rate() * np.exp(self._pack.exact.pair_lift())

    def _from_own(self, signal: Callable[[Counted], Floats]) -> Floats:
        """The user's indexes, each heard as far as the sentence resembles it."""
        shares = [self._resemblance(own) for own in self._own]
        total: Floats = sum(
            signal(own) * share for own, share in zip(self._own, shares, strict=True)
        ) / np.maximum(sum(shares), 1)
        return total

    def _resemblance(self, own: Counted) -> Floats:
        if self._pack is None:
            return np.ones(len(self.rows.heads))
        sentences = [question.sentence for question in self.rows.questions]
        return np.repeat(
            resemblance(sentences, own.relations, self._pack.relations), self.rows.sizes
        )

    @property
    def _counted(self) -> Counted:
        assert self._pack is not None
        return self._pack

    @cached_property
    def _like_nouns(self) -> Association:
        nouns = self._chosen(self.rows.nouns)
        return self._counted.pooled(self._open, nouns=self._similar([NOUN] * len(nouns), nouns))

    @cached_property
    def _like_heads(self) -> Association:
        heads = self._similar(self._chosen(self.rows.classes), self._chosen(self.rows.heads))
        return self._counted.pooled(self._open, heads=heads[:, :SIMILAR_HEADS])

    def _similar(self, classes: list[str], words: list[str]) -> Ints:
        assert self._evidence.similar is not None
        return self._evidence.similar.ids(self._counted.relations.table, classes, words)

    @cached_property
    def _english_markers(self) -> list[list[str]]:
        return [
            self._evidence.profile.english.get(marker, [])[:TRANSLATIONS]
            for marker in self._chosen(self.rows.markers)
        ]

    @cached_property
    def _translated(self) -> Association:
        table, dictionary = self._evidence.english.table, self._evidence.dictionary
        assert dictionary is not None
        classes = self._chosen(self.rows.classes)
        heads = list(map(dictionary.translations, self._chosen(self.rows.heads), classes))
        nouns = [dictionary.translations(noun, NOUN) for noun in self._chosen(self.rows.nouns)]
        links = [
            [f"{c} {marker}" for marker in markers]
            for c, markers in zip(classes, self._english_markers, strict=True)
        ]
        return Association(
            table,
            table.link_ids(classes),
            _padded(table.word_ids, heads),
            _padded(table.link_ids, links),
            _padded(table.word_ids, nouns),
        )

    def _chosen(self, column: list[str]) -> list[str]:
        return [column[row] for row in self._open.tolist()]


_COSTLY = {
    "similar_nouns",
    "similar_nouns_class",
    "similar_heads",
    "similar_heads_pair",
    "likeness",
    "english_pair",
    "english_triple",
    "english_class",
}
_SHOWN = [
    ("similar_nouns", "_like_nouns", "similar"),
    ("similar_heads", "_like_heads", "similar"),
    ("english_triple", "_translated", "english"),
]
_USUAL_LIKENESS = 0.15


def _padded(
    ids_of: Callable[[list[str]], Ints], rows: list[list[str]], width: int = TRANSLATIONS
) -> Ints:
    return ids_of([name for row in rows for name in [*row, *["\n"] * width][:width]]).reshape(
        -1, width
    )
