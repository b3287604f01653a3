"""Asks each method only what those before it left open."""

from collections.abc import Sequence

from ppattach.methods.verdict import Method, Question, Verdict


def cascade(
    questions: Sequence[Question], stages: Sequence[Method], min_confidence: float
) -> list[Verdict]:
    """Where every stage abstains, the last one's verdict stands."""
    verdicts: dict[int, Verdict] = {}
    undecided = list(range(len(questions)))
    for stage in stages:
        found = stage([questions[index] for index in undecided]) if undecided else []
        for index, verdict in zip(undecided, found, strict=True):
            if verdict.decided and verdict.options[0].probability < min_confidence:
                verdict.abstain(f"the confidence is under {min_confidence:g}")
            verdicts[index] = verdict
        undecided = [index for index in undecided if not verdicts[index].decided]
    return [verdicts[index] for index in range(len(questions))]
