"""How many phrases each of a user's rules has decided, and how many of them against the method."""

import threading
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ppattach.evidence.rules import Pins
from ppattach.methods.cascade import cascade
from ppattach.methods.decisions import Decisions, settle
from ppattach.methods.rules import RULE
from ppattach.methods.verdict import Method, Verdict
from ppattach.records.phrases import Phrases

Rulings = Counter[tuple[str, bool]]  # by the rule's place, and whether it overturned the method

_lock = threading.Lock()


@dataclass(frozen=True)
class RuleEffect:
    place: str  # the file and the line
    head: str
    marker: str
    noun: str | None
    decided: int
    overturned: int


class RuleEffects:
    """A running count, which threads can share."""

    def __init__(self, pins: Pins, rival: str) -> None:
        self._pins = pins
        self.rival = rival  # the method that the rules are compared with
        self._rulings: Rulings = Counter()

    def compare(self, ruled: Decisions, unruled: Decisions) -> None:
        """The same phrases, with the rules and without."""
        self.add(
            Counter(
                (str(ours.reason), theirs.decided and _head(theirs) != _head(ours))
                for ours, theirs in zip(ruled.verdicts, unruled.verdicts, strict=True)
                if ours.method == RULE and ours.decided
            )
        )

    def add(self, rulings: Rulings) -> None:
        with _lock:
            self._rulings.update(rulings)

    def take(self) -> Rulings:
        """Hand over the count so far, as a worker does, and start again."""
        with _lock:
            taken, self._rulings = self._rulings, Counter()
        return taken

    def listed(self) -> list[RuleEffect]:
        """Every rule, those that have overturned most first."""
        with _lock:
            rulings = self._rulings.copy()
        effects = []
        for (marker, noun), heads in self._pins.items():
            for head, place in heads.items():
                overturned = rulings[place, True]
                decided = overturned + rulings[place, False]
                effects.append(RuleEffect(place, head, marker, noun or None, decided, overturned))
        return sorted(effects, key=lambda effect: (-effect.overturned, -effect.decided))


def without_rules(
    phrases: Phrases, verdicts: Sequence[Verdict], stages: Sequence[Method], min_confidence: float
) -> Decisions:
    """The decisions, had the stages been asked about the phrases that rules took."""
    ruled = [place for place, verdict in enumerate(verdicts) if verdict.method == RULE]
    asked = Phrases(phrases.parse, [phrases.items[place] for place in ruled])
    others = dict(zip(ruled, cascade(asked, stages, min_confidence), strict=True))
    return settle(phrases, [others.get(place, verdict) for place, verdict in enumerate(verdicts)])


def _head(verdict: Verdict) -> int:
    return verdict.options[0].word
