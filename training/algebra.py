"""The numerical routines that several stages share."""

import numpy as np
from scipy import optimize, sparse

from ppattach.methods.combined import softmax


def unit(vectors: np.ndarray) -> np.ndarray:
    return (vectors / (np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9)).astype(np.float32)


def principal(vectors: np.ndarray, size: int, whitening: float) -> np.ndarray:
    """The main components. A whitening of 1 gives them all the same variance."""
    centred = (vectors - vectors.mean(0)).astype(np.float32)
    variances, axes = np.linalg.eigh(centred.T @ centred)
    return centred @ (axes[:, -size:] / variances[-size:] ** (whitening / 2))


def truncated_svd(matrix: sparse.csr_array, size: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Randomised, which is several times faster than ARPACK at this size and close enough."""
    matrix = matrix.astype(np.float32)
    right = np.random.default_rng(0).normal(size=(matrix.shape[1], size + 24)).astype(np.float32)
    for _ in range(3):
        right = np.linalg.qr(matrix.T @ (matrix @ right))[0]
    left = matrix @ right
    squares, axes = np.linalg.eigh(left.T @ left)
    strengths, axes = np.sqrt(squares[-size:]), axes[:, -size:]
    return left @ axes / strengths, strengths, right @ axes


def fit_softmax(
    matrix: np.ndarray | sparse.csr_array,
    sizes: np.ndarray,
    answers: np.ndarray,
    penalty: float,
    bounds: list | None = None,
) -> np.ndarray:
    """Weights for choosing a row from each run. `answers` puts a run's weight on its right row."""
    importance = np.repeat(np.add.reduceat(answers, np.cumsum(sizes) - sizes), sizes)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        chances = softmax(matrix @ weights, sizes)
        value = -answers @ np.log(chances + 1e-12) + penalty / 2 * weights @ weights
        return value, matrix.T @ (importance * chances - answers) + penalty * weights

    start = np.zeros(matrix.shape[1])
    return optimize.minimize(
        loss, start, jac=True, bounds=bounds, method="L-BFGS-B", options={"maxiter": 150}
    ).x
