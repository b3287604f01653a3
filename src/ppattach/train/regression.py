"""Fits the weights of a softmax over each phrase's candidates."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import optimize

from ppattach.evidence.triples import Ints
from ppattach.methods.association import Floats
from ppattach.methods.combined import softmax

Bounds = Sequence[tuple[float | None, float | None]]


def fit_softmax(
    matrix: Any, sizes: Ints, answers: Floats, penalty: float, bounds: Bounds | None = None
) -> Floats:
    """Weights for choosing a row from each run. `answers` puts a run's weight on its right row.

    The matrix may be dense or sparse.
    """
    importance = np.add.reduceat(answers, sizes.cumsum() - sizes).repeat(sizes)

    def loss(weights: Floats) -> tuple[float, Floats]:
        chances = softmax(matrix @ weights, sizes)
        value = -answers @ np.log(chances + 1e-12) + penalty / 2 * weights @ weights
        return float(value), matrix.T @ (importance * chances - answers) + penalty * weights

    start, options = np.zeros(matrix.shape[1]), {"maxiter": 150}
    found: Floats = optimize.minimize(
        loss, start, jac=True, bounds=bounds, options=options, method="L-BFGS-B"
    ).x
    return found
