"""The standard scores of corpus linguistics. A score that is undefined is NaN."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[Any]
Floats = NDArray[np.float64]


def ratio(part: Counts, whole: Counts) -> Floats:
    ratios: Floats = part / np.where(whole > 0, whole, np.nan)
    return ratios


def log_dice(together: Counts, first: Counts, second: Counts) -> Floats:
    """14 + log2(2 f(x, y) / (f(x) + f(y)))."""
    dice = 2 * ratio(together, first + second)
    scores: Floats = 14 + np.log2(np.where(np.minimum(together, first) > 0, dice, np.nan))
    return scores


def log_likelihood(count: Counts, total: Counts, other: Counts, other_total: Counts) -> Floats:
    """2 Σ O ln(O / E) over the two counts: positive where `count` is the larger share."""
    pooled = ratio(count + other, total + other_total)
    statistic = 2 * (_term(count, pooled * total) + _term(other, pooled * other_total))
    signed: Floats = np.abs(statistic) * np.sign(ratio(count, total) - ratio(other, other_total))
    return signed


def _term(seen: Counts, expected: Floats) -> Floats:
    """O ln(O / E), which is 0 where nothing was seen."""
    terms: Floats = np.log(np.where(seen > 0, ratio(seen, expected), 1)) * seen
    return terms
