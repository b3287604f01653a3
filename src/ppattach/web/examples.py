"""Sentences of the user's index that have a phrase's words close to a candidate's."""

from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.normalise import fold
from ppattach.records.attachment import Attachment
from ppattach.records.sentence import Sentence
from ppattach.resolver import Resolver
from ppattach.text.runons import CHARACTERS, Span
from ppattach.text.tokens import Tokeniser

_CANDIDATES = 3
_SHOWN, _LOOKED_AT = 3, 30  # sentences for each candidate
_CONTEXT = 8  # words on each side of a match


def examples(resolver: Resolver, a: Attachment) -> Iterator[dict[str, Any]]:
    """For each likely head, those of the first query that has any."""
    marker = None if resolver.profile.head_final else a.marker.text
    for source in (source for source in resolver.evidence.named_phrases if source.keeps_text):
        for candidate in a.candidates[:_CANDIDATES]:
            for query in _queries(candidate.head.text, marker, a.noun.text):
                if found := _closest(source, query, resolver.reader.tokeniser):
                    yield {"query": str(query), "source": source.name, "sentences": found}
                    break


def _queries(head: str, marker: str | None, noun: str) -> list[Query]:
    chains = (
        [[head, marker, noun], [f"{head} {marker}"], [head, marker]] if marker else [[head, noun]]
    )
    return [Query(tuple(map(fold, chain))) for chain in chains]


def _closest(source: CountSource, query: Query, tokeniser: Tokeniser) -> list[list[str]]:
    """Words that stand close together are the likeliest to belong together."""
    texts = dict.fromkeys(text[:CHARACTERS] for text in source.examples(query, _LOOKED_AT))
    terms = [tokeniser.forms(term) for term in query.terms]
    sentences = map(tokeniser.sentence, texts)
    matches = [(sentence, match) for sentence in sentences if (match := _match(sentence, terms))]
    matches.sort(key=lambda pair: _width(pair[1]))
    return [_excerpt(sentence, match) for sentence, match in matches[:_SHOWN]]


def _match(sentence: Sentence, terms: list[list[str]]) -> list[Span]:
    """The words of one use of each term, as near to each other as can be."""
    forms = list(map(fold, sentence.forms))
    uses = [
        [(i, i + len(term)) for i in range(len(forms)) if forms[i : i + len(term)] == term]
        for term in terms
    ]
    if not all(uses):
        return []
    around = ({_nearest(spans, middle) for spans in uses} for middle in uses[len(uses) // 2])
    return min(map(sorted, around), key=_width)


def _nearest(spans: list[Span], other: Span) -> Span:
    return min(spans, key=lambda span: abs(span[0] - other[0]))


def _width(match: list[Span]) -> int:
    return match[-1][1] - match[0][0]


def _excerpt(sentence: Sentence, match: list[Span]) -> list[str]:
    """Stretches of text: every second one is a term of the match."""
    first = max(match[0][0] - _CONTEXT, 0)
    end = min(match[-1][1] + _CONTEXT, len(sentence))
    edges = [sentence.starts[first]]
    for start, stop in match:
        edges += [max(sentence.starts[start], edges[-1]), max(sentence.ends[stop - 1], edges[-1])]
    parts = [sentence.text[a:b] for a, b in pairwise([*edges, sentence.ends[end - 1]])]
    if first:
        parts[0] = "… " + parts[0]
    if end < len(sentence):
        parts[-1] += " …"
    return parts
