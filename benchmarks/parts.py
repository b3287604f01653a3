"""What each group of signals adds to `combined`, cross-validated on the tuning data."""

import numpy as np

from benchmarks.common import print_table
from ppattach.methods.combined import softmax
from ppattach.methods.english import ENGLISH
from ppattach.methods.signals import COUNTS
from training.weights import Sample, fitted, packless_sample, quadruple_sample, text_sample

FOLDS = 5


def held_out(sample: Sample, signals: tuple[str, ...]) -> tuple[np.ndarray, np.ndarray]:
    """For each phrase, whether it is right and the log-probability of its true head."""
    names = ("structure", *signals)
    matrix, sizes, marks = sample.columns(names), sample.sizes, sample.marks
    folds = np.array([phrase.sentence for phrase in sample.phrases]) % FOLDS
    rows, scores = folds.repeat(sizes), np.zeros(len(matrix))
    for fold in range(FOLDS):
        weights = fitted(names, matrix[rows != fold], sizes[folds != fold], marks[rows != fold])
        scores[rows == fold] = matrix[rows == fold] @ weights
    starts, chances = sizes.cumsum() - sizes, softmax(scores, sizes)
    true = np.add.reduceat(chances * (marks > 0), starts)
    return 1.0 * (true == np.maximum.reduceat(chances, starts)), np.log(np.where(true, true, 1))


def row(name: str, sample: Sample, signals: tuple[str, ...]) -> list[object]:
    pairs = zip(held_out(sample, signals), held_out(sample, ()), strict=True)
    gains = [100 * (after - before) for after, before in pairs]
    cells = [f"{g.mean():+.1f} ± {1.96 * g.std() / len(g) ** 0.5:.1f}" for g in gains]
    return [name, len(sample.answers), *cells]


def main() -> None:
    rows = [row(f"{code}: counts", text_sample(code), COUNTS) for code in ("es", "en", "eu")]
    rows += [row(f"{c}, choose: counts", quadruple_sample(c), COUNTS) for c in ("es", "en")]
    rows += [row(f"{c}, no pack: English", packless_sample(c), ENGLISH) for c in ("es", "eu")]
    print_table(["signals", "phrases", "gain in accuracy", "gain in log-likelihood"], rows)


if __name__ == "__main__":
    main()
