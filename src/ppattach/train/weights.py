"""Fits the few weights of `combined`, on sentences that no network has trained on."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
from scipy import optimize

from ppattach.errors import PpattachError
from ppattach.evaluation.quadruples import read_quadruples
from ppattach.evidence.opening import Evidence
from ppattach.evidence.triples import Ints
from ppattach.methods.association import Floats
from ppattach.methods.calvo_gelbukh import exact_phrases
from ppattach.methods.combined import phrase_lifts, softmax
from ppattach.methods.lists import AGAINST, LISTS
from ppattach.methods.ratios import ratios
from ppattach.methods.shape import SHAPE
from ppattach.methods.signals import COUNTS
from ppattach.packs.model import Model
from ppattach.parsing.choosing import parser_for
from ppattach.train.examples import Example
from ppattach.train.regression import fit_softmax
from ppattach.train.samples import Sample, choice_sample, text_sample
from ppattach.train.settings import Weighing

Weights = dict[str, float]
_PENALTY = 8.0
_NEGLIGIBLE = 0.05


def weights_with_counts(
    model: Model, tuning: Sequence[tuple[Example, float]], settings: Weighing, data: Path
) -> dict[str, Weights]:
    """For each task, of a model whose fast pack has tables."""
    samples = task_samples(model, tuning, settings, data)
    signals = {"text": [*COUNTS, *settings.shape], "choose": [*COUNTS, "distance", *LISTS]}
    calibrating = {"text": settings.calibrating, "choose": 0}
    return {
        task: fit([sample], signals[task], calibrating[task])
        | settings.fixed
        | _phrase_weight(sample)
        for task, sample in samples.items()
        if sample.answers or task == "text"
    }


def task_samples(
    model: Model, tuning: Sequence[tuple[Example, float]], settings: Weighing, data: Path
) -> dict[str, Sample]:
    parser, evidence = parser_for(model), Evidence(model.profile, model.fast)
    text = text_sample(parser, evidence, tuning)
    if model.profile.head_final:
        return {"text": text}
    listed = settings.quadruples
    quadruples = read_quadruples(data / listed) if listed else []
    return {"text": text, "choose": choice_sample(parser, text, quadruples, settings.in_lists)}


def fit(samples: Sequence[Sample], signals: Sequence[str], calibrating: float = 0) -> Weights:
    """The weight of the parser's probability, and of each signal that is worth anything."""
    samples = [sample for sample in samples if sample.answers]
    if not samples:
        raise PpattachError("the model finds no phrase in the tuning sentences; give it more data")
    names = ("structure", *signals)
    matrix = np.concatenate([sample.columns(names) for sample in samples])
    sizes = np.concatenate([sample.sizes for sample in samples])
    marks = np.concatenate([sample.marks for sample in samples])
    importance = np.array([answer.importance for sample in samples for answer in sample.answers])
    weights = fitted(names, matrix, sizes, marks)
    weights *= _honest_scale(
        matrix @ weights, sizes, marks, importance * (importance >= calibrating)
    )
    found = dict(zip(names, weights.round(3).tolist(), strict=True))
    return {n: w for n, w in found.items() if abs(w) >= _NEGLIGIBLE or n == "structure"}


def fitted(names: Sequence[str], matrix: Floats, sizes: Ints, marks: Floats) -> Floats:
    """Counts may not speak against a head, nor an odd shape for it."""
    against = (*SHAPE, *AGAINST)
    bounds = [(None, 0) if n in against else (None if n == "verb" else 0, None) for n in names]
    return fit_softmax(matrix, sizes, marks, _PENALTY, bounds)


def _honest_scale(scores: Floats, sizes: Ints, marks: Floats, importance: Floats) -> float:
    """The scale that makes the top probability honest, also where no candidate is right."""
    starts = sizes.cumsum() - sizes
    is_top = scores == np.maximum.reduceat(scores, starts).repeat(sizes)
    right = np.add.reduceat(marks * is_top, starts) > 0

    def loss(scale: float) -> float:
        top = np.maximum.reduceat(softmax(scale * scores, sizes), starts)
        return float((top - right) ** 2 @ importance)

    return float(optimize.minimize_scalar(loss, bounds=(0.3, 2), method="bounded").x)


def _phrase_weight(sample: Sample) -> Weights:
    """What exact phrases from a user's source are worth, going by the pack's own table."""
    profile, source = sample.evidence.profile, sample.evidence.phrases()[0]
    if profile.head_final:
        return {}
    found = ratios(sample.parse, sample.phrases, source, partial(exact_phrases, profile=profile))
    lifts = np.concatenate(
        [phrase_lifts(f) if f else np.zeros(n) for f, n in zip(found, sample.sizes, strict=True)]
    )
    # Against structure alone: a user's source is new text, unlike the pack's two tables.
    matrix = np.stack([sample.columns(["structure"])[:, 0], lifts], 1)
    weights = fitted(("structure", "phrases"), matrix, sample.sizes, sample.marks)
    return {"phrases": round(float(weights[1]), 3)}
