"""What Volk's and Calvo & Gelbukh's methods share: pooled hits over pooled head counts."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ppattach.evidence.phrases.query import CountSource, Query
from ppattach.methods.verdict import Option, Question, Verdict, by_score
from ppattach.normalise import fold
from ppattach.records.attachment import Count
from ppattach.records.sentence import Sentence

Plan = dict[str, list[Query]]  # each form of a candidate head, with the queries made with it


class Ratio(NamedTuple):
    word: int
    hits: int
    total: int
    evidence: list[Count]


def form_and_lemma(sentence: Sentence, word: int) -> list[str]:
    return list(dict.fromkeys([sentence.lemmas[word], fold(sentence.forms[word])]))


def ratios(
    questions: Sequence[Question], source: CountSource, plan: Callable[[Question, int], Plan]
) -> list[list[Ratio] | None]:
    """Each question's candidates with their counts; None where the source cannot count them all."""
    plans = [{word: plan(q, word) for word in q.phrase.candidates} for q in questions]
    needed = [
        [query for found in by_word.values() for query in _queries(found)] for by_word in plans
    ]
    possible = [all(map(source.can_answer, queries)) for queries in needed]
    asked = list(
        dict.fromkeys(
            q for queries, ok in zip(needed, possible, strict=True) if ok for q in queries
        )
    )
    counts = dict(zip(asked, source.counts(asked), strict=True))
    return [
        [_ratio(word, found, counts, source) for word, found in by_word.items()] if ok else None
        for by_word, ok in zip(plans, possible, strict=True)
    ]


def verdicts_of(
    method: str,
    questions: Sequence[Question],
    source: CountSource,
    plan: Callable[[Question, int], Plan],
) -> list[Verdict]:
    pairs = zip(questions, ratios(questions, source, plan), strict=True)
    return [_verdict(method, question, found, source) for question, found in pairs]


def _verdict(
    method: str, question: Question, found: list[Ratio] | None, source: CountSource
) -> Verdict:
    if found is None:
        options = [Option(word, None) for word in question.phrase.candidates]
        return by_score(method, options, f"{source.name} cannot count this phrase")
    options = [
        Option(r.word, r.hits / r.total if r.total else 0.0, evidence=r.evidence) for r in found
    ]
    return by_score(method, options, "no evidence")


def _queries(plan: Plan) -> list[Query]:
    return [query for form, queries in plan.items() for query in (Query((form,)), *queries)]


def _ratio(word: int, plan: Plan, counts: dict[Query, int], source: CountSource) -> Ratio:
    hits = sum(counts[query] for queries in plan.values() for query in queries)
    evidence = [
        Count(str(q), counts[q], source.name, "phrase", source.cutoff) for q in _queries(plan)
    ]
    return Ratio(word, hits, sum(counts[Query((form,))] for form in plan), evidence)
