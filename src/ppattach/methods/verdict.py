"""What a method is asked, and what it answers."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ppattach.errors import PpattachError
from ppattach.evidence.phrases.query import DEFAULT_WINDOW, MAX_WINDOW
from ppattach.records.counts import Count
from ppattach.records.parse import Parse
from ppattach.records.phrases import Phrase


class Option(NamedTuple):
    word: int
    score: float | None
    probability: float = 0.0
    evidence: Sequence[Count] = ()
    note: str | None = None
    before_counts: float | None = None  # its probability, where that is not the parser's own


class Verdict(NamedTuple):
    method: str
    options: Sequence[Option]  # best first
    decided: bool = True
    reason: str | None = None

    def abstaining(self, reason: str) -> "Verdict":
        return self._replace(decided=False, reason=reason)


Method = Callable[[Parse, Sequence[Phrase]], list[Verdict]]  # a verdict for each phrase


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


def ranked(options: Sequence[Option]) -> list[Option]:
    return sorted(options, key=lambda option: -option.probability)


def certain(method: str, phrase: Phrase, head: int, reason: str | None = None) -> Verdict:
    """The verdict of a method that names one word and weighs no others."""
    others = [Option(word, 0.0) for word in phrase.candidates if word != head]
    return Verdict(method, [Option(head, 1.0, 1.0), *others], reason=reason)


def by_score(
    method: str, options: Sequence[Option], no_evidence: str, logarithms: bool = False
) -> Verdict:
    """The highest score wins, and its share of the total is the confidence."""
    sizes = [
        0 if o.score is None else math.exp(o.score) if logarithms else o.score for o in options
    ]
    total = sum(sizes)
    shares = [size / total if total else 1 / len(sizes) for size in sizes]
    best = ranked([o._replace(probability=p) for o, p in zip(options, shares, strict=True)])
    verdict = Verdict(method, best)
    if not total:
        return verdict.abstaining(no_evidence)
    if len(best) > 1 and math.isclose(best[0].probability, best[1].probability):
        return verdict.abstaining("a tie")
    return verdict
