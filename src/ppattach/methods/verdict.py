"""What a method is asked, and what it answers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ppattach.errors import PpattachError
from ppattach.evidence.phrases.query import DEFAULT_WINDOW, MAX_WINDOW
from ppattach.records.attachment import Count
from ppattach.records.sentence import Phrase, Sentence


class Question(NamedTuple):
    sentence: Sentence
    phrase: Phrase


@dataclass(slots=True)
class Option:
    word: int
    score: float | None
    probability: float = 0.0
    evidence: list[Count] = field(default_factory=list)
    note: str | None = None


@dataclass(slots=True)
class Verdict:
    method: str
    options: list[Option]  # best first
    decided: bool = True
    reason: str | None = None

    def abstain(self, reason: str) -> "Verdict":
        self.decided, self.reason = False, reason
        return self


Method = Callable[[Sequence[Question]], list[Verdict]]


@dataclass(frozen=True)
class Settings:
    """Of the methods that count phrases: see docs/methods.md."""

    threshold: float = 0.0
    require_both: bool = False
    lemmas: bool = True
    window: int = DEFAULT_WINDOW

    def __post_init__(self) -> None:
        if not self.threshold >= 0:
            raise PpattachError("the threshold must be 0 or more")
        if not 1 <= self.window <= MAX_WINDOW:
            raise PpattachError(f"the window must be from 1 to {MAX_WINDOW} words")


def by_score(
    method: str, options: list[Option], no_evidence: str, logarithms: bool = False
) -> Verdict:
    """The highest score wins, and its share of the total is the confidence."""
    sizes = {
        o.word: 0 if o.score is None else math.exp(o.score) if logarithms else o.score
        for o in options
    }
    total = sum(sizes.values())
    for option in options:
        option.probability = sizes[option.word] / total if total else 1 / len(options)
    verdict = Verdict(method, sorted(options, key=lambda option: -option.probability))
    if not total:
        return verdict.abstain(no_evidence)
    if len(options) > 1 and math.isclose(
        verdict.options[0].probability, verdict.options[1].probability
    ):
        return verdict.abstain("a tie")
    return verdict
