"""Asks each method only what those before it left open."""

from collections.abc import Sequence

from ppattach.methods.verdict import Method, Verdict
from ppattach.records.phrases import Phrases


def cascade(phrases: Phrases, stages: Sequence[Method], min_confidence: float) -> list[Verdict]:
    """Where every stage abstains, the last one's verdict stands."""
    verdicts: dict[int, Verdict] = {}
    undecided = list(range(len(phrases.items)))
    for stage in stages:
        if not undecided:
            break
        found = stage(phrases.parse, [phrases.items[place] for place in undecided])
        for place, verdict in zip(undecided, found, strict=True):
            if verdict.decided and verdict.options[0].probability < min_confidence:
                verdict = verdict.abstaining(f"the confidence is under {min_confidence:g}")
            verdicts[place] = verdict
        undecided = [place for place in undecided if not verdicts[place].decided]
    return list(verdicts.values())
