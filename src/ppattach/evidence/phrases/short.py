"""Counts of the phrases that attachment needs, kept without the text.

These are single words, pairs of words, and two words with a preposition, a determiner or
both between them.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.evidence.triples import ANY, Ints, Triples
from ppattach.packs.profile import Profile
from ppattach.text.counted import CountedWords
from ppattach.text.inflection import contracted
from ppattach.text.tokens import is_word

_JOIN = "+"  # starts every link between two words, so that none is empty


def middles(profile: Profile) -> set[str]:
    """What may stand between the two words."""
    determiners = {word for words in profile.determiners.values() for word in words}
    determiners |= {
        change.strip() for _, change in profile.determiner_changes if change.strip().isalpha()
    }
    markers = set() if profile.head_final else profile.markers
    return {
        "",
        *determiners,
        *markers,
        *(contracted(m, d, profile) for m in markers for d in determiners),
    }


def middles_in(table: Triples) -> list[str]:
    return [link.removeprefix(_JOIN) for link in table.links if link]


def count_phrases(words: list[str], tokens: Ints, middles: list[str]) -> Triples:
    """`tokens` index `words`, whose first entry is "" and ends every sentence."""
    ids, usable = (
        {word: index for index, word in enumerate(words)},
        np.array([is_word(w) for w in words]),
    )
    tokens = np.concatenate([[0], tokens, np.zeros(8, np.int64)])
    places_of = cache(lambda word: np.flatnonzero(tokens == ids.get(word, -1)))
    singles = np.flatnonzero(usable[tokens])
    links, rows = [""], [(tokens[singles], np.full(len(singles), ANY), np.full(len(singles), ANY))]
    for middle in middles:
        between = middle.split()
        starts = places_of(between[0]) - 1 if between else singles
        for step, word in enumerate(between[1:], 2):
            starts = starts[tokens[starts + step] == ids.get(word, -1)]
        firsts, lasts = tokens[starts], tokens[starts + len(between) + 1]
        kept = usable[firsts] & usable[lasts]
        rows.append((firsts[kept], np.full(kept.sum(), len(links)), lasts[kept]))
        links.append(_JOIN + middle)
    columns = [np.concatenate(column) for column in zip(*rows, strict=True)]
    return Triples.tally(words, links, columns, np.ones((len(columns[0]), 1), np.int64))


class PhraseTable(CountSource):
    def __init__(self, table: Triples, name: str, words: CountedWords, cutoff: int = 0) -> None:
        self._table, self.name, self.cutoff = table, name, cutoff
        self._words, self._links = words, set(table.links)

    def can_answer(self, query: Query) -> bool:
        first, link, last = self._triple(query)
        return (
            len(query.terms) == 1
            and link in self._links
            and is_word(first)
            and is_word(last or first)
        )

    def counts(self, queries: Sequence[Query]) -> list[int]:
        triples, table = [self._triple(query) for query in queries], self._table
        firsts, links, lasts = ([triple[part] for triple in triples] for part in range(3))
        found = table.lookup(
            0, table.word_ids(firsts), table.link_ids(links), table.word_ids(lasts)
        )
        return list(found.tolist())

    def _triple(self, query: Query) -> tuple[str, str, str]:
        first, *rest = self._words(query.terms[0]) or [""]
        return (first, _JOIN + " ".join(rest[:-1]), rest[-1]) if rest else (first, "", "")
