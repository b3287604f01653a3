"""Coverage, precision and accuracy in percent, with intervals from a seeded bootstrap."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ppattach.evaluation.cases import Outcome

RESAMPLES = 1000
_BINS = 10


def rates(outcomes: Sequence[Outcome]) -> dict[str, Any]:
    """Coverage is answered / all, precision right / answered, and accuracy right / all."""
    answered, right = sum(o.answer is not None for o in outcomes), sum(o.right for o in outcomes)
    return {
        "cases": len(outcomes),
        "coverage": percent(answered, len(outcomes)),
        "precision": percent(right, answered),
        "accuracy": percent(right, len(outcomes)),
    }


def summary(
    outcomes: Sequence[Outcome], sentences: Sequence[int], baseline: Sequence[Outcome] | None
) -> dict[str, Any]:
    """The rates with 95% intervals and, given a baseline, the paired gain in accuracy over it."""
    answered = sorted((o for o in outcomes if o.answer is not None), key=lambda o: -o.confidence)
    surest = answered[: round(0.6 * len(outcomes))]
    figures: dict[str, Any] = rates(outcomes) | {
        "whole_facts": percent(sum(o.whole for o in outcomes), len(outcomes)),
        "precision_surest_60": percent(sum(o.right for o in surest), len(surest)),
        "calibration_error": calibration_error(answered),
    }
    rows = [
        (1, o.answer is not None, o.right, o.right - b.right)
        for o, b in zip(outcomes, baseline or outcomes, strict=True)
    ]
    cases, answers, rights, gains = _resampled(np.array(rows, np.int64).reshape(-1, 4), sentences).T
    figures["intervals"] = {
        "coverage": _interval(answers, cases),
        "precision": _interval(rights, answers),
        "accuracy": _interval(rights, cases),
    }
    if baseline is not None:
        figures["gain"] = percent(sum(row[3] for row in rows), len(rows))
        figures["intervals"]["gain"] = _interval(gains, cases)
    return figures


def calibration_error(answered: Sequence[Outcome]) -> float:
    """The mean gap between confidence and precision, over ten equal bands of confidence."""
    confidences = np.array([o.confidence for o in answered])
    bands = np.minimum(confidences * _BINS, _BINS - 1).astype(np.int64)
    gaps = np.bincount(bands, confidences - np.array([o.right for o in answered]))
    return round(float(np.abs(gaps).sum()) / max(len(answered), 1), 4)


def _resampled(rows: NDArray[np.int64], sentences: Sequence[int]) -> NDArray[np.int64]:
    """Column totals for each draw of sentences."""
    numbers, groups = np.unique(np.array(sentences, np.int64), return_inverse=True)
    totals = np.zeros((max(len(numbers), 1), rows.shape[1]), np.int64)
    np.add.at(totals, groups, rows)
    rng = np.random.default_rng(0)
    return np.array(
        [totals[rng.integers(len(totals), size=len(totals))].sum(0) for _ in range(RESAMPLES)]
    )


def _interval(parts: NDArray[np.int64], wholes: NDArray[np.int64]) -> list[float]:
    return [
        round(float(end), 2)
        for end in np.percentile(100 * parts / np.maximum(wholes, 1), [2.5, 97.5])
    ]


def percent(part: int, whole: int) -> float:
    return round(100 * part / max(whole, 1), 2)
