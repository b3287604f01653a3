"""What Volk's and Calvo & Gelbukh's methods share: pooled hits over pooled head counts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.methods.verdict import Option, Verdict, by_score
from ppattach.normalise import fold
from ppattach.records.counts import Count
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase

Forms = dict[str, list[Query]]  # each form of a head, with the queries made with it
Plan = dict[int, Forms]  # for each candidate of a phrase
Planner = Callable[[Parse, Phrase], Plan]


class Ratio(NamedTuple):
    word: int
    hits: int
    total: int
    evidence: list[Count]


def form_and_lemma(parse: Parse, word: int) -> list[str]:
    return list(dict.fromkeys([parse.lemmas[word], fold(parse.forms[word])]))


def ratios(
    parse: Parse, phrases: Sequence[Phrase], source: CountSource, planner: Planner
) -> list[list[Ratio] | None]:
    """Each phrase's candidates with their counts; None where the source cannot count them all."""
    plans = [planner(parse, phrase) for phrase in phrases]
    needed = [[query for forms in plan.values() for query in _queries(forms)] for plan in plans]
    possible = [all(map(source.can_answer, queries)) for queries in needed]
    wanted = (queries for queries, ok in zip(needed, possible, strict=True) if ok)
    asked = list(dict.fromkeys(query for queries in wanted for query in queries))
    counts = dict(zip(asked, source.counts(asked), strict=True))
    return [
        [_ratio(word, forms, counts, source) for word, forms in plan.items()] if ok else None
        for plan, ok in zip(plans, possible, strict=True)
    ]


def verdicts_of(
    method: str, parse: Parse, phrases: Sequence[Phrase], source: CountSource, planner: Planner
) -> list[Verdict]:
    pairs = zip(phrases, ratios(parse, phrases, source, planner), strict=True)
    return [_verdict(method, phrase, found, source) for phrase, found in pairs]


def _verdict(
    method: str, phrase: Phrase, found: list[Ratio] | None, source: CountSource
) -> Verdict:
    if found is None:
        options = [Option(word, None) for word in phrase.candidates]
        return by_score(method, options, f"{source.name} cannot count this phrase")
    options = [
        Option(r.word, r.hits / r.total if r.total else 0.0, evidence=r.evidence) for r in found
    ]
    return by_score(method, options, "no evidence")


def _queries(forms: Forms) -> list[Query]:
    return [query for form, queries in forms.items() for query in (Query((form,)), *queries)]


def _ratio(word: int, forms: Forms, counts: dict[Query, int], source: CountSource) -> Ratio:
    hits = sum(counts[query] for queries in forms.values() for query in queries)
    evidence = [
        Count(str(q), counts[q], source.name, "phrase", source.cutoff) for q in _queries(forms)
    ]
    return Ratio(word, hits, sum(counts[Query((form,))] for form in forms), evidence)
