"""The attachments that a treebank asserts, and how each method fared on them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.phrases.finding import ARGUMENTS, NOMINAL, base, case_of
from ppattach.records.attachment import Attachment, Span
from ppattach.records.sentence import ROOT, Sentence


@dataclass(slots=True)
class Case:
    sentence: int  # cases of one sentence are resampled together
    text: str
    marker: str
    hard: bool
    key: Span  # an answer is matched by this: the preposition or, head-final, the noun
    head: Span
    noun: int


@dataclass(slots=True)
class Outcome:
    answer: str | None  # None: the phrase was not found, or the method abstained
    right: bool
    confidence: float


def gold_cases(gold: Sentence, profile: Profile) -> Iterator[Case]:
    """See docs/results.md for what a case is, and which are hard."""
    verbs = [word for word, tag in enumerate(gold.tags) if tag == "VERB"]
    markers: dict[int, int] = {}
    for word, head in enumerate(gold.heads):
        if head > word and gold.tags[word] == "ADP" and base(gold.relations[word]) == "case":
            markers.setdefault(head, word)
    for noun, head in enumerate(gold.heads):
        relation = base(gold.relations[noun])
        if head == ROOT:
            continue
        if profile.head_final and relation in ARGUMENTS and gold.tags[noun] in NOMINAL:
            key, marker, hard = noun, case_of(gold, noun)[1], len(verbs) == 2 and head in verbs
        elif not profile.head_final and relation in ("obl", "nmod") and noun in markers:
            key, marker = markers[noun], fold(gold.forms[markers[noun]])
            hard = marker not in profile.easy_markers
        else:
            continue
        yield Case(
            gold.number, gold.text, marker, hard, span_of(gold, key), span_of(gold, head), noun
        )


def outcomes(
    cases: Sequence[Case], attachments: Sequence[Attachment], head_final: bool
) -> list[Outcome]:
    by_sentence = defaultdict(list)
    for attachment in attachments:
        by_sentence[attachment.sentence].append(attachment)
    answers = (
        next(
            (
                a
                for a in by_sentence[case.sentence]
                if overlap(a.noun if head_final else a.marker, case.key)
            ),
            None,
        )
        for case in cases
    )
    return [outcome(case, answer) for case, answer in zip(cases, answers, strict=True)]


def outcome(case: Case, answer: Attachment | None) -> Outcome:
    if answer is None or answer.head is None:
        return Outcome(None, False, 0.0)
    return Outcome(answer.head.text, overlap(answer.head, case.head), answer.confidence or 0.0)


def overlap(a: Span, b: Span) -> bool:
    return a.start < b.end and b.start < a.end


def span_of(sentence: Sentence, word: int) -> Span:
    return Span(sentence.forms[word], sentence.starts[word], sentence.ends[word])
