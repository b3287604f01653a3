"""The methods that use no evidence."""

from collections.abc import Iterable, Sequence
from itertools import chain

from ppattach.methods.verdict import Option, Question, Verdict, by_score
from ppattach.phrases.candidates import NOUNS, VERBS, closest


def structure(questions: Sequence[Question]) -> list[Verdict]:
    return [
        Verdict("structure", [Option(word, p, p) for word, p in phrase.candidates.items()])
        for _, phrase in questions
    ]


def nearest(questions: Sequence[Question], head_final: bool) -> list[Verdict]:
    """The closest verb or noun before; or, head-final, the next verb and else the last."""
    if head_final:
        return [_closest("nearest", q, chain(_after(q), _before(q)), VERBS) for q in questions]
    return [_closest("nearest", q, _before(q), VERBS + NOUNS) for q in questions]


def noun(questions: Sequence[Question], head_final: bool) -> list[Verdict]:
    return [_closest("noun", q, _after(q) if head_final else _before(q), NOUNS) for q in questions]


def _before(question: Question) -> range:
    return range(question.phrase.first - 1, -1, -1)


def _after(question: Question) -> range:
    return range(question.phrase.last + 1, len(question.sentence))


def _closest(
    method: str, question: Question, words: Iterable[int], tags: tuple[str, ...]
) -> Verdict:
    head = closest(question.sentence, words, tags)
    others = [Option(word, 0.0) for word in question.phrase.candidates if word != head]
    if head is None:
        return by_score(method, others, "no such word on that side")
    return Verdict(method, [Option(head, 1.0, 1.0), *others])
