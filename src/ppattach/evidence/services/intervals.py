"""Queries in the language of OpenSearch and Elasticsearch."""

from typing import Any

from ppattach.evidence.phrases.query import Query

Rule = dict[str, Any]


def translate(query: Query, field: str) -> Rule:
    if len(query.terms) == 1:
        return {"match_phrase": {field: {"query": query.terms[0], "slop": 0}}}
    gaps = query.window - 1
    rule = _near(query.terms, gaps) if len(query.terms) == 2 else _chain(query.terms, gaps)
    return {"intervals": {field: rule}}


def _near(terms: tuple[str, ...], gaps: int) -> Rule:
    phrases = [{"match": {"query": term, "ordered": True, "max_gaps": 0}} for term in terms]
    return {"all_of": {"ordered": False, "max_gaps": gaps, "intervals": phrases}}


def _chain(terms: tuple[str, ...], gaps: int) -> Rule:
    """The first and the last term, both near one occurrence of the middle term."""
    linked = _near(terms[:2], gaps)
    linked["all_of"]["filter"] = {"overlapping": _near(terms[1:], gaps)}
    # The engine pairs each end only with its closest middle term, so the rule above misses
    # "casa de la madre de juan". Three terms inside one window match whatever is repeated.
    gaps_in_all = gaps - max(len(terms[0].split()), len(terms[2].split()))
    if gaps_in_all < 0:
        return linked
    return {"any_of": {"intervals": [linked, _near(terms, gaps_in_all)]}}
