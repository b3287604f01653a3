"""What each group of signals adds to `combined`, cross-validated on the tuning data."""

from pathlib import Path

import numpy as np

from benchmarks.common import print_table
from benchmarks.data import data_folder
from ppattach.methods.combined import softmax
from ppattach.methods.english import ENGLISH
from ppattach.methods.signals import COUNTS
from ppattach.packs.model import find_model
from ppattach.packs.pack import position_pack
from ppattach.packs.profile import load_profile
from ppattach.train.job import Job
from ppattach.train.position import position_sample
from ppattach.train.recipe import read_recipe
from ppattach.train.samples import Sample
from ppattach.train.sources.reading import Places, read_sources
from ppattach.train.stages import Workshop
from ppattach.train.weights import fitted, task_samples

RECIPES = Path(__file__).parent.parent / "recipes"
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


def row(
    name: str, sample: Sample, signals: tuple[str, ...], base: tuple[str, ...] = ()
) -> list[object]:
    pairs = zip(held_out(sample, base + signals), held_out(sample, base), strict=True)
    gains = [100 * (after - before) for after, before in pairs]
    cells = [f"{g.mean():+.1f} ± {1.96 * g.std() / len(g) ** 0.5:.1f}" for g in gains]
    return [name, len(sample.answers), *cells]


def job_of(name: str) -> Job:
    recipe, places = read_recipe(RECIPES / f"{name}.toml"), Places(RECIPES, data_folder())
    material = read_sources(recipe.sources, places, recipe.learning.max_words)
    return Job(recipe, places, Workshop(Path()), material)


def main() -> None:
    rows = []
    for job in map(job_of, ("fast-spanish", "fast-english", "fast-basque")):
        code, settings = job.recipe.language, job.recipe.weights
        model = find_model(load_profile(code))
        samples = task_samples(model, job.tuning(code), settings, job.places.data)
        rows += [row(f"{code}, {task}: counts", found, COUNTS) for task, found in samples.items()]
        if shape := tuple(settings.shape):
            rows.append(row(f"{code}, text: {', '.join(shape)}", samples["text"], shape, COUNTS))
    for job in map(job_of, ("marker-before", "marker-after")):
        sample = position_sample(job, position_pack(load_profile(job.recipe.language)))
        rows.append(row(f"{job.recipe.language}, no pack: English", sample, ENGLISH))
    print_table(["signals", "phrases", "gain in accuracy", "gain in log-likelihood"], rows)


if __name__ == "__main__":
    main()
