"""The attachments that a treebank asserts, and how each method fared on them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ppattach.normalise import fold
from ppattach.packs.profile import Profile
from ppattach.phrases.cases import case_of, is_phrase
from ppattach.phrases.order import ARGUMENTS, NOMINAL
from ppattach.records.attachment import Attachment, Span
from ppattach.records.parse import ROOT, Analysis, Tree, base


@dataclass(slots=True)
class Case:
    sentence: int  # cases of one sentence are resampled together
    text: str
    marker: str
    hard: bool
    key: Span  # an answer is matched by this: the preposition or, head-final, the noun
    head: Span
    noun: Span
    whole_marker: Span | None = None  # a preposition with the rest of its words


@dataclass(slots=True)
class Outcome:
    answer: str | None  # None: the phrase was not found, or the method abstained
    right: bool
    confidence: float
    whole: bool = False  # the marker and the noun are right too


def gold_cases(gold: Tree, profile: Profile) -> Iterator[Case]:
    """See docs/results.md for what a case is, and which are hard."""
    return _arguments(gold) if profile.head_final else _prepositional(gold, profile)


def _arguments(gold: Tree) -> Iterator[Case]:
    verbs = [word for word, tag in enumerate(gold.tags) if tag == "VERB"]
    for noun, head in enumerate(gold.heads):
        if head != ROOT and base(gold.relations[noun]) in ARGUMENTS and gold.tags[noun] in NOMINAL:
            marker, hard = case_of(gold, noun)[1], len(verbs) == 2 and head in verbs
            key = span_of(gold, noun)
            yield Case(gold.origin.number, gold.text, marker, hard, key, span_of(gold, head), key)


def _prepositional(gold: Tree, profile: Profile) -> Iterator[Case]:
    for noun, words in sorted(_marker_words(gold).items()):
        first = next((w for w in words if gold.heads[w] == noun and gold.tags[w] == "ADP"), None)
        if first is None or gold.heads[noun] == ROOT:
            continue
        if base(gold.relations[noun]) in ("obl", "nmod"):
            marker, start, end = (
                fold(gold.forms[first]),
                gold.starts[words[0]],
                gold.ends[words[-1]],
            )
            key, head, own = (span_of(gold, word) for word in (first, gold.heads[noun], noun))
            hard, whole = marker not in profile.easy_markers, Span(gold.text[start:end], start, end)
            yield Case(gold.origin.number, gold.text, marker, hard, key, head, own, whole)


def _marker_words(gold: Tree) -> dict[int, list[int]]:
    """For each noun, the `case` words before it and what is fixed to them."""
    nouns: dict[int, int] = {}
    for word, head in enumerate(gold.heads):
        if base(gold.relations[word]) == "case" and head > word:
            nouns[word] = head
        elif gold.relations[word] == "fixed" and head in nouns:
            nouns[word] = nouns[head]
    found: dict[int, list[int]] = {}
    for word, noun in nouns.items():
        found.setdefault(noun, []).append(word)
    return found


def key_of(attachment: Attachment, profile: Profile) -> Span:
    return attachment.noun if profile.head_final else attachment.marker


def outcome(case: Case, answers: Sequence[Attachment], profile: Profile) -> Outcome:
    """`answers` are those of the case's sentence."""
    answer = next((a for a in answers if overlap(key_of(a, profile), case.key)), None)
    if answer is None or answer.head is None:
        return Outcome(None, False, 0.0)
    right, marker, gold = overlap(answer.head, case.head), answer.marker, case.whole_marker
    if gold:
        same_marker = (marker.start, marker.end) == (gold.start, gold.end)
    else:
        same_marker = marker.lemma == case.marker
    whole = right and same_marker and overlap(answer.noun, case.noun)
    return Outcome(answer.head.text, right, answer.confidence or 0.0, whole)


def false_phrases(gold: Tree, answers: Sequence[Attachment], profile: Profile) -> int:
    """How many answers are for something that the treebank has as no phrase of any kind."""
    if profile.head_final:
        words = [w for w in range(len(gold)) if is_phrase(gold.tags[w], base(gold.relations[w]))]
    else:
        words = [word for marker in _marker_words(gold).values() for word in marker]
    keys = [span_of(gold, word) for word in words]
    return sum(not any(overlap(key_of(a, profile), key) for key in keys) for a in answers)


def overlap(a: Span, b: Span) -> bool:
    return a.start < b.end and b.start < a.end


def span_of(words: Analysis, word: int) -> Span:
    return Span(words.forms[word], words.starts[word], words.ends[word])
