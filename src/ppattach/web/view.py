"""What the page needs to mark up a text: positions and figures, and no copy of the text.

A span is [start, end], in code points from the start of the whole text.
"""

from typing import Any

from ppattach.packs.profile import load_profile
from ppattach.records.attachment import PROBABILISTIC, Attachment, Candidate, Span
from ppattach.resolver import Resolver
from ppattach.text.language import likelier_language


def view(resolver: Resolver, text: str) -> dict[str, Any]:
    sentences = [
        {
            "span": (sentence.offset, sentence.offset + len(sentence.text)),
            "phrases": list(map(_phrase, found)),
        }
        for batch in resolver.batches(resolver.sentences(text))
        for sentence, found in zip(batch.sentences, resolver.attachments(batch), strict=True)
    ]
    code = likelier_language(text, resolver.profile)
    likelier = code and {"code": code, "name": load_profile(code).name}
    return {"sentences": sentences, "likelier": likelier}


def confidence(a: Attachment) -> int | None:
    """As a percentage, where it is a probability."""
    has_meaning = a.confidence is not None and a.method in PROBABILISTIC
    return _percent(a.candidates[0].probability) if has_meaning else None


def _phrase(a: Attachment) -> dict[str, Any]:
    first, last = min(a.marker.start, a.noun.start), max(a.marker.end, a.noun.end)
    is_case = a.marker.text != a.text[a.marker.start : a.marker.end]
    return {
        "span": _span(a, a.phrase),
        "core": (a.offset + first, a.offset + last),  # from its marker to its noun
        "case": a.marker.text if is_case else None,
        "conjuncts": [_span(a, word) for word in a.conjuncts],
        "decided": a.head is not None,  # if so, its head is the first candidate
        "confidence": confidence(a),
        "candidates": _candidates(a),
        "relation": a.relation,
        "method": a.method,
        "reason": a.reason,
        "model": a.model,
    }


def _candidates(a: Attachment) -> list[dict[str, Any]]:
    if confidence(a) is None:
        return [{"span": _span(a, c.head), "score": c.score} for c in a.candidates]
    contenders = [*a.candidates[:2], *filter(_is_contender, a.candidates[2:])]
    return [
        {
            "span": _span(a, c.head),
            "parser": _percent(c.structure),
            "percent": _percent(c.probability),
        }
        for c in contenders
    ]


def _is_contender(candidate: Candidate) -> bool:
    return _percent(max(candidate.probability, candidate.structure)) > 0


def _span(a: Attachment, span: Span) -> tuple[int, int]:
    return a.offset + span.start, a.offset + span.end


def _percent(probability: float) -> int:
    return round(100 * probability)
